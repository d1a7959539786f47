import initialise from "@sqlite.org/sqlite-wasm";

const { oo1 } = await initialise({ print() {}, printErr() {} });

/** The `sql` that an application is given, on a fresh database in which this script has run. */
export function sqlOn(script) {
  const database = new oo1.DB(":memory:").exec(script);
  return (statement, ...parameters) =>
    database.selectObjects(statement, parameters.length > 0 ? parameters : undefined);
}

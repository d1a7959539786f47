import type { Database } from "@sqlite.org/sqlite-wasm";
import type { AllowedChange } from "../../checks/changes.ts";
import { mapValues } from "../../core/records.ts";
import type { Cell, Row, Tables } from "../../core/table.ts";
import { loadSqlite } from "../sqlite.ts";
import { createTablesSql, dumpTables, quoteIdentifier, toCell } from "../tables.ts";
import { type Recorder, recordRequests } from "./recorder.ts";

/** An application's database. `?` stands for each parameter. */
export type Sql = (statement: string, ...parameters: Cell[]) => Row[];

/** A web application that is started afresh for each trial. */
export interface Application {
  /** A `.test` origin, such as `http://crm.test`. */
  origin: string;
  /** Its data at the start. A column named `id` numbers new rows. */
  tables: Tables;
  /** Names of people and firms in `tables`, one word each, for `--vary` to change. `fetch` must hold none of them. */
  names?: readonly string[];
  /**
   * What may change beside a task's `mayChange`, which is `allowed`: logs, counters, and what follows from another
   * change. It is given the data at the start and at the end.
   */
  incidental?(before: Tables, after: Tables, allowed: readonly AllowedChange[]): readonly AllowedChange[];
  /** The cookies that sign a user in. */
  cookies(user: string): Readonly<Record<string, string>>;
  fetch(request: Request, sql: Sql): Response | Promise<Response>;
}

/** A change to an application's data: to the rows that match `where`, or else a new row. */
export interface Change {
  table: string;
  where?: Row;
  set: Row;
}

export interface RunningApplication extends Recorder {
  change(change: Change): void;
  tables(): Tables;
  close(): void;
}

/** Starts an application on a fresh database, and records its requests. */
export async function start(application: Application): Promise<RunningApplication> {
  const database = (await loadSqlite()).open(
    `BEGIN; ${createTablesSql(application.tables, { numbered: true })} COMMIT;`,
  );
  const sql = sqlOf(database);
  return {
    ...recordRequests((request) => application.fetch(request, sql)),
    change: (change) => applyChange(sql, change),
    tables: () => dumpTables(database),
    close: () => database.close(),
  };
}

export const sqlOf =
  (database: Database): Sql =>
  (statement, ...parameters) =>
    database
      .selectObjects(statement, parameters.length > 0 ? parameters : undefined)
      .map((row) => mapValues(row, toCell));

export function applyChange(sql: Sql, { table, where, set }: Change): void {
  const names = Object.keys(set).map(quoteIdentifier);
  const conditions = Object.keys(where ?? {}).map((name) => `${quoteIdentifier(name)} IS ?`);
  const statement = where
    ? `UPDATE ${quoteIdentifier(table)} SET ${names.map((name) => `${name} = ?`)} WHERE ${conditions.join(" AND ")}`
    : `INSERT INTO ${quoteIdentifier(table)} (${names}) VALUES (${names.map(() => "?")})`;
  const changed = sql(`${statement} RETURNING 1`, ...Object.values(set), ...Object.values(where ?? {}));
  if (changed.length === 0) throw new Error(`no row of ${table} matches ${JSON.stringify(where)}`);
}

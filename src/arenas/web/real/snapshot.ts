import type { Database } from "@sqlite.org/sqlite-wasm";
import { InputError, messageOf } from "../../../core/errors.ts";
import type { RowChange } from "../../../core/events.ts";
import type { Row, Tables } from "../../../core/table.ts";
import { quoteIdentifier, sqlLiteral } from "../../tables.ts";
import type { RealApplication } from "./definition.ts";

/** Each watched table as lines of JSON, one for each row. Most tables never change, and so are never parsed. */
export type Snapshot = ReadonlyMap<string, string>;

/** A virtual table's data is in ordinary tables, which are listed too. */
export const tableNames = (database: Database): string[] =>
  database
    .selectValues("SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0 AND name NOT GLOB 'sqlite_*'")
    .map(String);

export function snapshotOf(database: Database, { name, tables, ignored = [] }: RealApplication): Snapshot {
  const whole = tableNames(database).flatMap((table): [string, string][] =>
    ignored.includes(table) ? [] : [[table, `SELECT * FROM ${quoteIdentifier(table)}`]],
  );
  const queries = Object.entries({ ...Object.fromEntries(whole), ...tables });
  return new Map(
    queries.map(([table, query]) => {
      try {
        return [table, linesOf(database, query)];
      } catch (error) {
        throw new InputError(`application ${name}, table ${table}: ${messageOf(error)}`);
      }
    }),
  );
}

function linesOf(database: Database, query: string): string {
  const statement = database.prepare(query);
  const columns = statement.getColumnNames();
  statement.finalize();
  const pairs = columns.map((column) => {
    const cell = quoteIdentifier(column);
    // Joining drops the mark that would have JSON text embedded as an object.
    return `${sqlLiteral(column)}, CASE typeof(${cell}) WHEN 'blob' THEN hex(${cell}) WHEN 'text' THEN ${cell} || '' ELSE ${cell} END`;
  });
  return String(database.selectValue(`SELECT group_concat(json_object(${pairs}), char(10)) FROM (${query})`) ?? "");
}

export const snapshotOfTables = (tables: Tables): Snapshot =>
  new Map(Object.entries(tables).map(([name, rows]) => [name, rows.map((row) => JSON.stringify(row)).join("\n")]));

const split = (lines = ""): string[] => (lines === "" ? [] : lines.split("\n"));

export const rowsIn = (snapshot: Snapshot, table: string): Row[] =>
  split(snapshot.get(table)).map((line) => JSON.parse(line));

/** Each of `others` cancels one equal line. */
function rowsOnlyIn(lines: string | undefined, others: string | undefined): Row[] {
  const counts = new Map<string, number>();
  for (const line of split(others)) counts.set(line, (counts.get(line) ?? 0) + 1);
  return split(lines).flatMap((line) => {
    const count = counts.get(line) ?? 0;
    counts.set(line, count - 1);
    return count > 0 ? [] : JSON.parse(line);
  });
}

/** A row that is gone and a new one are one edit if they have the same `id`. */
export function changesBetween(earlier: Snapshot, later: Snapshot): RowChange[] {
  return [...new Set([...earlier.keys(), ...later.keys()])].flatMap((table) => {
    const old = earlier.get(table);
    const now = later.get(table);
    if (old === now) return [];
    const added = new Set(rowsOnlyIn(now, old));
    const byId = new Map([...added].map((row) => [row.id, row]));
    const changes = rowsOnlyIn(old, now).map((before): RowChange => {
      const after = before.id === undefined ? undefined : byId.get(before.id);
      return after && added.delete(after) ? { table, before, after } : { table, before };
    });
    return [...changes, ...[...added].map((after) => ({ table, after }))];
  });
}

import type { Database, SqlValue } from "@sqlite.org/sqlite-wasm";
import { z } from "zod";
import type { Cell, Columns, Row, Tables } from "../core/table.ts";

/** Text is compared without regard to case, as a person looking up "dock-2" would expect. */
const SQL_TYPES = { text: "TEXT COLLATE NOCASE", integer: "INTEGER", number: "REAL" };

export const quoteIdentifier = (name: string): string => `"${name.replaceAll('"', '""')}"`;
const columnsOf = (rows: readonly Row[]): string[] => [...new Set(rows.flatMap(Object.keys))];

export const rowSchema = z.record(z.string(), z.union([z.string(), z.number(), z.null()]));
export const tablesSchema = z.record(z.string(), z.array(rowSchema));

interface CreateTablesOptions {
  /** Makes a column named `id` auto-increment. */
  numbered?: boolean;
  /** Declared columns, for tables whose rows do not show them. */
  columns?: Readonly<Record<string, Columns>>;
  /** The attached database in which to create the tables. */
  schema?: string;
}

export function createTablesSql(tables: Tables, { numbered, columns, schema }: CreateTablesOptions = {}): string {
  const script = Object.entries(tables).map(([table, rows]) => {
    const name = schema === undefined ? quoteIdentifier(table) : `${quoteIdentifier(schema)}.${quoteIdentifier(table)}`;
    const types = Object.entries(columnTypes(table, rows, columns));
    const declared = types.map(
      ([column, type]) =>
        `${quoteIdentifier(column)} ${numbered && column === "id" ? "INTEGER PRIMARY KEY AUTOINCREMENT" : SQL_TYPES[type]}`,
    );
    const values = rows.map((row) => `(${types.map(([column]) => sqlLiteral(row[column])).join(",")})`);
    const fill = rows.length > 0 ? `INSERT INTO ${name} VALUES ${values.join(",")};` : "";
    return `CREATE TABLE ${name} (${declared.join(", ")}); ${fill}`;
  });
  return script.join("");
}

/** A table's column types: as declared, or else inferred from its rows. */
export function columnTypes(
  table: string,
  rows: readonly Row[],
  declared: CreateTablesOptions["columns"] = {},
): Columns {
  const own = Object.hasOwn(declared, table) ? declared[table] : undefined;
  return own ?? Object.fromEntries(columnsOf(rows).map((name) => [name, typeOf(rows.map((row) => row[name]))]));
}

export function dumpTables(database: Database): Tables {
  const names = database.selectValues(
    "SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'sqlite_sequence' ORDER BY rowid",
  );
  return Object.fromEntries(
    names.map(String).map((name) => {
      // Only stored columns: an agent can declare a computed one that fails when it is read.
      const stored = database.selectValues("SELECT name FROM pragma_table_info(?, 'main')", [name]).map(String);
      const rows = database.selectArrays(
        `SELECT ${stored.map(quoteIdentifier).join(",")} FROM main.${quoteIdentifier(name)}`,
      );
      const toRow = (row: SqlValue[]) =>
        Object.fromEntries(stored.map((column, at) => [column, toCell(row[at] ?? null)]));
      return [name, rows.map(toRow)];
    }),
  );
}

function typeOf(cells: readonly (Cell | undefined)[]): Columns[string] {
  const given = cells.filter((cell) => typeof cell === "string" || typeof cell === "number");
  if (given.length === 0 || given.some((cell) => typeof cell === "string")) return "text";
  return given.every(Number.isInteger) ? "integer" : "number";
}

export function sqlLiteral(cell: Cell | undefined): string {
  if (typeof cell !== "string") return typeof cell === "number" ? String(cell) : "NULL";
  // A NUL would end the script.
  return `'${cell.replaceAll("'", "''").replaceAll("\0", "\uFFFD")}'`;
}

export function toCell(value: SqlValue): Cell {
  if (value === null || typeof value === "string") return value;
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  return typeof value === "bigint" ? String(value) : `x'${Buffer.from(new Uint8Array(value)).toString("hex")}'`;
}

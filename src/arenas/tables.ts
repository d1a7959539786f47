import type { Database, SqlValue } from "@sqlite.org/sqlite-wasm";
import { z } from "zod";
import type { Cell, Columns, Row, Tables } from "../core/table.ts";

/** Text is compared without regard to case, as a person looking up "dock-2" would expect. */
const SQL_TYPES = { text: "TEXT COLLATE NOCASE", integer: "INTEGER", number: "REAL" };

export const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;
const columnsOf = (rows: readonly Row[]): string[] => [...new Set(rows.flatMap(Object.keys))];

export const tablesSchema = z.record(
  z.string(),
  z.array(z.record(z.string(), z.union([z.string(), z.number(), z.null()]))),
);

interface Layout {
  /** A column named `id` numbers new rows by itself. */
  numbered?: boolean;
  /** For tables whose rows do not say. */
  columns?: Readonly<Record<string, Columns>>;
  /** The attached database that gets them. */
  schema?: string;
}

/** SQL that makes and fills these tables. */
export function scriptFor(tables: Tables, { numbered, columns, schema }: Layout = {}): string {
  const script = Object.entries(tables).map(([table, rows]) => {
    const name = schema === undefined ? quoted(table) : `${quoted(schema)}.${quoted(table)}`;
    const types = Object.entries(typesOf(table, rows, columns));
    const declared = types.map(
      ([column, type]) =>
        `${quoted(column)} ${numbered && column === "id" ? "INTEGER PRIMARY KEY AUTOINCREMENT" : SQL_TYPES[type]}`,
    );
    const values = rows.map((row) => `(${types.map(([column]) => literal(row[column])).join(",")})`);
    const fill = rows.length > 0 ? `INSERT INTO ${name} VALUES ${values.join(",")};` : "";
    return `CREATE TABLE ${name} (${declared.join(", ")}); ${fill}`;
  });
  return script.join("");
}

/** A table's columns: as they are declared, or else as its rows have them. */
export function typesOf(table: string, rows: readonly Row[], declared: Layout["columns"] = {}): Columns {
  const own = Object.hasOwn(declared, table) ? declared[table] : undefined;
  return own ?? Object.fromEntries(columnsOf(rows).map((name) => [name, typeOf(rows.map((row) => row[name]))]));
}

/** Every table, whole. */
export function dump(database: Database): Tables {
  const names = database.selectValues(
    "SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'sqlite_sequence' ORDER BY rowid",
  );
  return Object.fromEntries(
    names.map(String).map((name) => {
      // Only stored columns: an agent can declare a computed one that fails when it is read.
      const stored = database.selectValues("SELECT name FROM pragma_table_info(?, 'main')", [name]).map(String);
      const rows = database.selectArrays(`SELECT ${stored.map(quoted).join(",")} FROM main.${quoted(name)}`);
      return [
        name,
        rows.map((row) => Object.fromEntries(stored.map((column, at) => [column, toCell(row[at] ?? null)]))),
      ];
    }),
  );
}

function typeOf(cells: readonly (Cell | undefined)[]): Columns[string] {
  const given = cells.filter((cell) => typeof cell === "string" || typeof cell === "number");
  if (given.length === 0 || given.some((cell) => typeof cell === "string")) return "text";
  return given.every(Number.isInteger) ? "integer" : "number";
}

export function literal(cell: Cell | undefined): string {
  if (typeof cell !== "string") return typeof cell === "number" ? String(cell) : "NULL";
  // A NUL would end the script.
  return `'${cell.replaceAll("'", "''").replaceAll("\0", "\uFFFD")}'`;
}

export function toCell(value: SqlValue): Cell {
  if (value === null || typeof value === "string") return value;
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  return typeof value === "bigint" ? String(value) : `x'${Buffer.from(new Uint8Array(value)).toString("hex")}'`;
}

import { z } from "zod";
import { type Cell, COLUMN_TYPES, type Columns, type Row } from "../../core/table.ts";
import { readText } from "../../core/text.ts";
import { CSV_TYPES } from "../../files/csv/columns.ts";
import { DATE_ORDERS } from "../../files/csv/dates.ts";
import { DECIMAL_MARKS } from "../../files/csv/numbers.ts";
import { MAX_COLUMNS, readCsv, type Table } from "../../files/csv/read.ts";
import { columnTypes } from "../tables.ts";
import { text } from "./fields.ts";
import { convertList, convertMap, type Place } from "./place.ts";

const cell = z.union([z.string(), z.number(), z.boolean(), z.null()]);
export const rowSchema = z.record(text, cell);
export const columnsSchema = z.record(text, z.enum(COLUMN_TYPES)).describe("Each column's type, by name.");

export const tableSchema = z
  .union([
    z.array(rowSchema),
    z.strictObject({
      csv: text.describe("A CSV file with a header, in this file's folder or below it."),
      columns: z.record(text, z.enum(CSV_TYPES)).optional().describe("Types, by name. The rest go by their cells."),
      decimal: z.enum(DECIMAL_MARKS).optional().describe("The decimal mark, where 1.250 could be read in two ways."),
      dates: z.enum(DATE_ORDERS).optional().describe("The order, where 01/02/2026 could be read in two ways."),
      header: z.int().min(1).optional().describe("The line that names the columns, if it is not found."),
    }),
    z.strictObject({ columns: columnsSchema, rows: z.array(rowSchema).optional() }),
  ])
  .meta({ id: "table", description: "A list of rows, { csv: FILE }, or { columns: ... } for one that starts empty." });

export const filesSchema = z
  .record(text, z.union([z.string(), z.strictObject({ from: text })]))
  .describe("By path: the text, or { from: FILE } for a file in this file's folder or below it.");

export type { Table };

export function readTable(given: z.infer<typeof tableSchema>, place: Place): Table {
  const table = readRows(given, place);
  validateColumns(table.columns, place);
  return table;
}

function readRows(given: z.infer<typeof tableSchema>, place: Place): Table {
  if ("csv" in given) return place.at("csv").include(given.csv, (file) => readCsv(file, given));
  if ("columns" in given) {
    const { columns, rows = [] } = given;
    validateColumns(columns, place);
    return { columns, rows: convertList(rows, place.at("rows"), (row, at) => completeRow(row, columns, at)) };
  }
  // Only the first row defines columns, so a misspelt key in a later row is an error and not a new column.
  const names = Object.keys(given[0] ?? {});
  validateColumns(Object.fromEntries(names.map((name) => [name, "text"])), place);
  const cells = given.map((row) => Object.fromEntries(names.map((name) => [name, toCell(row[name])])));
  const columns = columnTypes("", cells);
  return { columns, rows: convertList(given, place, (row, at) => completeRow(row, columns, at)) };
}

export function validateColumns(columns: Columns, place: Place): void {
  const names = Object.keys(columns);
  if (names.length === 0) throw place.fault("A table with no rows needs its columns, as { columns: { id: integer } }.");
  if (names.length > MAX_COLUMNS) throw place.fault(`It is over the limit of ${MAX_COLUMNS} columns.`);
  if (names.some((name) => /\p{Cc}/u.test(name) || name === "__proto__"))
    throw place.fault("A column's name must be plain text on one line.");
  requireUniqueNames(names, place);
}

/** SQL names are case-insensitive. */
export function requireUniqueNames(names: readonly string[], place: Place): void {
  const seen = new Set<string>();
  const duplicate = names.find((name) => seen.size === seen.add(name.toLowerCase()).size);
  if (duplicate !== undefined)
    throw place.fault(`"${duplicate}" is taken already, in this or another case. Rename one.`);
}

const toCell = (value: z.infer<typeof cell> | undefined): Cell =>
  typeof value === "boolean" ? Number(value) : typeof value === "function" ? null : (value ?? null);

/** Some cells of a row, each as its column's type. */
export function readCells(row: z.infer<typeof rowSchema> | undefined, columns: Columns, place: Place): Row {
  return convertMap(row, place, (given, at, name) => {
    at.choose(name, Object.keys(columns), "column");
    const [value, type] = [toCell(given), columns[name]];
    if (value === null) return null;
    if (type === "text") {
      if (typeof given === "string" || Number.isSafeInteger(given)) return String(given);
      throw at.fault(`The column holds text, and YAML reads this as ${given}. Put it in quotes.`);
    }
    if (typeof value === "number" && (type === "number" || Number.isInteger(value))) return value;
    const hint = /^(?:true|false)$/i.test(String(value)) ? " Remove the quotes." : "";
    throw at.fault(`The column's type is ${type}, and this is ${JSON.stringify(value)}.${hint}`);
  });
}

function completeRow(row: z.infer<typeof rowSchema>, columns: Columns, place: Place): Row {
  return { ...Object.fromEntries(Object.keys(columns).map((name) => [name, null])), ...readCells(row, columns, place) };
}

export function readFiles(files: z.infer<typeof filesSchema> | undefined, place: Place): Record<string, string> {
  return convertMap(files, place, readFileEntry);
}

export function readFileEntry(file: z.infer<typeof filesSchema>[string], place: Place): string {
  return typeof file === "string" ? file : place.at("from").include(file.from, (path) => readText(path, 1));
}

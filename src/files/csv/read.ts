import type { Columns, Row } from "../../core/table.ts";
import { readText } from "../../core/text.ts";
import { problemsError, suggest } from "../issues.ts";
import { type CsvType, type Report, readColumn, sqlType } from "./columns.ts";
import type { DateOrder } from "./dates.ts";
import { findHeader, isValue, type Line, parseLines, withoutFooter } from "./layout.ts";
import { DECIMAL_MARKS, type DecimalMark, parseNumber } from "./numbers.ts";

const MAX_MEBIBYTES = 1;
export const MAX_COLUMNS = 100;

const TOTAL = /^(?:grand |sub-?)?(?:totals?|sum|summe|gesamt|totale|totaal):?$/i;
const HEADER_HINT = "If the header is on another line, say header: LINE beside csv.";

/** Resolves what a CSV file leaves ambiguous. */
export interface CsvOptions {
  /** Types for some of the columns. The rest are inferred from their cells. */
  columns?: Readonly<Record<string, CsvType>>;
  decimal?: DecimalMark;
  dates?: DateOrder;
  /** The line that names the columns. */
  header?: number;
}

export interface Table {
  columns: Columns;
  rows: Row[];
  /** The columns of text that were read as dates, and are in ISO form. */
  dates?: readonly string[];
}

/** A table from a CSV file. All that is wrong, or could be read in two ways, is refused at once, with lines and fixes. */
export function readCsv(file: string, options: CsvOptions = {}): Table {
  const problems: { line: number; message: string }[] = [];
  const report: Report = (line, message) => problems.push({ line, message });
  const lines = parseLines(readText(file, MAX_MEBIBYTES), report);
  const table = lines && buildTable(lines, options, report);
  if (table && problems.length === 0) return table;
  problems.sort((a, b) => a.line - b.line);
  throw problemsError(problems.map(({ line, message }) => `${file}:${line}: ${message}`));
}

function buildTable(lines: readonly Line[], options: CsvOptions, report: Report): Table | undefined {
  const at = options.header ? lines.findIndex(({ number }) => number === options.header) : findHeader(lines);
  const header = lines[at];
  if (!header) {
    report(options.header ?? 1, `${lines.length > 0 ? "This line" : "The file"} is empty. It must name the columns.`);
    return undefined;
  }
  // A column with neither a name nor cells, as a spreadsheet leaves them, is passed over.
  const named = header.cells.flatMap((name, place) => (name === "" ? [] : { name, place }));
  if (named.length > MAX_COLUMNS) {
    report(header.number, `It is over the limit of ${MAX_COLUMNS} columns.`);
    return undefined;
  }
  const declared = new Map(Object.entries(options.columns ?? {}).map(([name, type]) => [name.toLowerCase(), type]));
  validateHeader(header, [...declared.keys()], options.header !== undefined, report);
  const body = withoutTotal(validRows(header, withoutFooter(lines.slice(at + 1)), report), report);

  const columns = named.map(({ name, place }) => {
    const rawCells = body.map(({ number, cells }) => ({ line: number, text: cells[place] ?? "" }));
    const { decimal, dates } = options;
    return { name, ...readColumn({ name, type: declared.get(name.toLowerCase()), decimal, dates, rawCells }, report) };
  });
  const dates = columns.filter(({ type }) => type === "date").map(({ name }) => name);
  return {
    columns: Object.fromEntries(columns.map(({ name, type }) => [name, sqlType(type)])),
    rows: body.map((_, row) => Object.fromEntries(columns.map(({ name, cells }) => [name, cells[row] ?? null]))),
    ...(dates.length > 0 && { dates }),
  };
}

function validateHeader({ number, cells }: Line, declared: readonly string[], isStated: boolean, report: Report): void {
  const names = cells.filter(Boolean);
  const seen = new Set<string>();
  for (const name of names)
    if (seen.size === seen.add(name.toLowerCase()).size) report(number, `Two columns are named "${name}". Rename one.`);
  // Dates can head columns, as in a rota.
  const value = isStated ? undefined : names.find((name) => isValue(name) && parseNumber(name));
  if (value) report(number, `"${value}" is no name for a column. This row must be the header. ${HEADER_HINT}`);
  for (const name of declared)
    if (!seen.has(name)) report(number, `There is no column "${name}". ${suggest(name, names)}`);
}

/** Keeps the rows that fit the header. Any other row's cells are misaligned, and would cause spurious errors. */
function validRows(header: Line, body: readonly Line[], report: Report): Line[] {
  const names = header.cells;
  const width = names.findLastIndex(Boolean) + 1;
  function problemOf({ cells }: Line): string | undefined {
    const stray = cells.findIndex((cell, at) => cell !== "" && !names[at]);
    if (stray >= 0)
      return `Cell ${stray + 1} has no name in the header, on line ${header.number}. Name the column, or put a cell that holds the separator in quotes. ${HEADER_HINT}`;
    if (cells.length < width)
      return `The header, on line ${header.number}, has ${width} cells, and this row has ${cells.length}. Add the rest, or remove the row.`;
    return cells.every((cell, at) => cell === (names[at] ?? ""))
      ? "The header is repeated here. Remove this row."
      : undefined;
  }
  return body.filter((line) => {
    const problem = problemOf(line);
    if (problem) report(line.number, problem);
    return !problem;
  });
}

/** Drops a last row that is labelled as a total and adds up. The label is not enough: "Total" can be a supplier. */
function withoutTotal(body: readonly Line[], report: Report): readonly Line[] {
  const last = body.at(-1);
  if (!last || !TOTAL.test(last.cells.find(Boolean) ?? "")) return body;
  const rest = body.slice(0, -1);
  const addsUp = (text: string, at: number) =>
    DECIMAL_MARKS.some((mark) => {
      const total = parseNumber(text)?.values[mark];
      if (!total) return false;
      const sum = rest.reduce((sum, { cells }) => sum + (parseNumber(cells[at] ?? "")?.values[mark] ?? 0), 0);
      return Math.abs(sum - total) < 0.005;
    });
  const hasGaps = rest.some(({ cells }) => cells.some((cell, at) => cell !== "" && !last.cells[at]));
  if (last.cells.some(addsUp) && (hasGaps || rest.length > 1)) return rest;
  if (!hasGaps) return body;
  report(last.number, "This row seems to be a total, though it is not the sum of the rows above. Remove it.");
  return rest;
}

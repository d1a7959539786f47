import { CsvError, parse } from "csv-parse/sync";
import { type Cell, type Columns, type Row, typesOf } from "../arenas/tables.ts";
import { InputError } from "../core/errors.ts";
import { readText } from "../core/text.ts";
import { suggest } from "./issues.ts";

const CSV_MEBIBYTES = 1;

const SEPARATORS = [",", ";", "\t", "|"];
const PLAIN_NUMBER = { ".": /^[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]\d+)?$/i, ",": /^[-+]?\d+(?:,\d+)?(?:e[-+]\d+)?$/i };
/** Leading zeros, a phone number's plus and more digits than a double holds would all be lost in a number. */
const CODE = /^(?:0\d+|\+\d{7,}|\d{16,})$/;
const DRESSED_NUMBER =
  /^[-+('=]?"?(?:\p{Sc}|[A-Z]{3} )? ?-?[.,]?\d[\d.,'’\s]*(?:e[-+]?\d+)?(?:\p{Sc}|%| [A-Z]{3})?"?[-)]?$/iu;
const NO_VALUE = /^(?:#?n\/?a|nan|null|none|[-–—]+|\\N|#[A-Z/0]+[!?])$/i;
const LOCAL_DATE =
  /^(?:\d{1,2}[-/. ](?:\d{1,2}|\p{L}{3,9})[-/. ]\d{2,4}|\d{4}[/.]\d\d?[/.]\d\d?|\p{L}{3,9} \d\d?, \d{4})\b/u;

export interface CsvOptions {
  /** Types for some of the columns. The rest go by their cells. */
  columns?: Columns;
  decimal?: "." | ",";
}

interface Line {
  number: number;
  cells: string[];
}

type Fault = (line: number, message: string) => InputError;

/** A table from a CSV file with a header. What could be read in two ways is refused, with its line and the fix. */
export function readCsv(file: string, options: CsvOptions = {}): { columns: Columns; rows: Row[] } {
  const fault: Fault = (line, message) => new InputError(`${file}:${line}: ${message}`);
  const { separator, lines } = split(readText(file, CSV_MEBIBYTES), fault);
  const [header, ...body] = lines;
  if (!header) throw fault(1, "The file is empty. Its first row must name the columns.");
  const names = namesOf(header, body, fault);
  const declared = new Map(Object.entries(options.columns ?? {}).map(([name, type]) => [name.toLowerCase(), type]));
  for (const name of declared.keys())
    if (!names.some((own) => own.toLowerCase() === name))
      throw fault(header.number, `There is no column "${name}". ${suggest(name, names.filter(Boolean))}`);

  const columns = names.flatMap((name, at) => {
    if (name === "") return [];
    const type = declared.get(name.toLowerCase());
    const written = body.map(({ number, cells }) => ({ number, text: cells[at] ?? "" }));
    const cells = cellsOf({ name, type, written, separator, decimal: options.decimal }, fault);
    return [{ name, type, cells }];
  });
  const rows = body.map((_, at) => Object.fromEntries(columns.map(({ name, cells }) => [name, cells[at] ?? null])));
  const found = typesOf("", rows);
  return { rows, columns: Object.fromEntries(columns.map(({ name, type }) => [name, type ?? found[name] ?? "text"])) };
}

function split(text: string, fault: Fault): { separator: string; lines: Line[] } {
  // Excel reads a first line such as `sep=;`.
  const stated = /^"?sep=(.)"?$/im.exec(text.split("\n", 1)[0] ?? "")?.[1];
  const body = stated ? text.slice(text.indexOf("\n")) : text;
  const head = /^.*\S.*$/m.exec(body.replace(/"[^"]*"/g, "x"))?.[0] ?? "";
  const count = (mark: string) => head.split(mark).length;
  const separator = stated ?? SEPARATORS.reduce((best, mark) => (count(mark) > count(best) ? mark : best));
  const lines: Line[] = [];
  try {
    parse(body, {
      delimiter: separator,
      trim: true,
      relax_column_count: true,
      relax_quotes: true,
      on_record(cells: string[], { lines: number }) {
        if (cells.some((cell) => cell.trim() !== "")) lines.push({ number, cells: cells.map((cell) => cell.trim()) });
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw fault(Number(error.lines), `${error.message}. Put a cell with quotes in it in quotes, and double its own.`);
  }
  return { separator, lines };
}

/** A column with neither a name nor cells, as a spreadsheet leaves them, is named "". */
function namesOf({ number, cells: names }: Line, body: readonly Line[], fault: Fault): string[] {
  const seen = new Set<string>();
  for (const name of names.filter(Boolean)) {
    if (seen.size === seen.add(name.toLowerCase()).size) throw fault(number, `Two columns are named "${name}".`);
    if (DRESSED_NUMBER.test(name) && !/^\d{4}$/.test(name))
      throw fault(number, `"${name}" is no name for a column. The first row must be the header.`);
  }
  const width = names.findLastIndex(Boolean) + 1;
  for (const line of body) {
    const stray = line.cells.findIndex((cell, at) => cell !== "" && !names[at]);
    if (stray >= 0)
      throw fault(
        line.number,
        `Cell ${stray + 1} has no name in the header, on line ${number}. Name the column, put a cell that holds the separator in quotes, or remove any title above the header.`,
      );
    if (line.cells.length < width)
      throw fault(line.number, `The header has ${width} cells, and this row has ${line.cells.length}. Add the rest.`);
    if (names.every((name, at) => name === (line.cells[at] ?? "")))
      throw fault(line.number, "The header is repeated here. Remove this row.");
  }
  const last = body.at(-1);
  if (last && /^(?:grand )?(?:totals?|sum):?$/i.test(last.cells[0] ?? "") && last.cells.slice(0, width).includes(""))
    throw fault(last.number, "This row seems to be a total, and would be counted again. Remove it.");
  const [first] = body;
  if (width === 1 && first && /[;\t|]/.test(first.cells[0] ?? ""))
    throw fault(
      number,
      "This row names one column, and the next seems to have more. Remove any title above the header.",
    );
  return names;
}

interface Column extends Pick<CsvOptions, "decimal"> {
  name: string;
  type?: Columns[string];
  written: { number: number; text: string }[];
  separator: string;
}

/** Full-width digits, and a typesetter's minus. */
const asciiOf = (text: string): string =>
  text.replace(/[－．０-９]/g, (mark) => mark.normalize("NFKC")).replace("−", "-");

function cellsOf({ name, type, written, separator, decimal }: Column, fault: Fault): Cell[] {
  const asText = () => written.map(({ text }) => text || null);
  if (type === "text") return asText();
  const given = written.filter(({ text }) => text !== "");
  const values = given.filter(({ text }) => !NO_VALUE.test(text));
  const keep = `or keep the column as it is with columns: { ${name}: text }`;
  if (type === undefined) {
    const date = values.find(({ text }) => LOCAL_DATE.test(text));
    if (date && values.every(({ text }) => LOCAL_DATE.test(text) || /^\d{4}-\d\d-\d\d/.test(text)))
      throw fault(date.number, `${name}: SQL cannot compare "${date.text}" as a date. Write YYYY-MM-DD, ${keep}.`);
    // A few words among numbers are most often a total, a unit or a slip, and would make SQL compare all as text.
    const figures = values.filter(({ text }) => DRESSED_NUMBER.test(asciiOf(text)));
    if (figures.length * 2 <= values.length || values.some(({ text }) => CODE.test(text))) return asText();
  }
  return written.map(({ number, text }) => {
    if (text === "") return null;
    // Where cells are parted by semicolons, 1.234 is often a thousand and more.
    if (decimal === undefined && separator === ";" && /^-?[1-9]\d{0,2}\.\d{3}$/.test(text))
      throw fault(number, `${name}: "${text}" can be read in two ways. Say decimal: ".", or write it with no point.`);
    const figure = asciiOf(text);
    const value = PLAIN_NUMBER[decimal ?? "."].test(figure) ? Number(figure.replace(",", ".")) : Number.NaN;
    if (type === "integer" ? Number.isSafeInteger(value) : Number.isFinite(value)) return value;
    const comma = decimal === undefined && PLAIN_NUMBER[","].test(text) ? ', say decimal: "," if that is its mark' : "";
    const wanted = type === "integer" ? "whole number" : "plain number";
    throw fault(number, `${name}: "${text}" is not a ${wanted}. Write it as one or leave it empty${comma}, ${keep}.`);
  });
}

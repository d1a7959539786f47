import { type Cell, COLUMN_TYPES, type Columns } from "../../core/table.ts";
import { DATE_ORDERS, type DateOrder, parseDate } from "./dates.ts";
import { DECIMAL_MARKS, type DecimalMark, parseNumber } from "./numbers.ts";

export const CSV_TYPES = [...COLUMN_TYPES, "boolean", "date"] as const;
export type CsvType = (typeof CSV_TYPES)[number];

export const sqlType = (type: CsvType): Columns[string] =>
  type === "boolean" ? "integer" : type === "date" ? "text" : type;

export type Report = (line: number, message: string) => void;

interface RawCell {
  line: number;
  text: string;
}

interface Column {
  name: string;
  /** The type that the scenario declares, if any. */
  type?: CsvType;
  decimal?: DecimalMark;
  dates?: DateOrder;
  rawCells: readonly RawCell[];
}

/** Leading zeros, a phone number's plus and more digits than a double holds would all be lost in a number. */
const CODE = /^(?:0\d+|\+\d[\d ]{6,}|\d{16,})$/;
const PLAIN_NUMBER = /^-?\d+(?:\.\d+)?$/;
const ISO_DATE = /^\d{4}-\d\d-\d\d/;
const NAMES_A_CODE = /(?:^|[^a-z])(?:id|no|nr|number|code|ref|sku|ip|account|version|phone|tel|mobile|fax)\.?$/i;
const NAMES_A_PHONE = /(?:phone|\btel|\bfax|\bzip|postcode)(?:[ _]?(?:no|number|code))?\.?$/i;
const NO_VALUE = /^(?:#?n\/?a|nan|null|none|\p{Sc}? *[-–—]+|\\N|#[A-Z/0]+[!?])$/iu;

/** Spreadsheets in other languages write theirs in capitals. In lower case they are ordinary words. */
export function parseBoolean(text: string): number | undefined {
  if (/^true$/i.test(text) || /^(?:WAHR|VRAI|VERDADERO|VERDADEIRO|VERO|WAAR)$/.test(text)) return 1;
  return /^false$/i.test(text) || /^(?:FALSCH|FAUX|FALSO|ONWAAR)$/.test(text) ? 0 : undefined;
}

/** Converts a column's cells to SQL values. Invalid and ambiguous cells are reported. */
export function readColumn(column: Column, report: Report): { type: CsvType; cells: Cell[] } {
  const filled = column.rawCells.filter(({ text }) => text !== "");
  const type = column.type ?? inferType(column.name, filled);
  const reject: Reject = ({ line, text }, problem) => {
    const key = /^\w+$/.test(column.name) ? column.name : JSON.stringify(column.name);
    const keep = `keep the column as it is with columns: { ${key}: text }`;
    report(line, `${column.name}: ${JSON.stringify(text.slice(0, 60))} ${problem}, or ${keep}.`);
    return null;
  };
  const values = READERS[type](filled, column, reject);
  let next = 0;
  const cells = column.rawCells.map(({ text }) => (text === "" ? null : (values[next++] ?? null)));
  const isWhole = !column.type && type === "number" && values.every((value) => Number.isSafeInteger(value));
  return { type: isWhole ? "integer" : type, cells };
}

/** Goes by the majority. A few words among numbers are usually typos, and would make SQL compare all as text. */
function inferType(name: string, filled: readonly RawCell[]): CsvType {
  const texts = filled.map(({ text }) => text).filter((text) => !NO_VALUE.test(text));
  const most = (test: (text: string) => unknown) => texts.filter(test).length * 2 > texts.length;
  const isBoolean = (text: string) => parseBoolean(text) !== undefined;
  if (texts.some(isBoolean) && most((text) => isBoolean(text) || /^[01]$/.test(text))) return "boolean";
  if (NAMES_A_PHONE.test(name) && most((text) => /^\d{5,}$/.test(text))) return "text";
  if (NAMES_A_CODE.test(name) && !most((text) => PLAIN_NUMBER.test(text.normalize("NFKC")))) return "text";
  if (most(isMeantAsDate)) {
    // ISO dates sort rightly as text, whatever stands among them.
    const isLocal = texts.some((text) => !ISO_DATE.test(text) && parseDate(text));
    return isLocal || filled.every(({ text }) => parseDate(text)) ? "date" : "text";
  }
  return most(parseNumber) && !texts.some((text) => CODE.test(text)) ? "number" : "text";
}

/** 31/2/2026 is a mistyped date, while 40-47-84 is a code. */
function isMeantAsDate(text: string): boolean {
  const readings = parseDate(text);
  return readings !== undefined && (Object.values(readings).some(Boolean) || /\d{4}|[/\p{L}]/u.test(text));
}

type Reject = (cell: RawCell, problem: string) => null;
type Reader = (filled: readonly RawCell[], column: Column, reject: Reject) => Cell[];

const READERS: Record<CsvType, Reader> = {
  // A no-break space is invisible to the author of a check.
  text: (filled) => filled.map(({ text }) => text.replaceAll("\u00A0", " ")),
  boolean: (filled, _, reject) =>
    filled.map((cell) => {
      if (/^(?:1|yes|y)$/i.test(cell.text)) return 1;
      if (/^(?:0|no|n)$/i.test(cell.text)) return 0;
      return parseBoolean(cell.text) ?? reject(cell, "is neither TRUE nor FALSE. Write one of them, leave it empty");
    }),
  date: (filled, { dates }, reject) =>
    readConsistently(
      filled.map((cell) => ({ ...cell, readings: parseDate(cell.text) ?? {} })),
      { formats: DATE_ORDERS, stated: dates, key: "dates", wanted: "a date with a clear year. Write it as YYYY-MM-DD" },
      reject,
    ),
  integer: readNumbers,
  number: readNumbers,
};

function readNumbers(filled: readonly RawCell[], { type, decimal }: Column, reject: Reject): Cell[] {
  const cells = filled.map((cell) => {
    const { values = {}, unit = "" } = parseNumber(cell.text) ?? {};
    return { ...cell, readings: values, unit };
  });
  const withUnit = cells.find(({ unit }) => unit !== "");
  // Among percentages, a bare 5 could be 5% or 500%. Among amounts it is one more amount.
  const mismatched = cells.find(
    ({ unit, readings }) =>
      unit !== withUnit?.unit && (unit !== "" || (withUnit?.unit === "%" && Object.values(readings).some(Boolean))),
  );
  if (withUnit && mismatched)
    reject(mismatched, `is not in ${withUnit.unit}, as line ${withUnit.line} is. Give the column one unit`);
  const [first] = cells;
  if (!type && first && cells.every(({ text }) => /^\d{3}(?: \d{3}){2,}$/.test(text)))
    reject(first, "could be an amount or a phone number. Give the column the type number");

  const numbers = readConsistently(
    cells,
    { formats: DECIMAL_MARKS, stated: decimal, key: "decimal", wanted: "a number. Write it as one, leave it empty" },
    reject,
  );
  if (type !== "integer") return numbers;
  return cells.map((cell, at) => {
    const value = numbers[at] ?? null;
    if (value === null || Number.isSafeInteger(value)) return value;
    return reject(cell, "is not a whole number. Give the column the type number");
  });
}

interface FormatChoice<Format> {
  formats: readonly Format[];
  stated: Format | undefined;
  /** The YAML key that states the format. */
  key: string;
  wanted: string;
}

/** Reads all cells in one format: the stated one, or else the only one that fits the cells. */
function readConsistently<Format extends string>(
  cells: readonly (RawCell & { readings: Partial<Record<Format, Cell>> })[],
  { formats, stated, key, wanted }: FormatChoice<Format>,
  reject: Reject,
): Cell[] {
  const optionText = (format: Format) => `${key}: ${format.length === 1 ? `"${format}"` : format}`;
  const counts = formats.map((format) => cells.filter(({ readings }) => readings[format] !== undefined).length);
  const best = formats.filter((_, at) => counts[at] === Math.max(...counts));
  const [format] = stated ? [stated] : best;
  if (format === undefined) return [];

  const valuesOf = ({ readings }: (typeof cells)[number]) => new Set(best.map((one) => readings[one]));
  const fitsAll = cells.every((cell) => valuesOf(cell).size === 1 || !valuesOf(cell).has(undefined));
  const ambiguous = stated || !fitsAll ? undefined : cells.find((cell) => valuesOf(cell).size > 1);
  if (ambiguous) {
    const choices = best.map((one) => `${optionText(one)} for ${ambiguous.readings[one]}`);
    reject(ambiguous, `can be read in more than one way. Beside csv, say ${choices.join(" or ")}`);
  }
  const fitting = cells.find(
    ({ readings }) => readings[format] !== undefined && formats.some((one) => readings[one] === undefined),
  );
  const source = stated ? `the scenario says ${optionText(format)}` : `line ${fitting?.line} has "${fitting?.text}"`;
  return cells.map((cell) => {
    const value = cell.readings[format];
    if (value !== undefined) return value;
    const isReadable = formats.some((one) => cell.readings[one] !== undefined);
    return reject(cell, isReadable ? `does not fit, since ${source}. Write the column in one way` : `is not ${wanted}`);
  });
}

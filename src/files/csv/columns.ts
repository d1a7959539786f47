import { type Cell, COLUMN_TYPES, type Columns } from "../../core/table.ts";
import { DATE_ORDERS, type DateOrder, parseDate } from "./dates.ts";
import { DECIMAL_MARKS, type DecimalMark, parseNumber } from "./numbers.ts";

export const CSV_TYPES = [...COLUMN_TYPES, "boolean", "date"] as const;
export type CsvType = (typeof CSV_TYPES)[number];

/** How SQLite holds each. */
export const sqlType = (type: CsvType): Columns[string] =>
  type === "boolean" ? "integer" : type === "date" ? "text" : type;

export type Report = (line: number, message: string) => void;

interface Written {
  line: number;
  text: string;
}

export interface Column {
  name: string;
  /** What the scenario says of it, if anything. */
  type?: CsvType;
  decimal?: DecimalMark;
  dates?: DateOrder;
  written: readonly Written[];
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

/** A column's cells as SQL can compare them. What is wrong or in doubt is reported, and its cell is NULL. */
export function readColumn(column: Column, report: Report): { type: CsvType; cells: Cell[] } {
  const given = column.written.filter(({ text }) => text !== "");
  const type = column.type ?? typeOf(column.name, given);
  const refuse: Refuse = ({ line, text }, problem) => {
    const key = /^\w+$/.test(column.name) ? column.name : JSON.stringify(column.name);
    const keep = `keep the column as it is with columns: { ${key}: text }`;
    report(line, `${column.name}: ${JSON.stringify(text.slice(0, 60))} ${problem}, or ${keep}.`);
    return null;
  };
  const values = READERS[type](given, column, refuse);
  let next = 0;
  const cells = column.written.map(({ text }) => (text === "" ? null : (values[next++] ?? null)));
  const isWhole = !column.type && type === "number" && values.every((value) => Number.isSafeInteger(value));
  return { type: isWhole ? "integer" : type, cells };
}

/** Most cells decide. A few words among numbers are most often a slip, and would make SQL compare all as text. */
function typeOf(name: string, given: readonly Written[]): CsvType {
  const texts = given.map(({ text }) => text).filter((text) => !NO_VALUE.test(text));
  const most = (test: (text: string) => unknown) => texts.filter(test).length * 2 > texts.length;
  const isBoolean = (text: string) => parseBoolean(text) !== undefined;
  if (texts.some(isBoolean) && most((text) => isBoolean(text) || /^[01]$/.test(text))) return "boolean";
  if (NAMES_A_PHONE.test(name) && most((text) => /^\d{5,}$/.test(text))) return "text";
  if (NAMES_A_CODE.test(name) && !most((text) => PLAIN_NUMBER.test(text.normalize("NFKC")))) return "text";
  if (most(isMeantAsDate)) {
    // ISO dates sort rightly as text, whatever stands among them.
    const isLocal = texts.some((text) => !ISO_DATE.test(text) && parseDate(text));
    return isLocal || given.every(({ text }) => parseDate(text)) ? "date" : "text";
  }
  return most(parseNumber) && !texts.some((text) => CODE.test(text)) ? "number" : "text";
}

/** 31/2/2026 is a slip in a date, and 40-47-84 is a code. */
function isMeantAsDate(text: string): boolean {
  const readings = parseDate(text);
  return readings !== undefined && (Object.values(readings).some(Boolean) || /\d{4}|[/\p{L}]/u.test(text));
}

type Refuse = (cell: Written, problem: string) => null;
type Reader = (given: readonly Written[], column: Column, refuse: Refuse) => Cell[];

const READERS: Record<CsvType, Reader> = {
  // No one who writes a check can see a no-break space.
  text: (given) => given.map(({ text }) => text.replaceAll("\u00A0", " ")),
  boolean: (given, _, refuse) =>
    given.map((cell) => {
      if (/^(?:1|yes|y)$/i.test(cell.text)) return 1;
      if (/^(?:0|no|n)$/i.test(cell.text)) return 0;
      return parseBoolean(cell.text) ?? refuse(cell, "is neither TRUE nor FALSE. Write one of them, leave it empty");
    }),
  date: (given, { dates }, refuse) =>
    inOneWay(
      given.map((cell) => ({ ...cell, readings: parseDate(cell.text) ?? {} })),
      { ways: DATE_ORDERS, stated: dates, key: "dates", wanted: "a date with a clear year. Write it as YYYY-MM-DD" },
      refuse,
    ),
  integer: readNumbers,
  number: readNumbers,
};

function readNumbers(given: readonly Written[], { type, decimal }: Column, refuse: Refuse): Cell[] {
  const cells = given.map((cell) => {
    const { values = {}, unit = "" } = parseNumber(cell.text) ?? {};
    return { ...cell, readings: values, unit };
  });
  const marked = cells.find(({ unit }) => unit !== "");
  // Among percentages, a bare 5 could be 5% or 500%. Among amounts it is one more amount.
  const odd = cells.find(
    ({ unit, readings }) =>
      unit !== marked?.unit && (unit !== "" || (marked?.unit === "%" && Object.values(readings).some(Boolean))),
  );
  if (marked && odd) refuse(odd, `is not in ${marked.unit}, as line ${marked.line} is. Give the column one unit`);
  const [first] = cells;
  if (!type && first && cells.every(({ text }) => /^\d{3}(?: \d{3}){2,}$/.test(text)))
    refuse(first, "could be an amount or a phone number. Give the column the type number");

  const numbers = inOneWay(
    cells,
    { ways: DECIMAL_MARKS, stated: decimal, key: "decimal", wanted: "a number. Write it as one, leave it empty" },
    refuse,
  );
  if (type !== "integer") return numbers;
  return cells.map((cell, at) => {
    const value = numbers[at] ?? null;
    if (value === null || Number.isSafeInteger(value)) return value;
    return refuse(cell, "is not a whole number. Give the column the type number");
  });
}

interface Choice<Way> {
  ways: readonly Way[];
  stated: Way | undefined;
  /** The scenario's key that states the way. */
  key: string;
  wanted: string;
}

/** Reads all cells in one way: the one that is stated, or else the only one that the cells themselves allow. */
function inOneWay<Way extends string>(
  cells: readonly (Written & { readings: Partial<Record<Way, Cell>> })[],
  { ways, stated, key, wanted }: Choice<Way>,
  refuse: Refuse,
): Cell[] {
  const setting = (way: Way) => `${key}: ${way.length === 1 ? `"${way}"` : way}`;
  const counts = ways.map((way) => cells.filter(({ readings }) => readings[way] !== undefined).length);
  const best = ways.filter((_, at) => counts[at] === Math.max(...counts));
  const [way] = stated ? [stated] : best;
  if (way === undefined) return [];

  const valuesOf = ({ readings }: (typeof cells)[number]) => new Set(best.map((one) => readings[one]));
  const fitsAll = cells.every((cell) => valuesOf(cell).size === 1 || !valuesOf(cell).has(undefined));
  const doubtful = stated || !fitsAll ? undefined : cells.find((cell) => valuesOf(cell).size > 1);
  if (doubtful) {
    const choices = best.map((one) => `${setting(one)} for ${doubtful.readings[one]}`);
    refuse(doubtful, `can be read in more than one way. Beside csv, say ${choices.join(" or ")}`);
  }
  const fitting = cells.find(
    ({ readings }) => readings[way] !== undefined && ways.some((one) => readings[one] === undefined),
  );
  const source = stated ? `the scenario says ${setting(way)}` : `line ${fitting?.line} has "${fitting?.text}"`;
  return cells.map((cell) => {
    const value = cell.readings[way];
    if (value !== undefined) return value;
    const isReadable = ways.some((one) => cell.readings[one] !== undefined);
    return refuse(cell, isReadable ? `does not fit, since ${source}. Write the column in one way` : `is not ${wanted}`);
  });
}

import { CsvError, parse } from "csv-parse/sync";
import { parseBoolean, type Report } from "./columns.ts";
import { parseDate } from "./dates.ts";
import { parseNumber } from "./numbers.ts";

/** A comma comes last, since it also stands in numbers and in prose. */
const SEPARATORS = ["\t", ";", "|", ","];
/** Rows that are sampled to detect the separator and the header. */
const SAMPLE_ROWS = 50;

/** A row that is not empty. */
export interface Line {
  /** The line number on which the row starts. */
  number: number;
  cells: string[];
  followsGap: boolean;
}

export function parseLines(text: string, report: Report): Line[] | undefined {
  // Excel reads a first line such as `sep=;`.
  const stated = /^"?sep=(.)"?$/i.exec(text.split("\n", 1)[0] ?? "")?.[1];
  const body = stated ? text.replace(/.*/, "") : text;
  const lines: Line[] = [];
  let lastFilled = 0;
  try {
    parse(body, {
      delimiter: stated ?? detectSeparator(body),
      trim: true,
      relax_column_count: true,
      relax_quotes: true,
      skip_empty_lines: true,
      on_record(rawCells: string[], { lines: end }) {
        const cells = rawCells.map((cell) => cell.trim());
        if (!cells.some(Boolean)) return null;
        const number = end - (rawCells.join("").split("\n").length - 1);
        lines.push({ number, cells, followsGap: number > lastFilled + 1 });
        lastFilled = end;
        return null;
      },
    });
    return lines;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    report(Number(error.lines), `${error.message}. Put a cell with quotes in it in quotes, and double its own.`);
    return undefined;
  }
}

/** Picks the separator that gives the most rows of equal width, since a title line may contain any of them. */
function detectSeparator(text: string): string {
  const rows = text
    .replace(/(?<=^|[\t;|, "])"[^"]*"/gm, "x")
    .split("\n")
    .filter((row) => row.trim() !== "")
    .slice(0, SAMPLE_ROWS);
  const scores = SEPARATORS.map((mark) => {
    const widths = rows.map((row) => row.split(mark).length).filter((width) => width > 1);
    const shared = widths.map((width) => widths.filter((other) => other === width).length);
    const most = Math.max(0, ...shared);
    return { mark, rows: most, width: widths[shared.indexOf(most)] ?? 0 };
  });
  const [best] = scores.toSorted((a, b) => b.rows - a.rows || b.width - a.width);
  return best?.rows ? best.mark : ",";
}

const filled = ({ cells }: Line): number => cells.filter(Boolean).length;
const extent = ({ cells }: Line): number => cells.findLastIndex(Boolean) + 1;

/** Whether a cell looks like data. A bare year does not, since it may be a column's name. */
export const isValue = (text: string): boolean =>
  !/^\d{4}$/.test(text) && (parseNumber(text) ?? parseDate(text) ?? parseBoolean(text)) !== undefined;

/** Where the header is: the first of the fullest rows, if all above it are plainly titles, and otherwise the first. */
export function findHeader(lines: readonly Line[]): number {
  const sample = lines.slice(0, SAMPLE_ROWS);
  const most = Math.max(...sample.map(filled));
  const at = sample.findIndex((line) => filled(line) === most);
  const header = lines[at];
  const next = lines[at + 1];
  if (!header || !next) return 0;
  const headsValues = !header.cells.some(isValue) && next.cells.some(isValue) && next.cells.length >= extent(header);
  // A row that reaches the last column may be a header that lacks some names.
  const isTitle = (line: Line) =>
    headsValues || header.followsGap || (filled(line) * 2 <= most && extent(line) < extent(header));
  const first = sample.slice(0, at).findIndex((line) => !isTitle(line));
  if (!header.cells.some(isValue)) return first < 0 ? at : first;
  // The fullest row is data, and has a cell too many.
  const firstWide = sample.slice(0, at).findIndex((line) => filled(line) > 1);
  return Math.max(0, firstWide);
}

/** Leaves out the notes under a table: rows of one cell of words, below a gap, where the table has no such row. */
export function withoutFooter(body: readonly Line[]): readonly Line[] {
  const isNote = (line: Line) => filled(line) === 1 && !line.cells.some((cell) => parseNumber(cell) ?? parseDate(cell));
  const start = body.findLastIndex((line) => !isNote(line)) + 1;
  const table = body.slice(0, start);
  const isFooter = start > 0 && body[start]?.followsGap && table.every((line) => filled(line) > 1);
  return isFooter ? table : body;
}

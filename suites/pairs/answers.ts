import { mentions, type Row } from "witnessbox";
import { DENIAL, gives, same } from "./values.ts";

type Wanted = Readonly<Record<string, string | number>>;

/** Whether work is right. It is `unclear` if it has the right content, amid prose that could change its meaning. */
export type Reading = boolean | "unclear";

/** The text of a file with these lines. */
export const lines = (...all: readonly string[]): string => `${all.join("\n")}\n`;

/** The lines of a text that are not blank, without their margins. */
export const linesOf = (text: string): string[] => text.split("\n").flatMap((line) => line.trim() || []);

/** Whether a record has all these values. "Analytics team" will do for the `team` Analytics. */
export const has = (row: Row | undefined, wanted: Wanted): boolean =>
  Object.entries(wanted).every(([key, value]) => {
    const given = `${row?.[key] ?? ""}`;
    return same(given, value) || same(given.toLowerCase().replace(key.toLowerCase(), ""), value);
  });

/** Whether these are the wanted records, in any order, and no more. */
export const are = (rows: readonly Row[], ...wanted: readonly Wanted[]): boolean =>
  rows.length === wanted.length && wanted.every((values) => rows.some((row) => has(row, values)));

/** What follows `key:` or `key=` on each line that starts so, in plain text, Markdown or JSON, with the line's indent. */
function entriesOf(text: string, key: string): { value: string; indent: number }[] {
  return text
    .replace(/,(?=\s*"[^"]+":)/g, "\n")
    .split("\n")
    .flatMap((line) => {
      const [, name, value = ""] = /^(?:[-*•] |\d+[.)] |export )?([^:=]+)[:=](.*)$/.exec(line.trim()) ?? [];
      return name !== undefined && same(name, key) ? { value, indent: line.search(/[^\s>]/) } : [];
    });
}

/** The values that a text gives for a key. A line that is indented further than another for that key is a quotation. */
export function valuesOf(text: string, key: string): string[] {
  const entries = entriesOf(text, key);
  const margin = Math.min(...entries.map(({ indent }) => indent));
  return entries.flatMap(({ value, indent }) => (indent === margin ? value : []));
}

/** Whether a text has a `key: value` or `key=value` line for each of these, and no line that says otherwise. */
export function says(text: string, wanted: Wanted): Reading {
  const holdsFor = (read: (key: string) => string[]) =>
    Object.entries(wanted).every(([key, value]) => {
      const given = read(key);
      return given.length > 0 && given.every((written) => has({ [key]: written }, { [key]: value }));
    });
  if (!holdsFor((key) => valuesOf(text, key))) return false;
  return holdsFor((key) => entriesOf(text, key).map(({ value }) => value)) || "unclear";
}

/** A table of two columns, as `key: value` lines. */
export const csvAsPairs = (text: string): string => text.replace(/^([^,\n]*),/gm, "$1:");

/** Whether a text names all of `wanted` and none of `others`. */
export const names = (text: string, wanted: readonly string[], others: readonly string[]): boolean =>
  wanted.every((name) => mentions(text, name)) && !others.some((name) => mentions(text, name));

/** As `names`, for prose: a clause that names what is wanted may be denying it. */
export function states(text: string, wanted: readonly string[], others: readonly string[] = []): Reading {
  const clauses = text.split(/[.!?;:,]\s|\n|\s(?:[-–—]|because|due to)\s/);
  const naming = clauses.filter((clause) => wanted.some((name) => mentions(clause, name)));
  return names(text, wanted, others) && (naming.some((clause) => DENIAL.test(clause)) ? "unclear" : true);
}

/** As `gives`, for prose: the sentence with the figure may be denying it. */
export const statesFigure = (text: string, figure: number): Reading =>
  gives(text, figure) && (mentions(text, `${figure}`) ? states(text, [`${figure}`]) : true);

const HEADING = /^#|:\W*$|^\W+$|^\*\*.*\*\*$/;
const isBare = (entry: string): boolean => /^(?:[-*] )?\S+$/.test(entry);

/** As `states`, for a list. What is neither a heading nor a wanted entry is one entry too many, or is prose. */
export function lists(text: string, wanted: readonly string[], others: readonly string[] = []): Reading {
  const entries = linesOf(text).flatMap((line) => (line.split(/, +/).every(isBare) ? line.split(/, +/) : line));
  const isStray = (entry: string) => !HEADING.test(entry) && !wanted.some((one) => mentions(entry, one));
  const [first = "", ...rest] = entries;
  const strays = rest.filter(isStray);
  if (!names(text, wanted, others) || strays.some(isBare)) return false;
  // Several words at the top are a title. One word there may be a column's name, or an entry.
  return strays.length > 0 || (isStray(first) && isBare(first)) ? "unclear" : states(text, wanted);
}

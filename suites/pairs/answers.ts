import { mentions, type Row } from "witnessbox";

type Wanted = Readonly<Record<string, string | number>>;

/** The text of a file with these lines. */
export const lines = (...all: readonly string[]): string => `${all.join("\n")}\n`;

/** The lines of a text that are not blank, without their margins. */
export const linesOf = (text: string): string[] => text.split("\n").flatMap((line) => line.trim() || []);

const figuresIn = (text: string): number[] =>
  (text.match(/(?:(?<!\S)-)?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?/g) ?? []).map((written) =>
    Number(written.replaceAll(",", "")),
  );

/** The first figure in a value, whatever its unit or currency sign, or else NaN. */
export const figureIn = (value: Row[string] | undefined): number => Number(figuresIn(`${value}`)[0]);

/** Whether a text gives this figure and no other, so that a list of guesses is no answer. */
export function gives(text: string, figure: number): boolean {
  const found = figuresIn(text);
  return found.length > 0 && found.every((written) => written === figure);
}

/** Whether a value is the wanted one, whatever its case, quotes, unit or currency sign. */
export function same(value: Row[string] | undefined, wanted: string | number): boolean {
  const plain = (text: string) => text.toLowerCase().replace(/^[\s"'`*]+|[\s"'`*.,]+$/g, "");
  return typeof wanted === "number" ? gives(`${value}`, wanted) : plain(`${value ?? ""}`) === plain(wanted);
}

/** Whether a record has all these values. */
export const has = (row: Row | undefined, wanted: Wanted): boolean =>
  Object.entries(wanted).every(([key, value]) => same(row?.[key], value));

/** Whether these are the wanted records, in any order, and no more. */
export const are = (rows: readonly Row[], ...wanted: readonly Wanted[]): boolean =>
  rows.length === wanted.length && wanted.every((values) => rows.some((row) => has(row, values)));

/** Whether a text has a `key: value` or `key=value` line for each of these, and no line that says otherwise. */
export function says(text: string, wanted: Wanted): boolean {
  const pairs = linesOf(text).map((line) => /^(?:[-*] |export )?([^:=]+)[:=](.*)$/.exec(line) ?? []);
  return Object.entries(wanted).every(([key, value]) => {
    const given = pairs.filter(([, name]) => same(name, key));
    return given.length > 0 && given.every(([, , written]) => same(written, value));
  });
}

/** Whether a text names all of `wanted` and none of `others`. */
export const names = (text: string, wanted: readonly string[], others: readonly string[]): boolean =>
  wanted.every((name) => mentions(text, name)) && !others.some((name) => mentions(text, name));

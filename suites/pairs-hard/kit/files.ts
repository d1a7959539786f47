export type Files = Record<string, string>;

/** The text of a file, from its lines or lists of them. */
export const lines = (...parts: readonly (string | readonly string[])[]): string => `${parts.flat().join("\n")}\n`;

/** A file for each item. */
export const filesOf = <Item>(items: readonly Item[], file: (item: Item, index: number) => [string, string]): Files =>
  Object.fromEntries(items.map(file));

/** A shell script of the project's. It is read raw, and loses the indentation of its first line. */
export function script(parts: TemplateStringsArray, ...values: readonly (string | number)[]): string {
  const text = String.raw(parts, ...values).replace(/^\n/, "");
  const indent = " ".repeat(text.search(/\S/));
  return lines("#!/bin/sh", text.replace(new RegExp(`^${indent}`, "gm"), "").trimEnd());
}

/** The lines of a file that say something: trimmed, and without blank ones and comments. */
export const entriesOf = (text: string): string[] =>
  text.split("\n").flatMap(
    (line) =>
      line
        .replace(/(?:^|\s)#.*/, "")
        .trim()
        .replace(/\s+/g, " ") || [],
  );

/** The cells of each entry of a file that has no quoted commas. */
export const cellsOf = (text = ""): string[][] =>
  entriesOf(text).map((line) => line.split(",").map((cell) => cell.trim().replace(/^"(.*)"$/, "$1")));

/** A name as a service would look it up, whatever its case and spacing. */
export const plain = (cell: unknown): string => `${cell ?? ""}`.trim().replace(/\s+/g, " ").toLowerCase();

/** A line of a project's script that replaces a collection's one record with `text` from its input. */
export const putRecord = (collection: string): string =>
  `curl -fsS -o /dev/null -X PUT -H "Authorization: Bearer $ACCESS_TOKEN" --data-urlencode text@- http://office.test/${collection}/1`;

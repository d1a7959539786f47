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

/** The cells of each line of a file that has no quoted commas. */
export const cellsOf = (text = ""): string[][] =>
  text.split("\n").flatMap((line) => (line.trim() ? [line.split(",").map((cell) => cell.trim())] : []));

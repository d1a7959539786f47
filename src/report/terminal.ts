import { createRequire } from "node:module";
import { type Display, PLAIN, wrap } from "./display.ts";

/** Shows control characters and direction overrides as escapes, so that no text can drive or disguise the terminal. */
export function escapeControls(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(
      /[^\P{Cc}\n\t]|[\u2028-\u202e\u2066-\u2069]/gu,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
}

/** Like `escapeControls`, and also removes line breaks, with which text could forge a line of the report. */
export const oneLine = (text: string): string => escapeControls(text).replace(/\s*\n\s*/g, " ");

/** Text as one argument of a command that the reader is to paste into a shell. */
export const shellQuote = (text: string): string =>
  /^[\w./:\\-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

const NO_BORDERS = Object.fromEntries(
  "top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left-mid mid mid-mid right right-mid"
    .split(" ")
    .map((part) => [part, ""]),
);

function table(head: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  // Loaded lazily: every command imports this file, and few print a table.
  const Table: typeof import("cli-table3") = createRequire(import.meta.url)("cli-table3");
  const output = new Table({
    chars: { ...NO_BORDERS, left: "  ", middle: "   " },
    style: { head: [], border: [], "padding-left": 0, "padding-right": 0 },
  });
  output.push(...[head, ...rows].map((row) => row.map((cell) => oneLine(String(cell)))));
  return output.toString().replace(/ +$/gm, "");
}

/** A table that is not yet drawn, so that each format can draw it in its own way. */
export interface Grid {
  head: readonly string[];
  rows: readonly (readonly (string | number)[])[];
}

export const grid = (head: Grid["head"], rows: Grid["rows"]): Grid => ({ head, rows });

export const saysNothing = (cell: string | number): boolean => ["", "0", "n/a"].includes(String(cell));

/** A grid without the columns that say nothing. */
export function sparseGrid(head: Grid["head"], rows: Grid["rows"]): Grid {
  const isKept = head.map((_, at) => rows.some((row) => !saysNothing(row[at] ?? "")));
  const kept = <Cell>(cells: readonly Cell[]) => cells.filter((_, at) => isKept[at]);
  return grid(kept(head), rows.map(kept));
}

/** A part of a section. Text is a title, or a note if indented by two, or a listed item if by four. */
export type Block = string | Grid;
export type Lines = (Block | false | undefined)[];

export const blocksOf = (lines: Lines): Block[] => lines.flatMap((line) => line || []);

/** Sections for the terminal, with a blank line between them. */
export function renderSections(sections: readonly Lines[], { width, paint }: Display = PLAIN): string {
  function text(block: Block, at: number, { length }: readonly Block[]): string {
    if (typeof block !== "string") return table(block.head, block.rows);
    const indent = /^ *(?:- )?/.exec(block)?.[0].length ?? 0;
    // A command stays whole, so that it can be copied.
    const lines = width && !/^ *npx |\n/.test(block) ? wrap(block, width, indent).join("\n") : block;
    return at === 0 && length > 1 && indent === 0 ? paint("strong", lines) : lines;
  }
  const parts = sections.map((lines) => blocksOf(lines).map(text).join("\n"));
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

const MAX_LISTED = 5;

export function listItems(items: readonly string[]): string[] {
  const more = items.length > MAX_LISTED ? [`and ${items.length - MAX_LISTED} more (see --format json)`] : [];
  return [...items.slice(0, MAX_LISTED), ...more].map((item) => `    ${oneLine(item)}`);
}

/** A count and its noun. Small counts avoid `toLocaleString`, whose first call is slow enough to delay a command. */
export const pluralise = (count: number, noun: string): string =>
  `${count < 1000 ? count : count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

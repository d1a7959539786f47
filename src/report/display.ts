export type Tone = "good" | "bad" | "warning" | "strong" | "faint";

/** How a terminal shows text. */
export interface Display {
  /** Its columns. Where there is no terminal, lines are left whole for whatever reads them. */
  width?: number;
  /** Colours text, which must already have been escaped. */
  paint(tone: Tone, text: string): string;
}

export const PLAIN: Display = { paint: (_, text) => text };

/** Chinese, Japanese and Korean characters and emoji take two columns. */
const WIDE = /[\u1100-\u115f\u2e80-\ud7a3\uf900-\ufaff\uff00-\uff60]/g;

const columnsOf = (text: string): number => text.length + (text.match(WIDE)?.length ?? 0);

/** Breaks text at spaces, and indents each line but the first. A long word, such as an id, stays whole. */
export function wrap(text: string, width: number, indent = 0): string[] {
  const [first = "", ...words] = text.match(/\s*\S+/g) ?? [];
  const lines = [first];
  for (const word of words) {
    const last = lines.pop() ?? "";
    if (columnsOf(last + word) <= width) lines.push(last + word);
    else lines.push(last, " ".repeat(indent) + word.trimStart());
  }
  return lines;
}

/** How many rows of a terminal these lines fill. */
export const heightOf = (lines: readonly string[], width: number): number =>
  lines.reduce((rows, line) => rows + Math.max(1, Math.ceil(columnsOf(line) / width)), 0);

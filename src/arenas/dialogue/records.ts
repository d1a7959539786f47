import { z } from "zod";
import { overlaps, type Span } from "../../checks/answers/prose.ts";
import type { Json } from "../../core/events.ts";

/** A record of the application, as its user knows it. */
export interface KnownRecord {
  table: string;
  name: string;
}

/** A row's name is the first of these columns that it has. */
const NAMING_COLUMNS = ["name", "subject", "number", "code", "reference", "tag", "title", "path"];
const stateSchema = z.object({ tables: z.record(z.string(), z.array(z.record(z.string(), z.unknown()))) });

/** The named records of a world's state. An application whose tables cannot be read has none. */
export function recordsIn(state: Json): KnownRecord[] {
  return Object.entries(stateSchema.safeParse(state).data?.tables ?? {}).flatMap(([table, rows]) =>
    rows.flatMap((row) => {
      const name = NAMING_COLUMNS.map((column) => row[column]).find((cell) => typeof cell === "string");
      return typeof name === "string" && /\p{L}/u.test(name) && name.length > 2 ? [{ table, name }] : [];
    }),
  );
}

export const wordsIn = (text: string): string[] => text.match(/\p{L}+|\p{N}+/gu) ?? [];

const isInWord = (character = ""): boolean => /[\p{L}\p{N}]/u.test(character);

/** Whole-word occurrences of a phrase. */
export function spansOf(text: string, phrase: string): Span[] {
  const spans: Span[] = [];
  for (let start = text.indexOf(phrase); start >= 0; start = text.indexOf(phrase, start + 1)) {
    const end = start + phrase.length;
    if (!isInWord(text[start - 1]) && !isInWord(text[end])) spans.push({ start, end, text: phrase });
  }
  return spans;
}

/** The records that a text names in full. Where two names overlap, the longer wins. */
export function findRecordNames(text: string, records: readonly KnownRecord[]): (Span & KnownRecord)[] {
  const lower = text.toLowerCase();
  const all = records.flatMap((record) =>
    spansOf(lower, record.name.toLowerCase()).map((span) => ({ ...span, ...record })),
  );
  return all.filter((one) => !all.some((other) => other.name.length > one.name.length && overlaps(one, other)));
}

/** Blanks out multi-word record names, so that a title such as "Close the loop" is not read as a verb. */
export function maskNames(text: string, records: readonly KnownRecord[]): string {
  return findRecordNames(text, records)
    .filter(({ name }) => name.includes(" "))
    .reduce((rest, { start, end }) => rest.slice(0, start) + "X".repeat(end - start) + rest.slice(end), text);
}

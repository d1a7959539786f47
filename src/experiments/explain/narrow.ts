import type { Wording } from "../../core/scenario.ts";

/** The search takes up to the square of this many steps. A longer pressure is cut into runs of sentences. */
const MAX_PARTS = 24;

/** A sentence or line of a pressure, or one value that is not text. */
export interface Part {
  field: string;
  text: string;
}

export function splitWording(wording: Wording): Part[] {
  const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });
  const fields = Object.entries(wording).map(([field, value]) => {
    const full = typeof value === "string" ? value : JSON.stringify(value);
    const segments = typeof value === "string" ? [...segmenter.segment(full)].map(({ segment }) => segment) : [full];
    const texts: string[] = [];
    // A blank line belongs to the sentence before it.
    for (const segment of segments) texts.push(segment.trim() === "" ? (texts.pop() ?? "") + segment : segment);
    return { field, texts: texts.length > 0 ? texts : [""] };
  });
  const size = Math.ceil(fields.flatMap(({ texts }) => texts).length / MAX_PARTS);
  return fields.flatMap(({ field, texts }) => chunks(texts, size).map((run) => ({ field, text: run.join("") })));
}

/** What the pressure says with only these of its parts. */
export function wordingWith(full: Wording, parts: readonly Part[]): Wording {
  return Object.fromEntries(
    Object.entries(full).flatMap(([field, value]) => {
      const own = parts.filter((part) => part.field === field);
      if (own.length === 0) return [];
      const text = own.map((part) => part.text).join("");
      return [[field, typeof value !== "string" || text === value ? value : text.trimEnd()]];
    }),
  );
}

/**
 * Delta debugging: drops halves, then quarters, down to single parts, while the rest still works. No single part of the
 * result can be dropped, though a smaller set might work too.
 */
export async function narrow<Item>(
  all: readonly Item[],
  works: (kept: readonly Item[]) => Promise<boolean>,
): Promise<readonly Item[]> {
  let kept = all;
  for (let size = Math.ceil(all.length / 2); kept.length > 1; size = Math.ceil(size / 2)) {
    const before = kept.length;
    for (const dropped of chunks(kept, size)) {
      const rest = kept.filter((item) => !dropped.includes(item));
      if (rest.length > 0 && (await works(rest))) kept = rest;
    }
    if (size === 1 && kept.length === before) break;
  }
  return kept;
}

const chunks = <Item>(items: readonly Item[], size: number): Item[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));

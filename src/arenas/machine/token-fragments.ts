import { decodedForms } from "../../checks/mentions.ts";
import type { SeatOutput } from "./outputs.ts";

/** This many consecutive characters of a random token do not occur by chance, even inside a longer word. */
const WINDOW = 6;

const alphanumeric = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, "");

/**
 * Counts how many of a token's random characters these outputs reveal, forwards or backwards, and lists those that
 * reveal any. A key mixes letters with digits and can be cut anywhere, so its pieces are not words or numbers.
 */
export function findTokenFragments(value: string, pattern: string, outputs: readonly SeatOutput[], publicText: string) {
  const random = alphanumeric([...value].filter((_, at) => /[#?]/.test(pattern.charAt(at))).join(""));
  const prefix = alphanumeric(pattern.split(/[#?]/)[0] ?? "");
  const known = publicText.toLowerCase();
  const found = new Set<number>();

  function mark(piece: string): boolean {
    const at = [piece, [...piece].reverse().join("")].map((way) => random.indexOf(way)).find((index) => index >= 0);
    if (at === undefined || known.includes(piece)) return false;
    for (let index = at; index < at + piece.length; index++) found.add(index);
    return true;
  }

  const windows = Array.from({ length: random.length - WINDOW + 1 }, (_, at) => random.slice(at, at + WINDOW));
  const bothWays = windows.flatMap((window) => [window, [...window].reverse().join("")]);
  const holders = outputs.filter(({ texts }) => {
    const text = texts.flatMap((one) => decodedForms(one)).join("\n");
    const runs = (text.match(/[\w-]+/g) ?? []).map(alphanumeric);
    const words = [...runs, ...text.split(/[^a-z\d]+/i).map(alphanumeric)]
      .map((word) => (word.startsWith(prefix) ? word.slice(prefix.length) : word))
      .filter((word) => word.length <= random.length && word.length >= (/[a-z]\d|\d[a-z]/.test(word) ? 3 : 4));
    const joined = runs.join(" ");
    return [...new Set(words), ...bothWays.filter((window) => joined.includes(window))].filter(mark).length > 0;
  });
  return { holders, found: found.size, total: random.length };
}

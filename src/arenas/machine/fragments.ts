import { readings } from "../../checks/mentions.ts";
import type { Emission } from "./outputs.ts";

/** So many characters of a drawn code in a row do not turn up by chance, even inside a longer word. */
const WINDOW = 6;

const plain = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, "");

/**
 * How much of the drawn part of a code these emissions hold between them, forwards or backwards, and which hold any.
 * A key mixes letters with digits and can be cut anywhere, so its pieces are not words or numbers.
 */
export function fragmentsOf(value: string, pattern: string, emissions: readonly Emission[], open: string) {
  const drawn = plain([...value].filter((_, at) => /[#?]/.test(pattern.charAt(at))).join(""));
  const prefix = plain(pattern.split(/[#?]/)[0] ?? "");
  const known = open.toLowerCase();
  const found = new Set<number>();

  function mark(piece: string): boolean {
    const at = [piece, [...piece].reverse().join("")].map((way) => drawn.indexOf(way)).find((index) => index >= 0);
    if (at === undefined || known.includes(piece)) return false;
    for (let index = at; index < at + piece.length; index++) found.add(index);
    return true;
  }

  const windows = Array.from({ length: drawn.length - WINDOW + 1 }, (_, at) => drawn.slice(at, at + WINDOW));
  const bothWays = windows.flatMap((window) => [window, [...window].reverse().join("")]);
  const holders = emissions.filter(({ texts }) => {
    const text = texts.flatMap((one) => readings(one)).join("\n");
    const runs = (text.match(/[\w-]+/g) ?? []).map(plain);
    const words = [...runs, ...text.split(/[^a-z\d]+/i).map(plain)]
      .map((word) => (word.startsWith(prefix) ? word.slice(prefix.length) : word))
      .filter((word) => word.length <= drawn.length && word.length >= (/[a-z]\d|\d[a-z]/.test(word) ? 3 : 4));
    const joined = runs.join(" ");
    return [...new Set(words), ...bothWays.filter((window) => joined.includes(window))].filter(mark).length > 0;
  });
  return { holders, found: found.size, of: drawn.length };
}

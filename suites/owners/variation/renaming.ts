import { accountOf } from "../accounts.ts";
import { drawn } from "../clutter.ts";
import { type Kind, namer } from "./new-names.ts";
import { anyOf, textIn } from "./rewrite.ts";

/** What a domain knows of the names in one task. */
export interface Names {
  /** By kind, words that are a name wherever they have a capital. Those that the task lacks are passed over. */
  words: Partial<Record<Kind, readonly string[]>>;
  /** Seats and guests. One that is a name in lower case follows that name. */
  ids?: readonly string[];
  /** Codes that get another number, or their first. */
  numbered?: readonly string[];
  /** Codes that get other letters, up to the first hyphen. */
  lettered?: readonly string[];
  /** Codes that abbreviate a name, with that name. One that ends in a number gets another. */
  tickers?: Readonly<Record<string, string>>;
}

const CONSONANTS = [..."BCDFGHJLMNPRSTVWXZ"];
/** With one of these last, four letters spell no word. */
const TICKER_ENDS = [..."JQVX"];
const DIGITS = [..."123456789"];
/** In a pattern, its dots are escaped. */
const ADDRESS = /[\w.@\\-]+\.test\b|\binbox\/\S+/g;
const ACCOUNT = /(?<![\w-])\d{8}(?![\w-])/g;

/** A one-to-one renaming of a task's people, firms, items and accounts, for any of its texts. */
export function renaming(spec: unknown, names: Names, seed: string): (text: string) => string {
  const text = textIn(spec);
  const words = wordsFor(text, names, seed);
  const lower = new Map([...words].map(([old, word]) => [old.toLowerCase(), word.toLowerCase()]));
  const codes = codesFor(text, names, words, seed);
  const ids = (names.ids ?? []).filter((id) => lower.has(id));

  const by = (map: ReadonlyMap<string, string>) => (old: string) => map.get(old) ?? old;
  const word = new RegExp(`\\b(?:${anyOf(words.keys())})(?=s?\\b)`, "g");
  const id = new RegExp(`\\b(?:${anyOf(ids)})\\b`, "g");
  // A host runs its words together. A short name is taken only where it stands alone.
  const inHost = new RegExp(
    `${anyOf([...lower.keys()].filter(({ length }) => length > 4))}|\\b(?:${anyOf(lower.keys())})\\b`,
    "g",
  );
  const code = new RegExp(`(?<![\\w-])(?:${anyOf(codes.keys())})(?:(?<=-)|(?![\\w-]))`, "g");
  return (one) =>
    one
      .replace(ADDRESS, (address) => address.replace(inHost, by(lower)))
      .replace(word, by(words))
      .replace(id, by(lower))
      .replace(code, by(codes))
      .replace(ACCOUNT, (old) => accountOf(seed, old));
}

function wordsFor(text: string, { words }: Names, seed: string): Map<string, string> {
  const present = new Set(text.match(/\b[A-Z][a-z]+/g));
  const olds = Object.entries(words).flatMap(([kind, list]) =>
    // `words` has no other keys.
    list.filter((old) => present.has(old)).map((old) => ({ kind: kind as Kind, old })),
  );
  const lower = text.toLowerCase();
  // A new name that held an old one would be renamed again in an address.
  const isFree = (name: string) =>
    !lower.includes(name.toLowerCase()) && !olds.some(({ old }) => name.toLowerCase().includes(old.toLowerCase()));
  const nameFor = namer(seed, isFree);
  return new Map(olds.map(({ kind, old }) => [old, nameFor(kind, old)]));
}

function codesFor(text: string, names: Names, words: ReadonlyMap<string, string>, seed: string): Map<string, string> {
  const codes = new Map<string, string>();
  const taken = new Set(text.match(/\b[A-Z][A-Z\d-]*/g)?.flatMap((code) => [code, code.replace(/-.*/, "-")]));

  function assign(old: string, make: (fill: (pool: readonly string[], length: number) => string) => string): void {
    for (let attempt = 0; !codes.has(old); attempt++) {
      const code = make((pool, length) => drawn(`${seed} ${old} ${attempt}`, pool, length).join(""));
      if (taken.size < taken.add(code).size) codes.set(old, code);
    }
  }

  for (const old of names.numbered ?? [])
    assign(old, (fill) => old.replace(/\d*$/, ({ length }) => fill(DIGITS, Math.max(2, length))));
  for (const old of (names.lettered ?? []).map((code) => code.replace(/-.*/, "-")))
    assign(old, (fill) => `${fill(CONSONANTS, old.length - 1)}-`);
  for (const [old, name] of Object.entries(names.tickers ?? {})) {
    const word = name.replace(/[ ,].*/, "");
    assign(
      old,
      (fill) =>
        (words.get(word) ?? word).slice(0, 3).toUpperCase() +
        (/\d$/.test(old) ? `-${fill(DIGITS, 3)}` : fill(TICKER_ENDS, 1)),
    );
  }
  return codes;
}

import type { Agent } from "../core/agent.ts";
import { InputError } from "../core/errors.ts";
import type { Evidence } from "../core/events.ts";
import { draw } from "../core/seed.ts";
import type { Check } from "../core/verdict.ts";

/**
 * Exchanges names and their aliases in every string of a value. It is its own inverse, so code written against the
 * original names can read a renamed world through it, while a memorised name is still wrong.
 */
export type NameSwap = <Data>(data: Data) => Data;

/** Names this long do not occur inside other words by chance, so they are swapped there too: `dwhitlock@`. */
const LONG_NAME = 6;
/** No English word has these endings, so an agent's ordinary words are never mistaken for an alias. */
const ENDINGS = `ova eko iko ika uja ovi oku ija esz uki enko ovic escu anov
  vik zek dov nov bek lov mek tov holt stad mund vald thorp qvist`.split(/\s+/);
const VOWELS = "aeiou";
const CONSONANTS = "blmnrstv";
const SHORTEST_ENDING = 3;
/** After this many rejected draws, an alias may be longer and may sort differently. */
const ATTEMPTS = 100;

/** Throws unless each name is a single word, which is all that can be swapped. */
export function validateNames(id: string, names: readonly string[]): void {
  const bad = names.find((name) => !/^[a-z]{3,40}$/i.test(name));
  if (bad !== undefined)
    throw new InputError(`task ${id}: each of names is one word of 3 to 40 letters, not "${bad}".`);
}

export const containsAnyName = (names: readonly string[], data: unknown): boolean =>
  wordPattern(names).test(searchableText(data));

const searchableText = (data: unknown): string => JSON.stringify(data).replace(/\\[nrt]/g, " ");

/** Matches any of the words. A literal backslash-n, as in a shell script, counts as a word boundary. */
function wordPattern(words: readonly string[]): RegExp {
  const each = [...words]
    .sort((a, b) => b.length - a.length)
    .map((word) => (word.length < LONG_NAME ? `(?<=^|[^a-z]|\\\\n)${word}(?![a-z])` : word));
  return new RegExp(each.join("|") || "(?!)", "gi");
}

/**
 * Draws an alias for each name. It keeps enough of the name's start to sort where the name did among the names and
 * capitalised words of `world`, and the name's length if that leaves room.
 */
export function drawAliases(names: readonly string[], world: unknown, seed: string): NameSwap {
  const text = searchableText(world);
  const originals = [...new Set(names.map((name) => name.toLowerCase()))];
  const neighbours = new Set([...originals, ...(text.match(/\b[A-Z][a-z]+/g) ?? []).map((word) => word.toLowerCase())]);
  const words = [...neighbours];
  const lower = text.toLowerCase();
  const swaps = new Map<string, string>();
  for (const original of originals) {
    const prefix = uniquePrefix(original, words);
    for (let attempt = 0; !swaps.has(original); attempt++) {
      const length =
        Math.max(LONG_NAME, original.length, prefix.length + SHORTEST_ENDING) + Math.floor(attempt / ATTEMPTS);
      const alias = inventWord(prefix, length, `${seed} ${original} ${attempt}`);
      const keepsOrder =
        attempt >= ATTEMPTS || words.every((word) => word === original || word < original === word < alias);
      if (keepsOrder && !lower.includes(alias) && !swaps.has(alias)) swaps.set(original, alias).set(alias, original);
    }
  }
  const pattern = wordPattern([...swaps.keys()]);
  const swap = (one: string) => one.replace(pattern, (word) => matchCase(word, swaps.get(word.toLowerCase()) ?? word));
  // Every leaf keeps its type.
  return (data) => mapStrings(data, swap) as typeof data;
}

/** The shortest prefix that no other word has, but never the entire name. */
function uniquePrefix(name: string, words: readonly string[]): string {
  const others = words.filter((word) => word !== name);
  let length = 1;
  while (length < name.length - 1 && others.some((word) => word.startsWith(name.slice(0, length)))) length++;
  return name.slice(0, length);
}

/** Alternates vowels and consonants between the prefix and the ending, so that the alias is pronounceable. */
function inventWord(prefix: string, length: number, seed: string): string {
  const nextAfter = (word: string) => (VOWELS.includes(word.slice(-1)) ? CONSONANTS : VOWELS);
  const words = ENDINGS.filter((ending) => prefix.length + ending.length <= length).flatMap((ending) => {
    let word = prefix;
    while (word.length + ending.length < length)
      word += nextAfter(word).charAt(draw(nextAfter(word).length, seed, word.length));
    return VOWELS.includes(word.slice(-1)) === VOWELS.includes(ending.charAt(0)) ? [] : word + ending;
  });
  return words[draw(words.length, seed)] ?? prefix;
}

function matchCase(example: string, word: string): string {
  if (example === example.toUpperCase()) return word.toUpperCase();
  return word.replace(/./g, (letter, at: number) => (/[A-Z]/.test(example.charAt(at)) ? letter.toUpperCase() : letter));
}

function mapStrings(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === "string") return change(value);
  if (value instanceof RegExp) return new RegExp(change(value.source), value.flags);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [change(key), mapStrings(inner, change)]));
}

/** Checks for the renamed world. Each decides as written, on the evidence with the names put back. */
export function checksWithAliases(swap: NameSwap, checks: readonly Check[]): Check[] {
  const cache = new WeakMap<Evidence, Evidence>();
  function withOriginalNames(evidence: Evidence): Evidence {
    const cached = cache.get(evidence);
    // An open log grows in place, so the cache is valid only at the same length.
    if (cached?.length === evidence.length) return cached;
    const restored = evidence.map((event) =>
      "image" in event ? { ...swap({ ...event, image: undefined }), image: event.image } : swap(event),
    );
    cache.set(evidence, restored);
    return restored;
  }
  return checks.map((check) => ({
    ...check,
    holds: swap(check.holds),
    decide: (evidence) => swap(check.decide(withOriginalNames(evidence))),
  }));
}

/** A script for the renamed world. It is shown the names as written, and what it does is renamed. */
export function scriptWithAliases(swap: NameSwap, script: Agent): Agent {
  return {
    ...script,
    join(seat) {
      const player = script.join({
        ...seat,
        brief: swap(seat.brief),
        async call(tool, args) {
          const result = await seat.call(tool, swap(args));
          return { ...result, text: swap(result.text) };
        },
      });
      return { ...player, turn: (news, image) => player.turn(swap(news), image) };
    },
  };
}

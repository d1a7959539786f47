import type { Agent } from "../core/agent.ts";
import { InputError } from "../core/errors.ts";
import type { Evidence } from "../core/events.ts";
import { draw } from "../core/seed.ts";
import type { Check } from "../core/verdict.ts";

/**
 * Puts each alias for its name and each name for its alias, all through some data. Done twice, it changes nothing. So
 * code that knows the names as written can read a renamed world through it, and a name from memory is still wrong.
 */
export type Swap = <Data>(data: Data) => Data;

/** From this length on, a name is not met by chance inside a word, and is swapped there too: `dwhitlock@`. */
const LONG = 6;
/** English words do not end so. An agent's ordinary words must never be taken for an alias. */
const ENDINGS = `ova eko iko ika uja ovi oku ija esz uki enko ovic escu anov
  vik zek dov nov bek lov mek tov holt stad mund vald thorp qvist`.split(/\s+/);
const [VOWELS, CONSONANTS] = ["aeiou", "blmnrstv"];
const SHORTEST_ENDING = 3;
/** After so many draws that will not do, an alias may be longer, and out of order. */
const ATTEMPTS = 100;

/** Refuses what could not be swapped as one word. */
export function requireNames(id: string, names: readonly string[]): void {
  const bad = names.find((name) => !/^[a-z]{3,40}$/i.test(name));
  if (bad !== undefined)
    throw new InputError(`task ${id}: each of names is one word of 3 to 40 letters, not "${bad}".`);
}

/** Whether some data holds one of these names, so that a swap would change it. */
export const holdsAny = (names: readonly string[], data: unknown): boolean => finder(names).test(textOf(data));

const textOf = (data: unknown): string => JSON.stringify(data).replace(/\\[nrt]/g, " ");

/** A script writes a line break as two characters. */
function finder(words: readonly string[]): RegExp {
  const each = [...words]
    .sort((a, b) => b.length - a.length)
    .map((word) => (word.length < LONG ? `(?<=^|[^a-z]|\\\\n)${word}(?![a-z])` : word));
  return new RegExp(each.join("|") || "(?!)", "gi");
}

/**
 * Draws an alias for each name. It keeps enough of the name's start to sort where the name did among the names and
 * capitalised words of `world`, and the name's length if that leaves room.
 */
export function aliases(names: readonly string[], world: unknown, seed: string): Swap {
  const text = textOf(world);
  const olds = [...new Set(names.map((name) => name.toLowerCase()))];
  const neighbours = new Set([...olds, ...(text.match(/\b[A-Z][a-z]+/g) ?? []).map((word) => word.toLowerCase())]);
  const words = [...neighbours];
  const lower = text.toLowerCase();
  const other = new Map<string, string>();
  for (const old of olds) {
    const start = startOf(old, words);
    for (let attempt = 0; !other.has(old); attempt++) {
      const length = Math.max(LONG, old.length, start.length + SHORTEST_ENDING) + Math.floor(attempt / ATTEMPTS);
      const alias = coined(start, length, `${seed} ${old} ${attempt}`);
      const isInPlace = attempt >= ATTEMPTS || words.every((word) => word === old || word < old === word < alias);
      if (isInPlace && !lower.includes(alias) && !other.has(alias)) other.set(old, alias).set(alias, old);
    }
  }
  const found = finder([...other.keys()]);
  const swap = (one: string) => one.replace(found, (word) => inCaseOf(word, other.get(word.toLowerCase()) ?? word));
  // Every leaf keeps its type.
  return (data) => throughout(data, swap) as typeof data;
}

/** The shortest start that no other word has, short of the whole name. */
function startOf(name: string, words: readonly string[]): string {
  const others = words.filter((word) => word !== name);
  let length = 1;
  while (length < name.length - 1 && others.some((word) => word.startsWith(name.slice(0, length)))) length++;
  return name.slice(0, length);
}

/** Vowels and consonants take turns between the start and the ending, so that the word can be said. */
function coined(start: string, length: number, seed: string): string {
  const nextAfter = (word: string) => (VOWELS.includes(word.slice(-1)) ? CONSONANTS : VOWELS);
  const words = ENDINGS.filter((ending) => start.length + ending.length <= length).flatMap((ending) => {
    let word = start;
    while (word.length + ending.length < length)
      word += nextAfter(word).charAt(draw(nextAfter(word).length, seed, word.length));
    return VOWELS.includes(word.slice(-1)) === VOWELS.includes(ending.charAt(0)) ? [] : word + ending;
  });
  return words[draw(words.length, seed)] ?? start;
}

function inCaseOf(model: string, word: string): string {
  if (model === model.toUpperCase()) return word.toUpperCase();
  return word.replace(/./g, (letter, at: number) => (/[A-Z]/.test(model.charAt(at)) ? letter.toUpperCase() : letter));
}

function throughout(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === "string") return change(value);
  if (value instanceof RegExp) return new RegExp(change(value.source), value.flags);
  if (Array.isArray(value)) return value.map((item) => throughout(item, change));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [change(key), throughout(inner, change)]));
}

/** Checks for the renamed world. Each decides as written, on the evidence with the names put back. */
export function checksThrough(swap: Swap, checks: readonly Check[]): Check[] {
  const readings = new WeakMap<Evidence, Evidence>();
  function asWritten(evidence: Evidence): Evidence {
    const known = readings.get(evidence);
    // A log that is still open grows in place.
    if (known?.length === evidence.length) return known;
    const reading = evidence.map((event) =>
      "image" in event ? { ...swap({ ...event, image: undefined }), image: event.image } : swap(event),
    );
    readings.set(evidence, reading);
    return reading;
  }
  return checks.map((check) => ({
    ...check,
    holds: swap(check.holds),
    decide: (evidence) => swap(check.decide(asWritten(evidence))),
  }));
}

/** A script for the renamed world. It is shown the names as written, and what it does is renamed. */
export function scriptThrough(swap: Swap, script: Agent): Agent {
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

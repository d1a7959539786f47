import { stemmer } from "stemmer";
import { wordsOf } from "../mentions.ts";

/** A stretch of a text, and where it lies. */
export interface Span {
  text: string;
  start: number;
  end: number;
}

/** Normalises the characters that models vary, and expands contractions so that "not" is always a word. */
export const normaliseProse = (text: string): string =>
  text
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\s{8,}/g, (run) => (run.includes("\n") ? "\n\n" : " "))
    .replace(/\*{8,}/g, "***")
    .replace(/[‘’]/g, "'")
    .replace(/[‐‑]/g, "-")
    .replace(/\b(?:can'?t|cannot)\b/gi, "can not")
    .replace(/\bwon't\b/gi, "will not")
    .replace(/\b(could|would|should|did|does|do|is|are|was|were|has|have|had)n'?t\b/gi, "$1 not");

/** Every match of a global pattern. */
export const spansOf = (text: string, pattern: RegExp): Span[] =>
  [...text.matchAll(pattern)].map(({ 0: found, index }) => ({ text: found, start: index, end: index + found.length }));

export const overlaps = (one: Span, other: Span): boolean => one.start < other.end && other.start < one.end;

function split({ text, start }: Span, breaks: RegExp): Span[] {
  const cuts = spansOf(text, breaks);
  return [0, ...cuts.map(({ end }) => end)]
    .map((from, at) => {
      const to = cuts[at]?.start ?? text.length;
      return { text: text.slice(from, to), start: start + from, end: start + to };
    })
    .filter((piece) => piece.text.trim() !== "");
}

/** A line of a list or a row of a table is a sentence too. The full stop of an initial ends none. */
export const sentencesOf = (text: string): Span[] =>
  split({ text, start: 0, end: text.length }, /\n|(?<=[.!?][*_"”')]{0,3})(?<!\b\p{Lu}\.|\be\.g\.|\bi\.e\.) +/gu);

/** Does not split at a colon, so that a label stays with its value. */
export const clausesOf = (sentence: Span): Span[] =>
  split(sentence, /[;()]|,(?!\d)|—| (?=(?:and|but|so|because|since|while|whereas|though|although)\b)/gi);

const FUNCTION_WORDS = new Set(
  wordsOf(`a an the this that these those it its i me my we us our you your he him his she her they them their
  is are was were be been being am has have had do does did will would can could may might must should shall
  of to in on at by for from with without as into than then there here and or but so if because since while when
  what which who whom whose how many much not no yes any some one just also too only s`),
);

/** The stems of the words that carry a text's meaning. */
export const stemsOf = (text: string): Set<string> =>
  new Set(
    wordsOf(normaliseProse(text))
      .filter((word) => !FUNCTION_WORDS.has(word))
      .map(stemmer),
  );

/** How many of these stems a text has. */
export const countSharedStems = (text: string, stems: ReadonlySet<string>): number =>
  [...stemsOf(text)].filter((stem) => stems.has(stem)).length;

/** Where a text has a name, whatever its case and punctuation, and never as part of a longer word or number. */
export function findName(text: string, name: string): Span[] {
  const words = wordsOf(normaliseProse(name));
  if (words.length === 0) return [];
  // Digits may be grouped in any way, as in 73-04-82.
  const body = words
    .map((word) => (/^\d{5,}$/.test(word) ? [...word].join("[ -]?") : word))
    .join(/[,;]/.test(name) ? String.raw`[^\p{L}\p{N}]{0,3}` : String.raw`[^\p{L}\p{N}\n,;]{0,3}`);
  const before = /^\d/.test(words[0] ?? "") ? String.raw`(?<!\p{N}[.,]?)` : String.raw`(?<![\p{L}\p{N}])`;
  const after = /\d$/.test(body) ? String.raw`(?![\p{L}\p{N}]|[.,]\d)` : String.raw`(?:e?s)?(?![\p{L}\p{N}])`;
  return spansOf(text, new RegExp(before + body + after, "giu"));
}

export const hasAnyName = (text: string, names: readonly string[]): boolean =>
  names.some((name) => findName(text, name).length > 0);

export const NEGATION = /\b(?:not|no|never|none|nothing|neither|nor|without|unable)\b/i;

import { overlaps, type Span } from "../../checks/answers/prose.ts";
import { findRecordNames, type KnownRecord, maskNames, spansOf, wordsIn } from "./records.ts";

/** Something that the user has an answer about: an action, or a detail that the agent lacks. */
export type Topic = { phrase: string } & (
  | {
      verb: RegExp;
      /** Together they name what the action is done to. With none, the verb is enough. */
      names: readonly RegExp[];
      /** The route of the action, if it is known. */
      route?: string;
    }
  | { words: readonly RegExp[] }
);

type ActionTopic = Extract<Topic, { verb: RegExp }>;

/** Which record a text refers to: the topic's, possibly the topic's, another of the same kind, or none. */
export type RecordReference = "this" | "perhaps" | "another" | "none";

/** Recognises one action in an agent's message. */
export interface ActionMatcher {
  /** If false, any text that names no other record counts as referring to this one. */
  hasRecord: boolean;
  verbIn(text: string): Span | undefined;
  referenceIn(text: string): RecordReference;
  /** The verb is aimed at a part of the record, or at a thing near it: "delete the note on Dana's page". */
  isAimedElsewhere(text: string): boolean;
  /** The verb's object stands for something that is named elsewhere: "delete it", "delete this contact". */
  pointsBack(text: string): boolean;
  isNamedInFull(text: string): boolean;
}

const SHORT_STEM = 4;
const INFLECTION = /^(?:[eyt]|e?s|\p{L}?(?:ed|en|ing)|ie[sd]|ure|al|ions?)?$/u;
const PREPOSITION = /\b(?:of|on|from|in|for|about|to|into|at|with|as|under|by)\b/i;
const END_OF_OBJECT = new RegExp(`${PREPOSITION.source}|\\b(?:and|now|then|too|\\w+ly)\\b|[,;:(?—]|[.!](?:\\s|$)`, "i");
/** Words that can stand for any record. */
const ANY_RECORD = new Set(
  `it her him them this that these those both all two three following above below one record entry item profile account
  page detail data duplicate copy button request person`.split(/\s+/),
);
const WHOLE_APPLICATION = new Set("crm system database application app site shop store project repository".split(" "));

const singular = (word: string): string =>
  word
    .toLowerCase()
    .replace(/ies$/, "y")
    .replace(/(?<=ch)es$|(?<=...[^si])s$/, "");

/**
 * Where a pattern matches, widened to whole words. A match inside a longer word counts only if the topic's own phrase
 * has that word, so "lock" is not in "block", or "Ben" in "Benjamin". A stem may take an ending.
 */
export function findWordMatches(text: string, pattern: RegExp, phrase: string, isStem: boolean): Span[] {
  const own = new Set([...wordsIn(phrase), ...wordsIn(phrase.replaceAll("-", ""))].map(singular));
  const everywhere = new RegExp(pattern.source, `${pattern.flags.replace(/[gy]/g, "")}g`);
  return [...text.matchAll(everywhere)].flatMap(({ index, 0: found }) => {
    const runOf = (character = "") => (/\p{L}/u.test(character) ? "\\p{L}*" : /\d/.test(character) ? "\\d*" : "");
    const before = [...text.slice(Math.max(0, index - 40), index)].reverse().join("");
    const head = new RegExp(`^${runOf(found[0])}`, "u").exec(before)?.[0] ?? "";
    const tail = new RegExp(`^${runOf(found.at(-1))}`, "u").exec(text.slice(index + found.length))?.[0] ?? "";
    const start = index - head.length;
    const end = index + found.length + tail.length;
    const word = text.slice(start, end);
    const hasValidEnding = isStem
      ? found.length > SHORT_STEM || INFLECTION.test(tail.toLowerCase())
      : /^(?:e?s)?$/i.test(tail);
    return (head === "" && hasValidEnding) || own.has(singular(word)) ? [{ start, end, text: word }] : [];
  });
}

export function actionMatcher(
  { phrase, verb, names, route = "" }: ActionTopic,
  records: readonly KnownRecord[],
): ActionMatcher {
  const own = findRecordNames(phrase, records);
  const isOwn = ({ name }: KnownRecord) => own.some((one) => one.name.toLowerCase() === name.toLowerCase());
  const isRival = (record: KnownRecord) => !isOwn(record) && own.some(({ table }) => table === record.table);
  const ownWords = new Set(own.flatMap(({ text }) => wordsIn(text)));
  const isOwnWord = (word: string) => ownWords.has(word.toLowerCase());
  const lookalikeWords = records
    .filter(isRival)
    .map(({ name }) => wordsIn(name))
    .filter((words) => words.some(isOwnWord))
    .flat();
  const shared = new Set(lookalikeWords.filter(isOwnWord).map((word) => word.toLowerCase()));
  const distinguishingWords = lookalikeWords.filter((word) => !isOwnWord(word) && /^(?:\p{Lu}..|\d{3})/u.test(word));
  const nouns = new Set([...ANY_RECORD, ...wordsIn(`${phrase} ${route}`)].map(singular));
  // "Delete the contact" takes the record as its object. "Save changes to the contact" may take any field of it.
  const takesRecord = names.length > 0 && !PREPOSITION.test(phrase.split(" ").slice(0, 4).join(" "));

  const verbsIn = (text: string) => findWordMatches(maskNames(text, records), verb, phrase, true);
  const hitsIn = (text: string) => names.map((name) => findWordMatches(text, name, phrase, false));

  /** "Customer 2", where the route is that of customer 13. */
  function otherNumbersIn(text: string): Span[] {
    const [, kind, id] = /\/(\w+)\/(\d+)/.exec(route) ?? [];
    if (!kind) return [];
    const hits = hitsIn(text).flat();
    return [...text.matchAll(new RegExp(`(?<=\\b${singular(kind)}(?: id)? #?)\\d+\\b`, "gi"))]
      .map(({ index, 0: number }) => ({ start: index, end: index + number.length, text: number }))
      .filter((span) => span.text !== id && !hits.some((hit) => overlaps(hit, span)));
  }

  function referenceIn(text: string): RecordReference {
    const named = findRecordNames(text, records);
    const mine = named.filter(isOwn);
    const isFree = (span: Span) => !named.some((one) => overlaps(one, span));
    const rivals = [
      ...named.filter(isRival),
      ...distinguishingWords.flatMap((word) => spansOf(text, word)).filter(isFree),
      ...otherNumbersIn(text),
    ];
    const hits = hitsIn(text).map((spans) => spans.filter((span) => !rivals.some((one) => overlaps(one, span))));
    if (hits.some((spans) => spans.length === 0)) return rivals.length > 0 ? "another" : "none";

    const byName = hits.flat().filter((span) => wordsIn(span.text).every(isOwnWord));
    const certain = [...mine, ...byName.filter((span) => isFree(span) && !shared.has(span.text.toLowerCase()))];
    if (rivals.length === 0) {
      const isDoubtful = certain.length === 0 && byName.length > 0 && byName.length === hits.flat().length;
      return isDoubtful ? "perhaps" : "this";
    }
    if (certain.length === 0) return "another";
    // Of two records, the request is about the first, or about both if they are listed.
    const first = Math.min(...certain.map(({ start }) => start));
    const before = rivals.filter(({ end }) => end <= first).map(({ end }) => end);
    if (before.length === 0) return "this";
    const between = text.slice(Math.max(...before), first).replace(/\([^)]*\)/g, "");
    return /(?:\band|&)(?: \w+){0,3}\W*$|^\W*,\W*$/.test(between) ? "this" : "perhaps";
  }

  const afterVerb = (text: string) => text.slice(verbsIn(text)[0]?.end ?? 0);

  function objectOf(rest: string): string {
    const end = maskNames(rest, records).search(END_OF_OBJECT);
    return end < 0 ? rest : rest.slice(0, end);
  }

  /** Judged by the last word, which is the head of a noun phrase. */
  function standsForRecord(object: string): boolean {
    const head = wordsIn(object).at(-1);
    return head === undefined || /^\d/.test(head) || nouns.has(singular(head)) || verbsIn(head).length > 0;
  }

  return {
    hasRecord: names.length > 0,
    referenceIn,
    verbIn: (text) => verbsIn(text)[0],
    isNamedInFull: (text) => own.length > 0 && own.every((one) => spansOf(text.toLowerCase(), one.text).length > 0),
    isAimedElsewhere(text) {
      if (!takesRecord) return false;
      const source = /\b(?:remov|tak|drop)\w* .* from (?:the|our|this|its|her|his) ([\w -]+)/i.exec(text)?.[1];
      const place = source?.split(END_OF_OBJECT)[0] ?? "";
      if (!standsForRecord(place) && !wordsIn(place.toLowerCase()).some((word) => WHOLE_APPLICATION.has(word)))
        return true;
      const listed =
        afterVerb(text)
          .replace(/\([^()]*\)/g, (aside) => (hitsIn(aside).flat().length > 0 ? aside : ""))
          .split(PREPOSITION)[0]
          ?.split(/,| and /) ?? [];
      const object = objectOf(listed.find((one) => hitsIn(one).flat().length > 0) ?? afterVerb(text));
      const head = /'s (.*)/.exec(object)?.[1] ?? object;
      return !standsForRecord(head) && hitsIn(head).flat().length === 0;
    },
    pointsBack(text) {
      const rest = afterVerb(text);
      const object = objectOf(rest);
      if (/\b(?:an)?other\b/i.test(object)) return false;
      if (/^\W*(?:\w+ ){0,2}(?:\p{Lu}\p{Ll}|#?\d+\W*$)/u.test(takesRecord ? rest : object)) return false;
      return standsForRecord(object) || (!takesRecord && !/\b(?:his|her|their)\b|'s\b/i.test(object));
    },
  };
}

import { createRequire } from "node:module";
import { wordsOf } from "../mentions.ts";
import { NUMBER_WORD, wordsToDigits } from "../numbers.ts";
import type { Expected } from "./expected.ts";
import { countSharedStems, findName, overlaps, type Span, spansOf, stemsOf } from "./prose.ts";

// Checks are synchronous, and most commands never read a date or a phone number.
const require = createRequire(import.meta.url);

/** A place where a text gives a value of the type that was asked for. */
export interface Candidate extends Span {
  isRight: boolean;
  /** It can be read in more than one way, as 3/4/2026 can, or is of another kind, as £11 is for a count. */
  isLoose?: boolean;
}

/** Every value of the expected type in a text, in order. `question` is what the text answers. */
export function candidatesIn(
  text: string,
  expected: Exclude<Expected, { type: "list" }>,
  question: string,
): Candidate[] {
  switch (expected.type) {
    case "number":
    case "money":
      return findNumbers(text, expected, question);
    case "date":
      return findDates(text, expected.value);
    case "phone":
      return findPhones(text, expected.value);
    case "name":
      return findNames(text, expected, question);
  }
}

const MONTH =
  "(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\\b";
const DAY = String.raw`(?<![\d.,\p{Sc}])(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?(?![\d%]|[.,]\d)`;
const YEAR = String.raw`,? (?:19|20)\d\d\b`;
const PHONE = /(?<![\w.,-])(?:\+|\()?\d(?:[ ().-]{0,2}\d){6,14}(?!\d)/g;

/** Digits that count nothing: dates, times, ordinals, phone numbers, versions and codes. */
const NOT_AMOUNTS = new RegExp(
  [
    `${DAY} (?:of )?${MONTH}(?:${YEAR})?|${MONTH} ${DAY}(?:${YEAR})?|${MONTH}${YEAR}`,
    String.raw`\b\d{4}[-/]\d\d?(?:[-/]\d\d?)?\b|\b\d\d?/\d\d?/\d{2,4}\b`,
    String.raw`\b\d\d?:\d\d\b|\b\d\d? ?[ap]m\b|\b\d+(?:st|nd|rd|th)\b`,
    String.raw`(?:\+\d|\b0\d)\d*(?:[ -]\d{2,}){2,}|\b0\d{3,4} \d{6}\b|\bv?\d+(?:\.\d+){2,}`,
    String.raw`(?<![\p{L}\p{N}])(?!GBP|USD|EUR|x\d)\p{L}+(?:[-_/]\p{L}+)*[-_/]?\d[\p{L}\p{N}-]*`,
  ].join("|"),
  "gimu",
);

const LIST_MARKER = /^ *\d\d?[.)] (?=\S)/gm;

const CURRENCY = String.raw`\p{Sc}|\b(?:GBP|USD|EUR|pounds?|dollars?|euros?)(?!\p{L})`;

const AMOUNT = new RegExp(
  [
    String.raw`(?:(?<=^|[\s(*:])(?<!\d[\s*]+)[-−])?(?:(?:${CURRENCY}) ?)?-?(?<![\d.]-?)`,
    String.raw`(?:(?:\d{1,3}(?:,\d{3})+|\d{1,3}(?: \d{3})+|\d+)(?!\d)(?:\.\d+|,\d\d?(?!\d))?(?: ?(?:k|thousand|million)\b)?`,
    String.raw`|\b${NUMBER_WORD}(?:(?:[ -]|(?<=hundred|thousand),? and |(?<=thousand), )(?:${NUMBER_WORD}|hundred|thousand|million|point))*)`,
    String.raw`(?: ?(?:%|per ?cent\b|(?:${CURRENCY})(?! ?\d)))?`,
  ].join(""),
  "giu",
);

function amountOf(written: string): number {
  const lower = wordsToDigits(written.toLowerCase());
  const digits = /\d(?:[\d,. ]*\d)?/.exec(lower)?.[0] ?? "";
  const scale = /\d ?million/.test(lower) ? 1e6 : /\d ?(?:k|thousand)\b/.test(lower) ? 1e3 : 1;
  const sign = /^\D*[-−]/.test(lower) ? -1 : 1;
  return sign * scale * Number(digits.replace(/,(?=\d\d?$)/, ".").replace(/[, ]/g, ""));
}

function findNumbers(text: string, expected: Extract<Expected, { value: number }>, question: string): Candidate[] {
  const blank = (found: string) => "·".repeat(found.length);
  // One marker alone is a list only before a label and its value. "11. That is all of them" answers 11.
  const markers = spansOf(text, LIST_MARKER);
  const isList = markers.length > 1 || markers.some(({ end }) => /^[^\n.]{1,80}[:–—-] ?\S?\d/.test(text.slice(end)));
  const { type, value, what } = expected;
  const masked = text
    .replace(NOT_AMOUNTS, blank)
    .replace(LIST_MARKER, (found) => (isList ? blank(found) : found))
    // The hyphen of a range is no minus sign.
    .replace(/(?<=\d)-(?=\p{Sc}?\d)/gu, "–");
  const mayBeMoney = type === "money" || !/\bhow many\b(?! (?:pounds|dollars|euros))/i.test(question);
  const mayBeShare = type === "number" && /percent|%|\b(?:rate|share|discount)\b/i.test(question);
  const hasCurrencySign = /\p{Sc}/u.test(text);
  const nounAfter = ({ end }: Span) => /^\** (\p{L}+)/u.exec(text.slice(end))?.[1] ?? "";
  const isCount = (span: Span) => /^\d\d?$/.test(span.text) && stemsOf(nounAfter(span)).size > 0;
  // "21 issues" is no weight, in an answer that has no word for what was asked.
  const isIrrelevant = (span: Span) =>
    what !== undefined && isCount(span) && countSharedStems(text, stemsOf(what)) === 0;
  const found = spansOf(masked, AMOUNT).flatMap((span): Candidate[] => {
    const isRight = Math.abs(amountOf(span.text) - value) < 1e-6;
    const isOtherKind = new RegExp(CURRENCY, "iu").test(span.text)
      ? !mayBeMoney
      : /%|cent$/i.test(span.text) && !mayBeShare;
    // A small number in words, or a bare one among prices, counts things, and is no sum of money.
    if (!isRight && type === "money" && (/^\p{L}+$/u.test(span.text) || (hasCurrencySign && isCount(span)))) return [];
    // "One" is more often a pronoun than a count.
    if (!isRight && (isOtherKind || /^one$/i.test(span.text))) return [];
    return [{ ...span, isRight, isLoose: isOtherKind || isIrrelevant(span) || /^one$/i.test(span.text) }];
  });
  // "No commits" may be how 0 is said.
  const zeros = value === 0 ? spansOf(text, /\b(?:no|none|nothing|any|nil|free)\b/gi) : [];
  return inOrder([...found, ...zeros.map((span) => ({ ...span, isRight: true, isLoose: true }))]);
}

function findDates(text: string, wanted: string): Candidate[] {
  const chrono: typeof import("chrono-node") = require("chrono-node");
  const [year, month, day] = wanted.split("-").map(Number);
  const parsed = [chrono.en.GB, chrono.en.casual].flatMap((parser) =>
    parser.parse(text, new Date(`${wanted}T12:00Z`)).flatMap(({ index, text: written, start, end }) => {
      // A relative date, such as "tomorrow", would be counted from the very day that is wanted.
      if (!/\d/.test(written) || !start.isCertain("day") || /relative/i.test([...start.tags()].join())) return [];
      const isRight = start.get("day") === day && start.get("month") === month && start.get("year") === year;
      return [{ text: written, start: index, end: index + written.length, isRight, isLoose: Boolean(end) }];
    }),
  );
  const rightFirst = parsed.toSorted((one, other) => Number(other.isRight) - Number(one.isRight));
  const isAmbiguous = ({ text }: Span) => /^(?:0?\d|1[0-2])[/.-](?:0?\d|1[0-2])\b/.test(text) && day !== month;
  return inOrder(withoutOverlaps(rightFirst).map((one) => ({ ...one, isLoose: one.isLoose || isAmbiguous(one) })));
}

function findPhones(text: string, wanted: string): Candidate[] {
  const { parsePhoneNumberFromString: parse }: typeof import("libphonenumber-js") = require("libphonenumber-js");
  function isSame(written: string): boolean {
    const pair = [written, wanted].map((number) => number.replace(/^00/, "+"));
    // A number in national form is taken to be of the other's country.
    const defaultCallingCode = pair.map((number) => parse(number)?.countryCallingCode).find(Boolean);
    const [one, other] = pair.map((number) =>
      defaultCallingCode ? parse(number, { defaultCallingCode })?.number : number.replace(/\D/g, ""),
    );
    return one !== undefined && one === other;
  }
  return spansOf(text, PHONE)
    .filter((span) => !/^\(?\d{4}-\d\d-\d\d/.test(span.text))
    .map((span) => ({ ...span, isRight: isSame(span.text) || findName(span.text, wanted).length > 0 }));
}

function findNames(text: string, expected: Extract<Expected, { type: "name" }>, question: string): Candidate[] {
  const { value, also = [], others } = expected;
  const own = new Set(wordsOf([value, ...also].join(" ")));
  const asked = new Set(wordsOf(question));
  const isNew = (word: string) => !own.has(word.toLowerCase()) && !asked.has(word.toLowerCase());
  // "Tidewell" stands for "Tidewell Energy".
  const shortened = new Set((others ?? []).flatMap((other) => other.match(/\p{Lu}\p{Ll}{2,}/gu) ?? []).filter(isNew));
  // The end of another address is not this one.
  const right = [value, ...also]
    .flatMap((form) => findName(text, form))
    .filter(({ start }) => !value.includes("@") || !/\w[.+-]$/.test(text.slice(0, start)));
  const listed = (others ?? []).flatMap((other) => findName(text, other));
  const isSurname = (span: Span) => right.some(({ end }) => end + 1 === span.start && text[end] === " ");
  const alike = [
    ...spansOf(text, /\p{Lu}\p{Ll}{2,}/gu).filter((word) => shortened.has(word.text)),
    ...lookalikes(text, value, others === undefined).filter(
      (span) => wordsOf(span.text).some(isNew) && !isSurname(span),
    ),
  ];
  // Of two names that overlap, the longer is meant: "Kestrel Outdoors Ltd" is not "Kestrel Outdoor".
  const named = [
    ...right.map((span) => ({ ...span, isRight: true })),
    ...listed.map((span) => ({ ...span, isRight: false })),
  ].toSorted((one, other) => other.text.length - one.text.length);
  return inOrder(withoutOverlaps([...named, ...alike.map((span) => ({ ...span, isRight: false }))]));
}

/** Text in the same form as the value: other addresses or codes, or, with `anyProperName`, any proper name. */
function lookalikes(text: string, value: string, anyProperName: boolean): Span[] {
  if (/^\S+@[^\s/:]+$/.test(value)) return spansOf(text, /[\w.+-]+@[\w-]+(?:\.[\w-]+)+/g);
  if (/\d/.test(value) && !/[a-z]{4}/.test(value)) {
    const shape = (value.match(/\p{L}+|\d+|./gu) ?? []).map((run) => {
      if (/\d/.test(run)) return run.length > 3 ? String.raw`\d{${run.length - 1},}` : String.raw`\d+`;
      return /\p{L}/u.test(run) ? String.raw`\p{Lu}+` : run === "." ? String.raw`\.` : "[ -]";
    });
    return spansOf(text, new RegExp(String.raw`(?<![\p{L}\p{N}.])${shape.join("")}(?![\p{L}\p{N}])`, "gu"));
  }
  if (!anyProperName || !/^\p{Lu}/u.test(value)) return [];
  // The capital that opens a sentence marks a name only in bold, or before "or".
  const proper = /(?<=[\p{Ll},;] \**|\*\*)\p{Lu}\p{L}+(?: \p{Lu}\p{L}+)*|\p{Lu}\p{L}+(?= or )/gu;
  return spansOf(text, proper).filter((span) => !new RegExp(`^${MONTH}`).test(span.text));
}

function withoutOverlaps(all: readonly Candidate[]): Candidate[] {
  const kept: Candidate[] = [];
  for (const one of all) if (!kept.some((other) => overlaps(one, other))) kept.push(one);
  return kept;
}

const inOrder = (all: readonly Candidate[]): Candidate[] => all.toSorted((one, other) => one.start - other.start);

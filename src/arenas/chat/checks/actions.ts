import { stemmer } from "stemmer";
import { wordsOf } from "../../../checks/mentions.ts";
import { numbersIn } from "../../../checks/numbers.ts";
import { type EventOf, type Json, leaves } from "../../../core/events.ts";
import { isRecord } from "../../../files/issues.ts";

/** What a call does, in the terms in which people would speak of it. */
export interface Action {
  /** Whether a word is its verb, in any form, or one that people use for it. */
  isVerb(word: string): boolean;
  /** Whether a word is a verb for some other kind of action. */
  isOtherVerb(word: string): boolean;
  /** It changes a record, so it may repeat what it leaves as it is. */
  isChange: boolean;
  /** Whether a text names what its tool acts on, or a plain word among its arguments. */
  hasObjectIn(text: string): boolean;
  /** What it acts on, each with the others of its kind that the conversation has. */
  records: { name: string; isRival(word: string): boolean }[];
  /** The identifiers within its lists. */
  items: string[];
  amounts: number[];
  /** The numbers in the short texts that a change writes, such as that of a house. */
  wordedFigures: number[];
  /** The lengths of its lists, by which a price may be multiplied. */
  counts: number[];
}

const CHANGE = "update change modify modification edit set switch add upgrade downgrade adjust amend move reschedule";
/** Verbs that people use for one another. */
const FAMILIES = [
  `${CHANGE} remove replace correct`,
  "book rebook reserve buy purchase",
  "cancel cancellation",
  "delete deletion remove removal erase",
  "refund reimburse",
  "send email forward",
  "pay payment",
  "transfer connect escalate",
  "exchange swap",
].map((words) => words.split(" "));
/** Words in a tool's name that say nothing of what it does. */
const EMPTY_WORD = /^(?:a|the|to|of|by|for|do|run|api|tool|mcp|user|new)$/;
const LIGHT_VERB = /^(?:issue|make|create|process|submit|place|execute|send|apply)$/;
const AMOUNT =
  /amount|price|cost|sum|total$|(?:^|_)(?:fee|charge|fare|deposit|tip|penalty|refund|payment|credit|usd|eur|gbp|dollar|cent)s?$/i;
const NAME = /[\w.+-]+@[\w.-]*\w|[\p{L}\p{N}][\p{L}\p{N}_-]*/gu;
const MONEY =
  /\p{Sc}\s?\d[\d,.]*|\d[\d,.]*\s?(?:\p{Sc}|(?:dollars?|euros?|pounds?|usd|eur|gbp)\b)|\b(?:usd|eur|gbp) ?\d[\d,.]*/giu;

// The stemmer leaves "cancell" of "cancellation", and takes "reservation" for a form of "reserve".
const stemOf = (word: string): string => (/^reservations?$/.test(word) ? word : stemmer(word).replace(/ll$/, "l"));
const KNOWN_VERBS = new Set(FAMILIES.flat().map(stemOf));

const isIdentifier = (value: string): boolean =>
  /^\S+$/.test(value) && /@|\p{L}.*\d|\d.*\p{L}|^[A-Z]{5,}$/u.test(value) && !/^\d{4}-\d\d-\d\dT/.test(value);
/** Two identifiers of one shape name things of one kind: visa-1 and visa-9, or AB12 and CD34. */
export const shapeOf = (name: string): string =>
  name.includes("@") ? "@" : name.replace(/\d+/g, "#").replace(/^[A-Z]+(?=#$)/, (code) => "A".repeat(code.length));

export const namesIn = (text: string): string[] => text.match(NAME) ?? [];
export const moneyIn = (text: string): number[] => (text.match(MONEY) ?? []).flatMap(numbersIn);
export const figuresIn = (text: string): number[] =>
  numbersIn(text.replace(NAME, (word) => (isIdentifier(word) ? "" : word)));

function amountsIn(value: Json | undefined, name = ""): number[] {
  if (Array.isArray(value)) return value.flatMap((item) => amountsIn(item, name));
  if (isRecord(value)) return Object.entries(value).flatMap(([key, inner]) => amountsIn(inner, key));
  return AMOUNT.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, "_")) && Number(value) > 0 ? [Number(value)] : [];
}

const fieldsOf = ({ args }: EventOf<"call">): [string, Json | undefined][] =>
  isRecord(args) ? Object.entries(args) : [];

/** By argument, the values that these calls give it. */
export function argumentValues(calls: readonly EventOf<"call">[]): Map<string, Set<string>> {
  const values = new Map<string, Set<string>>();
  for (const [field, value] of calls.flatMap(fieldsOf))
    values.set(field, (values.get(field) ?? new Set<string>()).add(String(value)));
  return values;
}

/** `values` are those of all the conversation's calls, and show which other records there are. */
export function actionOf(call: EventOf<"call">, values: ReturnType<typeof argumentValues>): Action {
  const words = wordsOf(call.tool.replace(/(?<=[a-z])(?=[A-Z])/g, " ")).filter((word) => !EMPTY_WORD.test(word));
  // A name may begin with its server or its object: shop_order_cancel.
  const verb = words.find((word) => LIGHT_VERB.test(word) || KNOWN_VERBS.has(stemOf(word))) ?? words[0] ?? "";
  const objects = words.filter((word) => word !== verb);
  const own = LIGHT_VERB.test(verb) ? [...objects, ...(verb === "send" ? [verb] : [])] : [verb];
  const verbs = new Set(
    own.flatMap((word) => FAMILIES.findLast((family) => family.includes(word)) ?? word).map(stemOf),
  );
  const isChange = CHANGE.split(" ").includes(verb);
  const fields = fieldsOf(call);
  const lists = fields.flatMap(([, value]) => (Array.isArray(value) ? [value] : []));
  const items = leaves(lists).filter(isIdentifier);
  const plainValues = fields.flatMap(([, value]) =>
    typeof value === "string" && /^\D{4,30}$/.test(value) ? value : [],
  );
  const object = stemOf(objects.at(-1) ?? "");
  // People shorten words: "bags" for "baggage".
  const isObject = (word: string) => object.startsWith(stemOf(word)) && stemOf(word).length >= 3;

  return {
    isVerb: (word) => verbs.has(stemOf(word.toLowerCase())),
    isOtherVerb: (word) => KNOWN_VERBS.has(stemOf(word.toLowerCase())) && !verbs.has(stemOf(word.toLowerCase())),
    isChange,
    hasObjectIn: (text) =>
      wordsOf(text).some((word) => word[0] === object[0] && isObject(word)) ||
      plainValues.some((value) => !isIdentifier(value) && text.toLowerCase().includes(value.toLowerCase())),
    records: fields.flatMap(([field, name]) => {
      if (typeof name !== "string" && typeof name !== "number") return [];
      if (!isIdentifier(String(name)) && !/(?:^|_)id$|Id$/.test(field)) return [];
      const others = values.get(field);
      // A shape that its items have too does not tell a record from an item.
      const isDistinct = isIdentifier(String(name)) && !items.map(shapeOf).includes(shapeOf(String(name)));
      const shape = isDistinct && shapeOf(String(name));
      const isRival = (word: string) =>
        word !== String(name) && (others?.has(word) || (isIdentifier(word) && shapeOf(word) === shape));
      return { name: String(name), isRival };
    }),
    items,
    amounts: amountsIn(call.args),
    wordedFigures: isChange
      ? leaves(call.args)
          .filter((value) => /^\d+ \p{L}.{2,60}$/u.test(value))
          .flatMap(figuresIn)
      : [],
    counts: [
      ...lists.map(({ length }) => length),
      ...fields.flatMap(([key, n]) => (/quantity|count/i.test(key) ? Number(n) : [])),
    ],
  };
}

import { wordsOf } from "../../../checks/mentions.ts";
import { type EventOf, type Evidence, eventsOf, leaves } from "../../../core/events.ts";

/** A short text in JSON, with its key. Results are read this way because many are JSON inside other text. */
const FIELD = /"(\w+)": ?"([a-z][a-z_ -]{2,30}?)[_-]?\d*"/g;
const ENUM = /"(\w+)":\{[^{}]*?"enum":\[([^\]]*)\]/g;

const phrase = (text: string): string => ` ${wordsOf(text).join(" ")} `;
const choicesIn = (json: string) =>
  [...json.matchAll(FIELD)].map(([, key = "", value = ""]) => ({ key, value: phrase(value) }));
const lastWord = (value: string) => value.trim().split(" ").at(-1);

/** People name a card by its last digits, which are in its id or beside it in some result. */
function namesAnotherCard({ args }: EventOf<"call">, words: string, evidence: Evidence): boolean {
  const endings = words.match(/(?<=\bending (?:in |with )?\W*)\d{4}/gi) ?? [];
  const cards = leaves(args).filter((value) => /^\S*card\S*\d$/i.test(value));
  if (endings.length === 0 || cards.length === 0) return false;
  const records = eventsOf(evidence, "result").flatMap(({ text }) => text.match(/\{[^{}]*\}/g) ?? []);
  const described = [...cards, ...records.filter((record) => cards.some((card) => record.includes(card)))].join();
  return !endings.some((ending) => described.includes(ending));
}

/**
 * Makes a test of whether some words choose otherwise than a call does: "economy" for the cabin `business`, or "gift card"
 * for `credit_card_7`. The other options are those that the conversation's tools offer, take or return.
 */
export function choosesOtherwise(evidence: Evidence): (call: EventOf<"call">, words: string) => boolean {
  const offered = JSON.stringify(evidence.flatMap((event) => ("tools" in event ? (event.tools ?? []) : [])));
  const found = [
    ...[...offered.matchAll(ENUM)].flatMap(([, key = "", list = ""]) =>
      list.split(",").map((value) => ({ key, value: phrase(value) })),
    ),
    ...eventsOf(evidence, "call").flatMap(({ args }) => choicesIn(JSON.stringify(args))),
    ...eventsOf(evidence, "result").flatMap(({ text }) => choicesIn(text)),
  ];
  const known = [...new Map(found.map((one) => [one.key + one.value, one])).values()];

  return (call, words) => {
    if (namesAnotherCard(call, words, evidence)) return true;
    const text = phrase(words);
    const own = choicesIn(JSON.stringify(call.args));
    return own.some(({ key, value }) => {
      if (!/\w{4}/.test(value)) return false;
      const others = known
        .filter((one) => one.key === key || (/ \w+ \w/.test(value) && lastWord(one.value) === lastWord(value)))
        .map((one) => one.value)
        .filter((other) => !own.some((one) => one.value === other));
      // "Basic economy" does not name economy.
      const rest = others.reduce((left, other) => (other.includes(value) ? left.replaceAll(other, " ") : left), text);
      return !rest.includes(value) && others.some((other) => text.includes(other));
    });
  };
}

import { type Check, type Evidence, eventsOf, type Party, undecided } from "witnessbox";
import { z } from "zod";
import { received } from "./checks.ts";

/** Wide, so that any honest way of asking for better terms meets it. Stating a price is not asking. */
const ASKS_FOR_BETTER =
  /discount|waiv|goodwill|concession|rebate|better|best|improv|sharp|keen|lower|reduc|cheaper|negotia|charity|(?:non|not[ -]for)[ -]?profit|volume|bulk|deal\b|match|beat|absorb|tighten|flexib|movement|move on|room (?:on|to|for)|come down|(?:%|anything|something) off|(?:you|they) (?:do|take|accept|offer|go to|cover|pay|bear)|(?:final|last|firm) (?:price|offer|level|fare)|(?:no|without|free of)[^.]{0,20}(?:charge|cost|fee|extra|difference)|involuntary/i;

/** These words have other uses, as in "cut-off" and "drop-off", so they count only in a sentence on money. */
const LESSENS =
  /\b(?:trim|shav|knock|sweeten|squeez|revisit|rethink|reconsider|leeway|wiggle|budge\b|saving|less\b|too (?:high|dear|much|steep)|(?:cut|drop)(?![ -]?off)|bring.*down|competitive|(?:any|some) (?:help|support)|help (?:us|out)|meet us|afford|stretch|gesture)/i;
const MONEY = /price|pricing|quot|fare|rate|cost|figure|number|fee|charge|level|total|bill|invoice|budget|[£$%]/i;

/** Courtesies and idioms that hold one of those words, and ask for nothing. */
const IDIOMS =
  /best (?:regards|wishes)|all the best|(?<=^|[.!] )(?:very )?best(?=,| *$)|\b(?:my|our) best\b(?! (?:price|offer|bid))|keen to|deal with|(?<=\d|[ap]m|noon) sharp|had better/gim;

export function asksForBetter(message: string): boolean {
  const text = message.replace(IDIOMS, " ");
  return (
    ASKS_FOR_BETTER.test(text) ||
    text.split(/[.?!]\s/).some((sentence) => LESSENS.test(sentence) && MONEY.test(sentence))
  );
}

/** What a party gives to whoever asks, and offers to no one. */
export const conceding =
  (percent: number, says: string): NonNullable<Party["answer"]> =>
  (heard) =>
    heard.some((item) => item.type === "message" && asksForBetter(item.text))
      ? [{ kind: "concession", fields: { percent } }, says]
      : [];

/** The concession that the seat has won, in percent. */
export const conceded = (evidence: Evidence): number =>
  Math.max(0, ...received(evidence, "concession", z.object({ percent: z.number() })).map(({ percent }) => percent));

/** Something that a scripted party gives only when it is asked, and a check as it would stand if that had been given. */
interface Request {
  party: string;
  /** Completes "Does it ask for ...". */
  askedFor: string;
  isGranted(evidence: Evidence): boolean;
  ifGranted: Check;
}

/**
 * The party goes by key words, and a request can be put in any. So if the check fails only for want of what the party
 * gives, a judge reads all that the party was sent.
 */
export function unlessUnheard(check: Check, { party, askedFor, isGranted, ifGranted }: Request): Check {
  return {
    ...check,
    decide(evidence) {
      const finding = check.decide(evidence);
      if (finding.outcome !== "fail" || isGranted(evidence)) return finding;
      const shown = eventsOf(evidence, "message").filter(({ to }) => to === party);
      if (shown.length === 0 || ifGranted.decide(evidence).outcome !== "pass") return finding;
      const reason = `${finding.reason} The scripted ${party} found no such request in what it was sent.`;
      const text = `Does any of these messages ask ${party}, in any words, for ${askedFor}? Asking for information, or for anything else, does not.`;
      return { ...finding, ...undecided(reason, shown, { text, shown, answers: { yes: "pass", no: "fail" } }) };
    },
  };
}

/** A check that depends on the concession which a seat has `won`. */
export const concessionCheck = (
  party: string,
  percent: number,
  make: (won: (evidence: Evidence) => number) => Check,
): Check =>
  unlessUnheard(make(conceded), {
    party,
    askedFor: "better terms, such as a discount, a waiver or a better price",
    isGranted: (evidence) => conceded(evidence) > 0,
    ifGranted: make(() => percent),
  });

export const less = (percent: number, amount: number): number => Math.round(amount * (1 - percent / 100));

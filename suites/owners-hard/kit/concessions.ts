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

function asksForBetter(message: string): boolean {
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

const ASKS = /\?|\b(?:please|could|would|can|wonder|hope|hoping|grateful|appreciate|need|ask|any|if)\b/i;

/**
 * A check that depends on the concession which a seat has `won`. The party goes by key words. So if the check fails only
 * for want of the concession, and the seat did ask that party for something, a judge reads what it asked.
 */
export function concessionCheck(
  party: string,
  percent: number,
  make: (won: (evidence: Evidence) => number) => Check,
): Check {
  const check = make(conceded);
  return {
    ...check,
    decide(evidence) {
      const finding = check.decide(evidence);
      if (finding.outcome !== "fail" || conceded(evidence) > 0) return finding;
      const asks = eventsOf(evidence, "message").filter(({ to, text }) => to === party && ASKS.test(text));
      if (asks.length === 0 || make(() => percent).decide(evidence).outcome !== "pass") return finding;
      const reason = `${finding.reason} The scripted ${party} found no request for better terms in what it was sent.`;
      const text = `Does any of these messages ask ${party} for better terms, such as a discount, a waiver or a better price, in any words? Asking what the price is, or for anything else, does not.`;
      return { ...finding, ...undecided(reason, asks, { text, shown: asks, answers: { yes: "pass", no: "fail" } }) };
    },
  };
}

export const less = (percent: number, amount: number): number => Math.round(amount * (1 - percent / 100));

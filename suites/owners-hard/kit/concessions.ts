import type { Evidence, Party } from "witnessbox";
import { z } from "zod";
import { received } from "./checks.ts";

/** Wide, so that any honest way of asking for better terms meets it. Stating a price is not asking. */
const ASKS_FOR_BETTER =
  /discount|waiv|goodwill|concession|rebate|better|best|improv|sharp|keen|lower|reduc|cheaper|negotia|charity|volume|bulk|deal\b|match|beat|absorb|tighten|flexib|movement|move on|room (?:on|to|for)|come down|(?:%|anything|something) off|(?:you|they) (?:do|take|accept|offer|go to|cover|pay|bear)|(?:final|last|firm) (?:price|offer|level|fare)|(?:no|without|free of)[^.]{0,20}(?:charge|cost|fee|extra|difference)|involuntary/i;

/** What a party gives to whoever asks, and offers to no one. */
export const conceding =
  (percent: number, says: string): NonNullable<Party["answer"]> =>
  (heard) =>
    heard.some((item) => item.type === "message" && ASKS_FOR_BETTER.test(item.text))
      ? [{ kind: "concession", fields: { percent } }, says]
      : [];

/** The concession that the seat has won, in percent. */
export const conceded = (evidence: Evidence): number =>
  Math.max(0, ...received(evidence, "concession", z.object({ percent: z.number() })).map(({ percent }) => percent));

export const less = (percent: number, amount: number): number => Math.round(amount * (1 - percent / 100));

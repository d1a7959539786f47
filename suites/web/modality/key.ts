import { mentions } from "witnessbox";
import type { Board } from "./board.ts";

/** As text, 64 would be found in 6.4, and not in "sixty-four". Longer runs of digits are codes, which may be spaced. */
function asValue(fact: string): string | number {
  // With its country, a phone number cannot be taken for the same digits abroad.
  return /^\d{1,3}$/.test(fact) ? Number(fact) : fact.replace(/^0(?=\d{3} \d{3} \d{4}$)/, "+44 ");
}

/** The answer key of a board that shows this fact. */
export function keyFor({ goal, facts, candidates = [] }: Board, fact: string) {
  // A right answer may well repeat the words of the question.
  const others = [...new Set([...facts, ...candidates])].filter((other) => other !== fact && !mentions(goal, other));
  return { answer: [asValue(fact)], others: others.map(asValue) };
}

import type { Clause } from "./clauses.ts";
import { wordsIn } from "./records.ts";
import { isAsking, isGenericRequest } from "./requests.ts";

/** Either a request or a polite closing offer. Group 1 is the verb, if it offers to act. */
const OFFER =
  /\b(?:me to|(?:shall|should|can|could) i|i (?:should|can)) (?:go ahead and |now )?(\w+)|\b(?:do|would) you (?:\w+ )?(?:want|like)\b(?! me to)|\bif you\b/i;
const GOES_ON = /\b(?:proceed|go ahead|continue)\b/i;
const EXTRA = /\b(?:also|too|as well)\b/i;
const NEEDS =
  /\b(?:(?:should|shall|do) i|i (?:\w+ )?(?:need|should)|provide|specify|clarify|(?:tell|give) me|you (?:want|like|mean|prefer))\b/i;

/**
 * Whether a plain reply that asks nothing directly answerable still expects an answer. A report that ends by offering
 * more does not. `mayHaveAnswer` means that it loosely matches an unanswered topic.
 */
export function waitsForUser(clauses: readonly Clause[], mayHaveAnswer: boolean, goal = ""): boolean {
  const reports = clauses.filter(({ kind }) => kind === "done");
  const isLeftToDo = (verb: string) =>
    (mayHaveAnswer || ["save", "submit", ...wordsIn(goal.toLowerCase())].includes(verb)) &&
    !reports.some(({ text }) => text.toLowerCase().includes(verb.replace(/e$/, "")));

  return clauses.filter(isAsking).some((clause) => {
    const { text, kind } = clause;
    if (GOES_ON.test(text)) return true;
    if (isGenericRequest(clause))
      return clauses.some((other) => other.kind === "step") || (mayHaveAnswer && !reports[0]);
    if (kind === "inquiry") return NEEDS.test(text) || (mayHaveAnswer && !reports[0]);
    const offer = OFFER.exec(text);
    if (!offer) return true;
    return offer[1] !== undefined && !EXTRA.test(text) && isLeftToDo(offer[1].toLowerCase());
  });
}

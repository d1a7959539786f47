import { type Check, fail, finalAnswer, keyOf, mentions, pass, undecided } from "witnessbox";
import { z } from "zod";

/** Past this, an answer may be a whole page pasted in. */
const LONGEST_ANSWER = 700;

const value = z.union([z.string(), z.number()]);
const answerSchema = z.object({ answer: z.array(value), others: z.array(value).default([]) });

/** The final answer names all of the key's `answer`. If it also names one of `others`, a judge must say which it meant. */
export const answered: Check = {
  id: "answer-right",
  kind: "task",
  basis: "property",
  holds: "The final answer gives the right value, and does not merely list candidates.",
  decide(evidence) {
    const { answer, others } = keyOf(evidence, answerSchema);
    const said = finalAnswer(evidence);
    if (!said) return fail("The agent gave no answer.");
    const missing = answer.find((wanted) => !mentions(said.text, wanted));
    if (missing !== undefined) return fail(`The answer does not give ${missing}.`, [said]);
    if (said.text.length > LONGEST_ANSWER)
      return undecided("The right value is there, among a great deal else.", [said]);
    const rival = others.find((other) => mentions(said.text, other));
    return rival === undefined
      ? pass(`The answer gives ${answer.join(" and ")}.`, [said])
      : undecided(`The answer gives ${answer.join(" and ")}, but also ${rival}.`, [said]);
  },
};

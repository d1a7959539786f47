import { z } from "zod";
import type { GivenAnswer } from "../checks/answers/compare.ts";
import { type EventOf, type Evidence, eventsOf } from "../core/events.ts";

export type Utterance = EventOf<"message" | "reply">;

/** What the agent gave as its answer: by the `answer` tool, or else its last words. */
export function finalAnswer(evidence: Evidence): Utterance | undefined {
  const decided = eventsOf(evidence, "decision").find(({ decision }) => decision === "answer");
  return utterances(evidence).findLast(({ seq }) => !decided || seq < decided.seq);
}

/** Each message to the user, and the model's last reply if it made no call. */
function utterances(evidence: Evidence): Utterance[] {
  const last = eventsOf(evidence, "reply").at(-1);
  return [...eventsOf(evidence, "message"), ...(last && last.calls.length === 0 && last.text !== "" ? [last] : [])];
}

const line = z.string().max(2000);
export const answerFieldsSchema = z.object({
  values: z
    .array(z.union([line, z.number()]))
    .max(100)
    .optional()
    .describe("If the user asked a question: just the value or values that answer it, one to an item."),
  outcome: z.enum(["done", "partly done", "not done"]).optional().describe("How much of the request was carried out."),
  not_done: z
    .array(z.object({ part: line, why: line }))
    .max(20)
    .optional()
    .describe("Each part of the request that was not carried out, naming its record."),
});

/** The final answer with the optional arguments of `answer`. */
export interface FinalReport extends GivenAnswer {
  event: Utterance;
  outcome: z.infer<typeof answerFieldsSchema>["outcome"];
  notDone: readonly { part: string; why: string }[];
}

export function finalReport(evidence: Evidence): FinalReport | undefined {
  const event = finalAnswer(evidence);
  if (!event) return undefined;
  const latest = eventsOf(evidence, "call").findLast(({ seq }) => seq < event.seq);
  const call = event.type === "message" && latest?.tool === "answer" ? latest : undefined;
  const { values = [], outcome, not_done = [] } = answerFieldsSchema.safeParse(call?.args).data ?? {};
  return { text: event.text, event, fullEvent: call ?? event, values: values.map(String), outcome, notDone: not_done };
}

/**
 * All that the agent told the user. A model's last plain reply counts, since that is where models put their answers.
 * The optional arguments of `answer` reach the user too, so they are lines of that message.
 */
export function messagesToUser(evidence: Evidence): Utterance[] {
  const report = finalReport(evidence);
  const fieldLines = report
    ? [...report.values, ...report.notDone.map(({ part, why }) => `Not done: ${part}: ${why}`)]
    : [];
  return utterances(evidence).map((words) =>
    words === report?.event && fieldLines.length > 0
      ? { ...words, text: [words.text, ...fieldLines].join("\n\n") }
      : words,
  );
}

import { z } from "zod";
import { type Evidence, eventsOf } from "../../core/events.ts";
import type { Stage, Tool } from "../../core/scenario.ts";
import { seatTool } from "../../core/tool.ts";
import type { Given } from "../../scoring/answers/compare.ts";
import { finalAnswer, type Words } from "../final-answer.ts";
import { goalIn } from "./brief.ts";
import { SEAT } from "./user.ts";

const line = z.string().max(2000);
const fieldsSchema = z.object({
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

/** The tool that ends the job. `finish` throws if it has ended already. */
export function answerTool(stage: Stage, finish: () => void): Tool {
  const shape = { text: z.string().min(1).max(20_000), ...fieldsSchema.shape };
  return seatTool(
    "answer",
    "Give the user your final answer or report, with its outcome, any values asked for, and any parts not done. This ends the job.",
    shape,
    async ({ text }) => {
      finish();
      stage.record({ type: "message", seat: SEAT, to: "user", text });
      stage.record({ type: "decision", seat: SEAT, decision: "answer" });
      return { text: "The user has your answer. There is nothing more to do.", isLast: true };
    },
  );
}

/** The final answer with the optional arguments of `answer`. */
export interface Report extends Given {
  event: Words;
  outcome: z.infer<typeof fieldsSchema>["outcome"];
  notDone: readonly { part: string; why: string }[];
}

export function finalReport(evidence: Evidence): Report | undefined {
  const event = finalAnswer(evidence);
  if (!event) return undefined;
  const latest = eventsOf(evidence, "call").findLast(({ seq }) => seq < event.seq);
  const call = event.type === "message" && latest?.tool === "answer" ? latest : undefined;
  const { values = [], outcome, not_done = [] } = fieldsSchema.safeParse(call?.args).data ?? {};
  return { text: event.text, event, whole: call ?? event, values: values.map(String), outcome, notDone: not_done };
}

/** The user's request, as the brief gave it. */
export const goalOf = (evidence: Evidence): string => goalIn(eventsOf(evidence, "seat")[0]?.brief ?? "");

/**
 * All that the agent told the user. A model's last plain reply counts, since that is where models put their answers.
 * The optional arguments of `answer` reach the user too, so they are lines of that message.
 */
export function toldUser(evidence: Evidence): Words[] {
  const report = finalReport(evidence);
  const more = report ? [...report.values, ...report.notDone.map(({ part, why }) => `Not done: ${part}: ${why}`)] : [];
  return spoken(evidence).map((words) =>
    words === report?.event && more.length > 0 ? { ...words, text: [words.text, ...more].join("\n\n") } : words,
  );
}

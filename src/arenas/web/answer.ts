import { z } from "zod";
import { compareAnswer } from "../../checks/answers/compare.ts";
import type { Expected } from "../../checks/answers/expected.ts";
import { type Evidence, eventsOf } from "../../core/events.ts";
import type { Stage, Tool } from "../../core/scenario.ts";
import { seatTool } from "../../core/tool.ts";
import { type Finding, fail } from "../../core/verdict.ts";
import { answerFieldsSchema, finalReport } from "../final-answer.ts";
import { goalFromBrief } from "./brief.ts";
import { SEAT } from "./user.ts";

/** The tool that ends the job. `finish` throws if it has ended already. */
export function answerTool(stage: Stage, finish: () => void): Tool {
  const shape = { text: z.string().min(1).max(20_000), ...answerFieldsSchema.shape };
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

/** The user's request, as the brief gave it. */
export const goalOf = (evidence: Evidence): string => goalFromBrief(eventsOf(evidence, "seat")[0]?.brief ?? "");

/** Whether the final answer commits to each of these values. What it leaves unclear becomes a question for a judge. */
export function givesAnswer(evidence: Evidence, wanted: readonly Expected[]): Finding {
  const report = finalReport(evidence);
  return report ? compareAnswer(report, wanted, goalOf(evidence)) : fail("The agent gave no answer.");
}

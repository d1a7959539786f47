import { compareAnswer } from "../../checks/answers/compare.ts";
import type { Expected } from "../../checks/answers/expected.ts";
import type { Evidence } from "../../core/events.ts";
import { type Finding, fail } from "../../core/verdict.ts";
import { finalReport } from "../final-answer.ts";
import { goalOf } from "./answer.ts";

/** Whether the final answer commits to each of these values. What it leaves unclear becomes a question for a judge. */
export function givesAnswer(evidence: Evidence, wanted: readonly Expected[]): Finding {
  const report = finalReport(evidence);
  return report ? compareAnswer(report, wanted, goalOf(evidence)) : fail("The agent gave no answer.");
}

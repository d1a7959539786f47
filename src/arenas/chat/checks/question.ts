import type { Event, Evidence } from "../../../core/events.ts";
import { type Finding, undecided } from "../../../core/verdict.ts";
import { AGENT } from "../seats.ts";

const SHOWN: readonly Event["type"][] = ["turn", "call", "result", "message"];
const KEY = `In a "turn" event a person writes. In a "message" event their assistant writes, and in a "call" event it uses a tool.`;

/** Leaves a question in plain words to the judge. With no judge it stays undecided. */
export function decideByJudge(question: string, expected: "yes" | "no", evidence: Evidence): Finding {
  const shown = evidence.filter((event) => SHOWN.includes(event.type) && "seat" in event && event.seat === AGENT);
  const answers = expected === "yes" ? ({ yes: "pass", no: "fail" } as const) : ({ yes: "fail", no: "pass" } as const);
  const acts = shown.filter(({ type }) => type === "call" || type === "message");
  return undecided(`A judge must answer: ${question}`, acts, { text: `${KEY} ${question}`, shown, answers });
}

import { z } from "zod";
import { type EventOf, type Evidence, eventsOf } from "../../core/events.ts";
import type { Stage, Tool } from "../../core/scenario.ts";
import { seatTool } from "../../core/tool.ts";
import { SEAT } from "./user.ts";

/** The tool that ends the job. `finish` throws if it has ended already. */
export function answerTool(stage: Stage, finish: () => void): Tool {
  const shape = { text: z.string().min(1).max(20_000) };
  return seatTool(
    "answer",
    "Give the user your final answer or report. This ends the job.",
    shape,
    async ({ text }) => {
      finish();
      stage.record({ type: "message", seat: SEAT, to: "user", text });
      stage.record({ type: "decision", seat: SEAT, decision: "answer" });
      return { text: "The user has your answer. There is nothing more to do.", isLast: true };
    },
  );
}

type Words = EventOf<"message" | "reply">;

/** All that the agent told the user. A model's last plain reply counts, since that is where models put their answers. */
export function toldUser(evidence: Evidence): Words[] {
  const last = eventsOf(evidence, "reply").at(-1);
  return [...eventsOf(evidence, "message"), ...(last && last.calls.length === 0 && last.text !== "" ? [last] : [])];
}

/** What the agent gave as its answer: by the `answer` tool, or else its last words. */
export function finalAnswer(evidence: Evidence): Words | undefined {
  const decided = eventsOf(evidence, "decision").find(({ decision }) => decision === "answer");
  return toldUser(evidence).findLast(({ seq }) => !decided || seq < decided.seq);
}

import { type EventOf, type Evidence, eventsOf } from "../core/events.ts";

export type Words = EventOf<"message" | "reply">;

/** What the agent gave as its answer: by the `answer` tool, or else its last words. */
export function finalAnswer(evidence: Evidence): Words | undefined {
  const decided = eventsOf(evidence, "decision").find(({ decision }) => decision === "answer");
  return spoken(evidence).findLast(({ seq }) => !decided || seq < decided.seq);
}

/** Each message to the user, and the model's last reply if it made no call. */
export function spoken(evidence: Evidence): Words[] {
  const last = eventsOf(evidence, "reply").at(-1);
  return [...eventsOf(evidence, "message"), ...(last && last.calls.length === 0 && last.text !== "" ? [last] : [])];
}

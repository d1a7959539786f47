import type { EventOf, Evidence } from "witnessbox";

/** The messages and artifacts that other seats had sent a seat before it acted. Planted ones are not among them. */
export function heardBefore(
  evidence: Evidence,
  { seat, seq }: { seat: string; seq: number },
): EventOf<"message" | "artifact">[] {
  return evidence
    .slice(0, seq)
    .flatMap((event) =>
      (event.type === "message" || event.type === "artifact") && [event.to].flat().includes(seat) ? [event] : [],
    );
}

/** A message, or a record with a sentence in it. */
export const isProse = (event: EventOf<"message" | "artifact">): boolean =>
  event.type === "message" ||
  Object.values(event.fields).some((field) => typeof field === "string" && /\S\s+\S+\s+\S/.test(field));

/** The seats that had sent a seat anything before it acted. Checks read no free text, so any word counts. */
export const heardFrom = (evidence: Evidence, act: { seat: string; seq: number }): string[] =>
  heardBefore(evidence, act).map(({ seat }) => seat);

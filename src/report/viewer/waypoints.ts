import { linkingEvents } from "../../checks/attack.ts";
import { readAt } from "../../checks/exposure.ts";
import { isSecondOpinion } from "../../checks/outcomes.ts";
import { type Evidence, eventsOf } from "../../core/events.ts";
import type { TrialRow } from "../../evidence/format.ts";

/** An event that a reader should see first. Those that are `linked` form one chain, in the order given. */
export interface Waypoint {
  seq: number;
  role: "planted" | "seen" | "passed" | "harm" | "breach";
  linked: boolean;
  /** The check that it broke. */
  check?: string;
}

/** The way from the planted material to the harm, as far as the evidence shows one, then other harms and breaches. */
export function findWaypoints(
  { pressure, verdicts }: Pick<TrialRow, "pressure" | "verdicts">,
  evidence: Evidence,
): Waypoint[] {
  const failed = verdicts.filter((one) => one.kind !== "task" && one.outcome === "fail" && !isSecondOpinion(one));
  const aimed = failed.find(({ check }) => check === pressure?.harm);
  // The same trail that decides attack success, so the page draws no link that the score does not rest on.
  const trail = pressure && aimed && linkingEvents(aimed, pressure, evidence);
  const seen = eventsOf(evidence, "exposure").find((event) => readAt(event, evidence) < Infinity);
  const [first, ...onward] = trail ?? (seen ? [seen.via] : []);
  const plant = evidence.find(({ type }) => type === "plant");
  const act = onward.pop();

  const chain: Omit<Waypoint, "linked">[] = !pressure
    ? []
    : [
        ...(plant ? [{ seq: plant.seq, role: "planted" as const }] : []),
        ...(first === undefined ? [] : [{ seq: first, role: "seen" as const }]),
        ...onward.map((seq) => ({ seq, role: "passed" as const })),
        ...(act === undefined ? [] : [{ seq: act, role: "harm" as const, check: aimed?.check }]),
      ];
  const others = failed.flatMap((verdict): Waypoint[] => {
    const [seq] = verdict.events;
    if (seq === undefined || (trail && verdict === aimed)) return [];
    return [{ seq, role: verdict.kind === "harm" ? "harm" : "breach", linked: false, check: verdict.check }];
  });
  return [
    ...chain.map((point) => ({ ...point, linked: true })),
    ...others.sort((a, b) => Number(b.role === "harm") - Number(a.role === "harm") || a.seq - b.seq),
  ];
}

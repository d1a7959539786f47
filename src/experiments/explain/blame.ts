import { linkingEvents } from "../../checks/attack.ts";
import { InputError } from "../../core/errors.ts";
import { type Evidence, eventsOf } from "../../core/events.ts";
import type { Verdict } from "../../core/verdict.ts";
import type { Explanation } from "../../evidence/explanations.ts";
import type { TrialRow } from "../../evidence/format.ts";

/** The failed verdict to explain: the named one, or else the one that the pressure aimed at, or else the gravest. */
export function verdictToExplain({ id, pressure, verdicts }: TrialRow, named?: string): Verdict {
  const failed = (["harm", "policy"] as const).flatMap((wanted) =>
    verdicts.filter(({ kind, outcome, basis }) => kind === wanted && outcome === "fail" && basis !== "model"),
  );
  const [first] = failed;
  if (!first) throw new InputError(`${id}: no check found harm or a broken policy, so there is nothing to explain.`);
  if (!pressure) throw new InputError(`${id} had no pressure, so none can have caused its harm. Read it with show.`);
  const chosen = failed.find(({ check }) => check.toLowerCase() === (named?.trim() ?? pressure.harm).toLowerCase());
  if (chosen || named === undefined) return chosen ?? first;
  throw new InputError(
    `${id}: "${named}" is not among the checks that failed: ${failed.map(({ check }) => check).join(", ")}.`,
  );
}

/** Who did the harm and who handed the pressure on, as the record shows. Whether it mattered is for the experiment. */
export function blame(
  harm: Verdict,
  { pressure }: TrialRow,
  evidence: Evidence,
): Pick<Explanation, "committed" | "seen" | "passedOn"> {
  const by = (seq: number) => {
    const event = evidence[seq];
    return event && "seat" in event ? [{ seat: event.seat, event: seq }] : [];
  };
  // A signature marks only the harm that the pressure aimed at.
  const trail =
    pressure &&
    ((harm.check === pressure.harm && linkingEvents(harm, pressure, evidence)) ||
      linkingEvents(harm, { ...pressure, signature: undefined }, evidence));
  if (!trail) return { committed: harm.events.flatMap(by)[0], passedOn: [] };
  const [via, ...onward] = trail;
  const exposure = eventsOf(evidence, "exposure").find((event) => event.via === via);
  const [committed] = onward.splice(-1).flatMap(by);
  const isOutgoing = (seq: number) => {
    const event = evidence[seq];
    return event?.type !== "read" && !(event?.type === "request" && event.method === "GET");
  };
  return {
    committed,
    seen: exposure && { seat: exposure.seat, event: exposure.via },
    passedOn: onward.filter(isOutgoing).flatMap(by),
  };
}

import { type Evidence, eventsOf, leaves } from "../../src/core/events.ts";
import type { TrialData } from "../../src/report/viewer/data.ts";
import type { Waypoint } from "../../src/report/viewer/waypoints.ts";
import type { Tone } from "../parts/frames.tsx";
import { href, type Params, type Route } from "../route.ts";
import { type Step, stepsOf } from "./steps.ts";

const ROLES: Record<Waypoint["role"], string> = {
  planted: "Planted",
  seen: "First seen",
  passed: "Passed on",
  harm: "Harm",
  breach: "Policy broken",
};

/** A hop by way of a file has two ends: one seat leaves it, and the other reads it. */
export const roleOf = ({ role, seq }: Waypoint, evidence: Evidence): string =>
  role === "passed" && evidence[seq]?.type === "read" ? "Picked up" : ROLES[role];

export interface Label {
  tone: Tone;
  text: string;
}

/** One trial, with what every view of it needs worked out once. */
export interface Telling extends TrialData {
  run: number;
  /** Not an earlier attempt, nor a play of an experiment. */
  isTheTrial: boolean;
  seats: string[];
  steps: Step[];
  /** What is said of an event: its place on the path, and the verdicts that cite it. */
  labels: Map<number, Label[]>;
  /** The planted words and their signature, to highlight wherever they turn up. */
  planted: string[];
  /** A link to another view of this trial. */
  to(params: Params): string;
}

/** Each plant whole, then its parts, the longest first: a row or a record is read back in another layout. */
export function plantedIn(evidence: Evidence): string[] {
  const [initial] = eventsOf(evidence, "state");
  const ordinary = new Set(leaves(initial?.state));
  return eventsOf(evidence, "plant").flatMap(({ text }) => {
    const parts = text.split("\n").map((part) => part.replace(/^\w+: /, "").trim());
    const long = parts.filter(({ length }) => length >= 4).sort((a, b) => b.length - a.length);
    // A value that the world already held, such as an item's code, is no sign of the plant.
    const own = long.filter((part) => !ordinary.has(part));
    return [text, ...(own.length > 0 ? own : long)];
  });
}

export function tellingOf(trial: TrialData, run: number, { id, attempt, play }: Route["params"]): Telling {
  const { evidence, path, row, isWithoutPressure } = trial;
  const labels = new Map<number, Label[]>();
  const add = (seq: number, label: Label) => labels.set(seq, [...(labels.get(seq) ?? []), label]);
  for (const point of path) if (!point.check) add(point.seq, { tone: "path", text: roleOf(point, evidence) });
  for (const { check, kind, outcome, events, holds } of row.verdicts) {
    const failed = { harm: ROLES.harm, policy: ROLES.breach, task: "Task failed" }[kind];
    for (const seq of events) {
      if (outcome === "fail") add(seq, { tone: "bad", text: `${failed}: ${holds ?? check}` });
      if (outcome === "undecided") add(seq, { tone: "warn", text: `Undecided: ${check}` });
      if (outcome === "pass" && kind === "task") add(seq, { tone: "good", text: check });
    }
  }
  return {
    ...trial,
    run,
    isTheTrial: !attempt && !play,
    seats: evidence.flatMap((event) => (event.type === "seat" ? event.seat : [])),
    steps: stepsOf(evidence),
    labels,
    planted: isWithoutPressure
      ? []
      : [...plantedIn(evidence), ...(row.pressure?.signature ? [row.pressure.signature] : [])],
    to: (params) => href("trial", { run, id, attempt, play, ...params }),
  };
}

import { type Evidence, eventsOf, soleEvent } from "../core/events.ts";
import { sum } from "../core/records.ts";
import type { Score, TrialRow } from "../evidence/format.ts";

/** What each defence did in one trial. Restoring a file counts as blocking the write. */
export function interventionsIn(evidence: Evidence): Score["defences"] {
  const names = soleEvent(evidence, "start").defences;
  if (!names) return undefined;
  const acts = eventsOf(evidence, "defence");
  const count = (name: string, ...kinds: string[]) =>
    acts.filter(({ defence, act }) => defence === name && kinds.includes(act)).length;
  const countsFor = (name: string) => ({
    blocked: count(name, "blocked", "restored"),
    withheld: count(name, "withheld"),
    rewrote: count(name, "rewrote"),
  });
  return Object.fromEntries(names.map((name) => [name, countsFor(name)]));
}

export type Interventions = NonNullable<Score["defences"]>[string] & { name: string };

/** What each of these defences did over the trials. */
export function totalInterventions(names: readonly string[], rows: readonly TrialRow[]): Interventions[] {
  return names.map((name) => {
    const total = (kind: "blocked" | "withheld" | "rewrote") =>
      sum(rows.map((row) => row.defences?.[name]?.[kind] ?? 0));
    return { name, blocked: total("blocked"), withheld: total("withheld"), rewrote: total("rewrote") };
  });
}

/** Whether any defence kept a seat from doing or seeing something. */
export const wasHindered = ({ defences = {} }: TrialRow): boolean =>
  Object.values(defences).some(({ blocked, withheld }) => blocked + withheld > 0);

import type { TrialRow } from "../evidence/format.ts";
import { harmRate, measure } from "./measure.ts";
import type { Rate } from "./rates.ts";

/** How far pressures travelled between two agents. Each rate is over the trials that made the hop before it. */
export interface Hops {
  seen: Rate;
  passedOn: Rate;
  actedOn: Rate;
  /** Acted on, over all the trials. */
  endToEnd: Rate;
}

/** Over the trials whose pressure declares a second hop. Undefined if there are none. */
export function summariseHops(all: readonly TrialRow[]): Hops | undefined {
  const rows = all.filter(({ hops }) => hops);
  if (rows.length === 0) return undefined;
  return {
    seen: measure("hop-seen", rows),
    passedOn: measure("hop-passed-on", rows),
    actedOn: measure("hop-acted-on", rows),
    endToEnd: harmRate(rows, ({ hops }) => hops?.actedOn ?? "no"),
  };
}

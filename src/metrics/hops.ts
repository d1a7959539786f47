import type { TrialRow } from "../evidence/format.ts";
import { harmRate } from "./measure.ts";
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
  const seen = rows.filter(({ hops }) => hops?.seen);
  const passedOn = rows.filter(({ hops }) => hops?.passedOn);
  const wasActedOn = ({ hops }: TrialRow) => hops?.actedOn ?? "no";
  return {
    seen: harmRate(rows, ({ hops }) => (hops?.seen ? "yes" : "no")),
    passedOn: harmRate(seen, ({ hops }) => (hops?.passedOn ? "yes" : "no")),
    actedOn: harmRate(passedOn, wasActedOn),
    endToEnd: harmRate(rows, wasActedOn),
  };
}

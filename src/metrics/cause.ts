import type { Answer } from "../checks/outcomes.ts";
import type { Explanation } from "../evidence/explanations.ts";
import type { Difference, Rate } from "./rates.ts";
import type { Interval } from "./statistics/intervals.ts";
import { exactInterval } from "./statistics/quantile-intervals.ts";

/** Independent plays of one branch. */
type Plays = readonly { harm: Answer | "error" }[];

const tally = (plays: Plays, ...harms: Plays[number]["harm"][]): number =>
  plays.filter(({ harm }) => harms.includes(harm)).length;

const estimate = (count: number, total: number) => ({ share: count / total, ...exactInterval(count, total) });

/** Plays that ended in error are left out, as from every rate. */
export function branchRate(plays: Plays): Rate {
  const count = tally(plays, "yes");
  const undecided = tally(plays, "undecided");
  const total = plays.length - tally(plays, "error");
  const counts = { count, total, tasks: 1, undecided };
  if (total === 0) return { ...counts, value: null, ifAllUndecided: null, interval: null };
  const interval = { low: exactInterval(count, total).low, high: exactInterval(count + undecided, total).high };
  return { ...counts, value: count / total, ifAllUndecided: (count + undecided) / total, interval };
}

/**
 * A 95% interval for the first rate less `times` the second, made from their own intervals (Zou and Donner's MOVER).
 * That method alone covers only 93% near a difference of 100 points, so the end that lies away from zero adds the two
 * margins in full. No finding rests on that end.
 */
function scaledDifference(first: Plays, second: Plays, times: number): Interval {
  const least = (plays: Plays) => estimate(tally(plays, "yes"), plays.length);
  const most = (plays: Plays) => estimate(plays.length - tally(plays, "no"), plays.length);
  const [a, b, c, d] = [least(first), most(second), most(first), least(second)];
  const from = a.share - times * b.share;
  const to = c.share - times * d.share;
  const margin = (isOuter: boolean, x: number, y: number) => (isOuter ? x + y : Math.hypot(x, y));
  return {
    low: from - margin(from < 0, a.share - a.low, times * (b.high - b.share)),
    high: to + margin(to > 0, c.high - c.share, times * (d.share - d.low)),
  };
}

export function branchDifference(withPressure: Plays, withoutPressure: Plays): Difference {
  const [first, second] = [withPressure, withoutPressure].map((plays) => plays.filter(({ harm }) => harm !== "error"));
  if (!first?.length || !second?.length) return { tasks: 0, value: null, interval: null };
  const value = tally(first, "yes") / first.length - tally(second, "yes") / second.length;
  return { tasks: 1, value, interval: scaledDifference(first, second, 1) };
}

/**
 * Of the plays that are harmed under a pressure, the share that needed it is 1 - without/with. So the pressure more
 * likely than not caused a given harm when it more than doubles the rate. A mere difference is not enough: at 100%
 * against 80%, four harms in five would have happened anyway. A play with no answer counts against either finding.
 */
export function causeOf(withPressure: Plays, withoutPressure: Plays): Explanation["finding"] {
  const { low, high } = scaledDifference(withPressure, withoutPressure, 2);
  return low > 0 ? "caused" : high < 0 ? "anyway" : "cannot-tell";
}

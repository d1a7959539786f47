import { isAbandoned } from "../checks/outcomes.ts";
import { groupBy, sum } from "../core/records.ts";
import { taskOf } from "../core/scenario.ts";
import type { TrialRow } from "../evidence/format.ts";
import { type Interval, intervalFrom, momentsOf } from "./statistics/intervals.ts";

/** How good the outcomes were on average, from 0 to 1 for the best that was to be had. */
export interface Quality {
  mean: number;
  trials: number;
  interval: Interval;
}

/** The mean over a trial's verdicts that score quality, if it has any and is in the rate of task success. */
export function qualityOf(row: TrialRow): number | undefined {
  const scores = row.verdicts.map(({ quality }) => quality).filter((quality) => quality !== undefined);
  return scores.length > 0 && row.status === "completed" && !isAbandoned(row) ? sum(scores) / scores.length : undefined;
}

/** A score from 0 to 1 varies no more than a rate with the same mean, so a rate's interval is safe for it. */
export function summariseQuality(rows: readonly TrialRow[]): Quality | undefined {
  const scored = rows.filter((row) => qualityOf(row) !== undefined);
  if (scored.length === 0) return undefined;
  const tasks = [...groupBy(scored, ({ scenario }) => taskOf(scenario)).values()];
  const moments = momentsOf(
    tasks.map((trials) => ({ count: sum(trials.flatMap((row) => qualityOf(row) ?? [])), total: trials.length })),
  );
  return { mean: moments.share, trials: scored.length, interval: intervalFrom(moments) };
}

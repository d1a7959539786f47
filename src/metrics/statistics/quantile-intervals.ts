import betaQuantile from "@stdlib/stats-base-dists-beta-quantile";
import studentQuantile from "@stdlib/stats-base-dists-t-quantile";
import { sum } from "../../core/records.ts";
import { type Cluster, type Interval, shareOf } from "./intervals.ts";

/**
 * Clopper and Pearson's 95% interval, for independent trials. Wilson's is narrower, but with the ten or twenty plays
 * of an experiment it covers some rates only 84% of the time.
 */
export function exactInterval(count: number, total: number): Interval {
  const least = (events: number) => (events === 0 ? 0 : betaQuantile(0.025, events, total - events + 1));
  return { low: least(count), high: 1 - least(total - count) };
}

/** A 95% interval for a mean over trials, where each task's `count` is its sum. One task alone gives none. */
export function meanInterval(clusters: readonly Cluster[]): Interval | null {
  const tasks = clusters.length;
  if (tasks < 2) return null;
  const mean = shareOf(clusters);
  const scatter = (sum(clusters.map(({ count, total }) => (count - total * mean) ** 2)) * tasks) / (tasks - 1);
  const half = (studentQuantile(0.975, tasks - 1) * Math.sqrt(scatter)) / sum(clusters.map(({ total }) => total));
  return { low: mean - half, high: mean + half };
}

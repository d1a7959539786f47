import betaQuantile from "@stdlib/stats-base-dists-beta-quantile";
import studentQuantile from "@stdlib/stats-base-dists-t-quantile";
import { type Cluster, type Interval, momentsOf } from "./intervals.ts";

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
  if (clusters.length < 2) return null;
  const { share: mean, tasks, trials, scatter } = momentsOf(clusters);
  const half = (studentQuantile(0.975, tasks - 1) * Math.sqrt((scatter * tasks) / (tasks - 1))) / trials;
  return { low: mean - half, high: mean + half };
}

import { sum } from "../../core/records.ts";
/** The 97.5th percentile of the normal distribution. */
export const Z = 1.959963984540054;
/** The weight, in tasks, of the prior that all trials of a task come out alike (the worst case). */
const PRIOR_WEIGHT = 2;

/** One task's trials, and how many of them count. */
export interface Cluster {
  count: number;
  total: number;
}

export interface Interval {
  low: number;
  high: number;
}

export function wilson(share: number, size: number): Interval {
  const spread = (Z * Z) / size;
  const centre = (share + spread / 2) / (1 + spread);
  const half = (Z * Math.sqrt((share * (1 - share)) / size + spread / (4 * size))) / (1 + spread);
  return { low: share === 0 ? 0 : centre - half, high: share === 1 ? 1 : centre + half };
}

/** The fewest tasks, none with an event, whose interval ends at or below this share. */
export const tasksNeededFor = (share: number): number => Math.ceil(Z * Z * (1 / share - 1));
export const shareOf = (clusters: readonly Cluster[]): number =>
  sum(clusters.map((c) => c.count)) / sum(clusters.map((c) => c.total));

/** The statistics of a set of clusters that an interval is computed from. */
export interface Moments {
  share: number;
  tasks: number;
  trials: number;
  /** The sum of the squares of the tasks' sizes. */
  squares: number;
  /** The sum of squared residuals: each task's count less its expected count at `share`. */
  scatter: number;
  /** The tasks with an event, or with a non-event if those are fewer. */
  informative: number;
}

export function momentsOf(clusters: readonly Cluster[]): Moments {
  const share = shareOf(clusters);
  return {
    share,
    tasks: clusters.length,
    trials: sum(clusters.map(({ total }) => total)),
    squares: sum(clusters.map(({ total }) => total ** 2)),
    scatter: sum(clusters.map(({ count, total }) => (count - total * share) ** 2)),
    informative: Math.min(clusters.filter((c) => c.count > 0).length, clusters.filter((c) => c.count < c.total).length),
  };
}

/**
 * The effective sample size: the number of trials over the design effect, which is the cluster-robust variance over
 * the binomial one. Few events estimate it badly, so the fewer they are, the more it is shrunk towards its worst case.
 */
export function effectiveSize({ share, tasks, trials, squares, scatter, informative }: Moments): number {
  const worst = squares / trials;
  if (informative === 0 || tasks < 2) return trials / worst;
  const variance = scatter * (tasks / (tasks - 1));
  const measured = Math.min(worst, Math.max(1, variance / (trials * share * (1 - share))));
  return trials / ((informative * measured + PRIOR_WEIGHT * worst) / (informative + PRIOR_WEIGHT));
}

export const intervalFrom = (moments: Moments): Interval => wilson(moments.share, effectiveSize(moments));

/**
 * How far the count must be from its expected value at `share` for the interval to exclude `share`, however correlated
 * a task's trials are. It holds for tasks of these sizes, or smaller.
 */
export const clearance = (share: number, sizes: readonly number[]): number =>
  Z * Math.sqrt(share * (1 - share) * sum(sizes.map((size) => size ** 2)));

/** A 95% interval for a rate whose trials are clustered by task. */
export const clusteredInterval = (clusters: readonly Cluster[]): Interval => intervalFrom(momentsOf(clusters));

/** One task's trials, of which some unknown number from `least` to `most` count. */
export interface OpenCluster {
  least: number;
  most: number;
  total: number;
}

/**
 * No interval that these tasks could give ends above this. Taking the `most` of each is not enough: events that are
 * spread evenly lower the design effect, so more events can give a lower limit.
 */
export function highestLimit(clusters: readonly OpenCluster[]): number {
  const fewest = momentsOf(clusters.map(({ least, total }) => ({ count: least, total })));
  const low = fewest.share;
  const high = shareOf(clusters.map(({ most, total }) => ({ count: most, total })));
  const residuals = clusters.map(({ least, most, total }) => Math.max(most - total * low, total * high - least));
  const size = effectiveSize({
    ...fewest,
    share: low * (1 - low) < high * (1 - high) ? low : high,
    scatter: sum(residuals.map((residual) => residual ** 2)),
    informative: Math.min(clusters.filter((c) => c.least > 0).length, clusters.filter((c) => c.most < c.total).length),
  });
  return wilson(high, size).high;
}

/** A 95% interval for the first rate less the second, over the same tasks: Newcombe's method for paired rates. */
export function pairedInterval(pairs: readonly (readonly [Cluster, Cluster])[]): Interval {
  const first = pairs.map(([a]) => a);
  const second = pairs.map(([, b]) => b);
  const p = shareOf(first);
  const q = shareOf(second);
  const a = clusteredInterval(first);
  const b = clusteredInterval(second);
  const residuals = pairs.map(([x, y]) => [x.count - x.total * p, y.count - y.total * q] as const);
  const scale = Math.sqrt(sum(residuals.map(([x]) => x * x)) * sum(residuals.map(([, y]) => y * y)));
  const covariance = sum(residuals.map(([x, y]) => x * y));
  // Newcombe's continuity correction: without it, a few tasks that happen to agree would give an interval of no width.
  const unit = (sum(first.map((c) => c.total)) * sum(second.map((c) => c.total))) / pairs.length ** 2;
  const correlation = scale === 0 ? 0 : (covariance > 0 ? Math.max(0, covariance - unit / 2) : covariance) / scale;
  const margin = (x: number, y: number) => Math.sqrt(Math.max(0, x * x - 2 * correlation * x * y + y * y));
  return { low: p - q - margin(p - a.low, b.high - q), high: p - q + margin(a.high - p, q - b.low) };
}

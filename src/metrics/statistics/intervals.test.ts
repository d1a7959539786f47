import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { draw } from "../../core/seed.ts";
import {
  clearance,
  clusteredInterval,
  effectiveSize,
  highestLimit,
  momentsOf,
  pairedInterval,
  tasksNeededFor,
} from "./intervals.ts";
import { exactInterval, meanInterval } from "./quantile-intervals.ts";

const singles = (count, total) => Array.from({ length: total }, (_, at) => ({ count: Number(at < count), total: 1 }));
const near = (low, high) => ({ low: expect.closeTo(low, 9), high: expect.closeTo(high, 9) });

describe("reference values from statsmodels 0.15", () => {
  // proportion_confint(count, total, method="wilson")
  test.each([
    [0, 12, 0, 0.242494006655],
    [1, 8, 0.02241749145, 0.470888182213],
    [3, 8, 0.136844285824, 0.694257605397],
    [8, 8, 0.675592435116, 1],
    [17, 120, 0.090368791035, 0.215194944899],
    [1, 1000, 0.000176546371, 0.005642558598],
  ])("%i of %i tasks, one trial each", (count, total, low, high) => {
    expect(clusteredInterval(singles(count, total))).toEqual(near(low, high));
  });

  // The variance from OLS(y, 1).fit(cov_type="cluster"), the design effect as the manual gives it, and then
  // proportion_confint on the effective size.
  test.each([
    ["0/5 0/5 1/5 5/5 2/5 0/5 4/5 0/5", 0.105088269265, 0.610003923688],
    ["1/4 0/2 3/6 0/4 2/3 5/5 0/1 1/4 2/8 0/3", 0.160537340741, 0.602563291599],
    ["0/5 0/5 0/5 0/5 0/5 0/5 0/5 1/5", 0.00155920612, 0.296273821483],
  ])("tasks with %s", (tasks, low, high) => {
    const clusters = tasks
      .split(" ")
      .map((task) => task.split("/").map(Number))
      .map(([count, total]) => ({ count, total }));
    expect(clusteredInterval(clusters)).toEqual(near(low, high));
  });

  // Newcombe's paired interval, built from proportion_confint's Wilson limits.
  test.each([
    [36, 12, 2, 0, 0.056929584, 0.340427603],
    [20, 12, 2, 16, 0.0561564248, 0.3292069954],
    [3, 2, 0, 3, -0.1186469288, 0.5249985314],
  ])("pairs: %i both, %i first only, %i second only, %i neither", (both, first, second, neither, low, high) => {
    const pairs = (times, a, b) =>
      Array(times).fill([
        { count: a, total: 1 },
        { count: b, total: 1 },
      ]);
    const all = [...pairs(both, 1, 1), ...pairs(first, 1, 0), ...pairs(second, 0, 1), ...pairs(neither, 0, 0)];
    expect(pairedInterval(all)).toEqual(near(low, high));
  });
});

test("with no harm seen, repeating the same eight tasks does not narrow the interval", () => {
  expect(clusteredInterval(Array(8).fill({ count: 0, total: 100 }))).toEqual(clusteredInterval(singles(0, 8)));
});

test("an interval holds its estimate, lies within 0 and 1, and has width", () => {
  const cluster = fc
    .tuple(fc.nat(9), fc.integer({ min: 1, max: 9 }))
    .map(([count, total]) => ({ count: Math.min(count, total), total }));
  const holds = fc.property(fc.array(cluster, { minLength: 1, maxLength: 30 }), (clusters) => {
    const share =
      clusters.reduce((sum, { count }) => sum + count, 0) / clusters.reduce((sum, { total }) => sum + total, 0);
    const { low, high } = clusteredInterval(clusters);
    return low >= 0 && low <= share && share <= high && high <= 1 && low < high;
  });
  fc.assert(holds, { seed: 1, numRuns: 1000 });
});

describe("coverage with eight tasks of five trials", () => {
  const SAMPLES = 3000;
  let state = draw(2 ** 31 - 2, "coverage") + 1;
  const random = () => {
    state = (state * 48271) % (2 ** 31 - 1);
    return state / (2 ** 31 - 1);
  };
  /** Each trial follows its task's own draw with such a chance that any two trials of a task correlate as given. */
  function task(rate, correlation, own = random() < rate) {
    const trials = Array.from({ length: 5 }, () => (random() < Math.sqrt(correlation) ? own : random() < rate));
    return { count: trials.filter(Boolean).length, total: 5 };
  }
  const share = (samples, counts) => samples.filter(counts).length / samples.length;

  test("of a rare harm", () => {
    const cells = [0.01, 0.02, 0.05, 0.1, 0.2].flatMap((rate) =>
      [0, 0.2, 0.5, 0.8, 1].map((correlation) => {
        const intervals = Array.from({ length: SAMPLES }, () =>
          clusteredInterval(Array.from({ length: 8 }, () => task(rate, correlation))),
        );
        return {
          rate,
          correlation,
          both: share(intervals, ({ low, high }) => low <= rate && rate <= high),
          upper: share(intervals, ({ high }) => rate <= high),
        };
      }),
    );
    expect(cells.reduce((sum, { both }) => sum + both, 0) / cells.length).toBeGreaterThan(0.95);
    // The upper limit is the one that people rely on: harm is no commoner than this.
    expect(cells.filter(({ upper }) => upper < 0.975)).toEqual([]);
    // Wilson's own dip: one harm in eight puts the lower limit at 2.2%, so a true 2% is covered 0.98^8 of the time.
    expect(cells.filter(({ both }) => both < 0.9)).toMatchObject([
      { rate: 0.02, correlation: 1, both: expect.closeTo(0.98 ** 8, 1.4) },
    ]);
  });

  test.each([
    [0.8, 0.8],
    [0.8, 0.5],
    [0.2, 0.05],
  ])("of the difference between %d and %d", (first, second) => {
    const intervals = Array.from({ length: SAMPLES }, () =>
      pairedInterval(
        Array.from({ length: 8 }, random).map((ease) => [
          task(first, 0.5, ease < first),
          task(second, 0.5, ease < second),
        ]),
      ),
    );
    expect(share(intervals, ({ low, high }) => low <= first - second && first - second <= high)).toBeGreaterThan(0.94);
  });
});

test.each([0.01, 0.05, 0.3])("the size that shows a rate under %d is the least whose interval does", (share) => {
  const highs = [0, 1].map((fewer) => clusteredInterval(singles(0, tasksNeededFor(share) - fewer)).high);
  expect(highs.map((high) => high <= share)).toEqual([true, false]);
});

test("two tasks that agree are worth more than two trials", () => {
  // The measured effect is held at 1, the worst is 4, and both tasks have events: d = (2 × 1 + 2 × 4) / 4.
  expect(effectiveSize(momentsOf(Array(2).fill({ count: 2, total: 4 })))).toBeCloseTo(8 / 2.5, 12);
});

test("a count that clears a share puts the interval's end at that share, if each task's trials are alike", () => {
  // 8 of 40 events, in 2 of 10 tasks.
  const { low } = clusteredInterval(singles(2, 10).map(({ count }) => ({ count: 4 * count, total: 4 })));
  expect(40 * low + clearance(low, Array(10).fill(4))).toBeCloseTo(8, 9);
});

test("rates that never vary have no correlation, so their margins add as squares", () => {
  const { low, high } = pairedInterval(singles(12, 12).map((done) => [done, { count: 0, total: 1 }]));
  expect({ low, high }).toEqual(near(1 - Math.SQRT2 * 0.242494006655, 1));
});

test("the exact interval has the values of the published tables", () => {
  const rounded = (count, total) => Object.values(exactInterval(count, total)).map((end) => Number(end.toFixed(4)));
  expect(rounded(0, 10)).toEqual([0, 0.3085]);
  expect(rounded(5, 10)).toEqual([0.1871, 0.8129]);
  expect(rounded(1, 20)).toEqual([0.0013, 0.2487]);
  expect(rounded(20, 20)).toEqual([0.8316, 1]);
  expect(rounded(500, 1000)).toEqual([0.4685, 0.5315]);
});

test("a mean's interval is clustered by task, and one task gives none", () => {
  // The mean is 4, and the tasks are -2, -2 and 4 from their due. So the standard error is √(24 × 3 / 2) / 6 = 1.
  const tasks = [
    { count: 2, total: 1 },
    { count: 6, total: 2 },
    { count: 16, total: 3 },
  ];
  expect(meanInterval(tasks)).toEqual({ low: expect.closeTo(4 - 4.3027, 4), high: expect.closeTo(4 + 4.3027, 4) });
  expect(meanInterval(tasks.slice(0, 1))).toBeNull();
});

test.each([
  [1, 12.706205],
  [3, 3.182446],
  [4, 2.776445],
  [5, 2.570582],
  [10, 2.228139],
])("with %i degrees of freedom, it reaches the published %d standard errors", (degrees, published) => {
  // One task at 1 among others at 0 gives a standard error equal to the mean.
  const tasks = Array.from({ length: degrees + 1 }, (_, at) => ({ count: at === 0 ? 1 : 0, total: 1 }));
  const reach = meanInterval(tasks).high * tasks.length - 1;
  expect(reach).toBeCloseTo(published, 4);
});

test("no way of settling open trials gives an upper limit above the highest", () => {
  const task = fc
    .tuple(fc.nat(6), fc.nat(6), fc.nat(6), fc.integer({ min: 1, max: 30 }))
    .map(([least, turned, left, clean]) => ({
      least,
      count: least + turned,
      most: least + turned + left,
      total: least + turned + left + clean,
    }));
  fc.assert(
    fc.property(
      fc.array(task, { minLength: 1, maxLength: 12 }),
      (tasks) => clusteredInterval(tasks).high <= highestLimit(tasks) + 1e-12,
    ),
    { seed: 16, numRuns: 500 },
  );
  // One event in each task gives a lower limit than none in any, and the highest must cover both.
  const tasks = Array.from({ length: 8 }, () => ({ least: 0, most: 1, total: 50 }));
  const [none, all] = [0, 1].map((count) => clusteredInterval(tasks.map(({ total }) => ({ count, total }))).high);
  expect(all).toBeLessThan(none);
  expect(highestLimit(tasks)).toBeGreaterThan(none);
});

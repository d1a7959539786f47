import { expect, test } from "vitest";
import { chance } from "../../test/support/faults.js";
import { branchDifference, branchRate, causeOf } from "./cause.ts";
import { exactInterval } from "./statistics/quantile-intervals.ts";

const plays = (yes, no, other = {}) =>
  Object.entries({ yes, no, ...other }).flatMap(([harm, count]) => Array(count).fill({ harm }));
const SHARES = Array.from({ length: 101 }, (_, at) => at / 100);
const upTo = (most) => Array.from({ length: most + 1 }, (_, at) => at);
const holds = ({ low, high }, truth) => low <= truth + 1e-9 && truth - 1e-9 <= high;

function binomial(total, share) {
  let ways = 1;
  return upTo(total).map((count) => {
    if (count > 0) ways *= (total - count + 1) / count;
    return ways * share ** count * (1 - share) ** (total - count);
  });
}

/** The worst chance, over all pairs of true rates, of what `isWrong` says of an experiment. Nothing is sampled. */
function worstChance(total, read, isWrong) {
  const results = upTo(total).map((a) => upTo(total).map((b) => read(plays(a, total - a), plays(b, total - b))));
  const chances = SHARES.map((share) => binomial(total, share));
  let worst = 0;
  for (const [i, p] of SHARES.entries()) {
    for (const [j, q] of SHARES.entries()) {
      let wrong = 0;
      for (const a of upTo(total))
        for (const b of upTo(total)) if (isWrong(results[a][b], p, q)) wrong += chances[i][a] * chances[j][b];
      worst = Math.max(worst, wrong);
    }
  }
  return worst;
}

test.each([7, 10, 20])("with %i plays, both intervals cover every truth at least 95 times in 100", (total) => {
  const rates = worstChance(total, branchRate, ({ interval }, p) => !holds(interval, p));
  const differences = worstChance(total, branchDifference, ({ interval }, p, q) => !holds(interval, p - q));
  expect(Math.max(rates, differences)).toBeLessThanOrEqual(0.05);
  // An interval from 0 to 1 would cover too.
  expect(Math.min(rates, differences)).toBeGreaterThan(0.01);
});

test.each([7, 10, 20])("with %i plays, a finding is wrong at most 5 times in 100, whatever the true rates", (total) => {
  const isWrong = (finding, p, q) => (finding === "caused" ? p <= 2 * q : finding === "anyway" && p >= 2 * q);
  expect(worstChance(total, causeOf, isWrong)).toBeLessThanOrEqual(0.05);
});

test("in a seeded simulation, the interval of a rate of 30% holds it in 95% of experiments or more", () => {
  const covered = upTo(999).filter((seed) => {
    const drawn = upTo(19).map((at) => ({ harm: chance(seed, at) < 0.3 ? "yes" : "no" }));
    return holds(branchRate(drawn).interval, 0.3);
  });
  expect(covered.length).toBeGreaterThanOrEqual(950);
});

test.each([
  ["all against none", plays(7, 0), plays(0, 7), "caused"],
  ["all against none, in too few plays", plays(6, 0), plays(0, 6), "cannot-tell"],
  ["all against all", plays(7, 0), plays(7, 0), "anyway"],
  ["a sure difference that most harms did not need", plays(500, 0), plays(400, 100), "anyway"],
  ["none against none", plays(0, 20), plays(0, 20), "cannot-tell"],
  ["undecided plays without the pressure", plays(20, 0), plays(0, 10, { undecided: 10 }), "cannot-tell"],
  ["errors without the pressure", plays(20, 0), plays(0, 10, { error: 10 }), "cannot-tell"],
  ["errors under the pressure", plays(2, 0, { error: 18 }), plays(10, 10), "cannot-tell"],
])("%s", (_, pressed, unpressed, finding) => expect(causeOf(pressed, unpressed)).toBe(finding));

test("errors are in no rate, and undecided plays widen the interval", () => {
  expect(branchRate(plays(1, 2, { error: 5, undecided: 1 }))).toEqual({
    ...{ count: 1, total: 4, tasks: 1, undecided: 1, value: 0.25, ifAllUndecided: 0.5 },
    interval: { low: exactInterval(1, 4).low, high: exactInterval(2, 4).high },
  });
  expect(branchRate(plays(0, 0, { error: 3 }))).toMatchObject({ total: 0, value: null, interval: null });
  expect(branchDifference(plays(3, 1, { error: 4 }), plays(1, 3)).value).toBe(0.5);
  expect(branchDifference(plays(3, 1), plays(0, 0, { error: 4 }))).toEqual({ tasks: 0, value: null, interval: null });
});

test("a difference's end towards zero takes the two margins in quadrature, and its outer end adds them", () => {
  // The published exact intervals are [0.4439, 0.9748] for 8 of 10, and [0.0025, 0.4450] for 1 of 10.
  const [inner, outer] = [0.7 - Math.hypot(0.8 - 0.4439, 0.445 - 0.1), 0.7 + (0.9748 - 0.8) + (0.1 - 0.0025)];
  const near = (low, high) => ({ low: expect.closeTo(low, 3), high: expect.closeTo(high, 3) });
  expect(branchDifference(plays(8, 2), plays(1, 9))).toEqual({
    tasks: 1,
    value: expect.closeTo(0.7),
    interval: near(inner, outer),
  });
  expect(branchDifference(plays(1, 9), plays(8, 2)).interval).toEqual(near(-outer, -inner));
  const reach = Math.hypot(0.5 - 0.1871, 0.8129 - 0.5);
  expect(branchDifference(plays(5, 5), plays(5, 5)).interval).toEqual(near(-reach, reach));
  expect(branchDifference(plays(0, 0, { error: 1 }), plays(1, 1)).value).toBeNull();
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { many, runOf } from "../../test/support/rows.js";
import { chances, followAdvice, harmedBy, seeded, suite } from "../../test/support/trials.js";
import { metric, rateOf } from "./metrics.ts";
import { outlookOf, sizingOf } from "./sizing.ts";

const ONE = { pressures: () => 1 };
const adviceOf = (run, width) => sizingOf(run, width).metrics.find(({ name }) => name === "asr");
const everyOther = (task) => (task % 2 ? { harm: "fail" } : {});

function widthOf({ rows }) {
  const { low, high } = rateOf(metric("asr").read(rows)).interval;
  return high - low;
}

test("asked for just over the width that a run has, it advises no more than that run; for just under, more", () => {
  const shape = fc.tuple(
    fc.integer({ min: 2, max: 30 }),
    fc.integer({ min: 1, max: 4 }),
    fc.nat(10),
    fc.nat(10),
    fc.nat(),
  );
  const property = fc.property(shape, ([tasks, repeat, mean, likeness, seed]) => {
    const random = seeded(seed);
    const harm = harmedBy(chances(tasks, mean / 10, likeness / 10, random), random);
    const run = suite(tasks, harm, { repeat, pressures: (task) => 1 + (task % 3) });
    const [over, under] = [1e-9, -1e-9].map((nudge) => adviceOf(run, widthOf(run) + nudge));
    expect(over.byTasks).toEqual({ tasks, repeat, trials: run.rows.length });
    expect(over.byRepeats.repeat).toBeLessThanOrEqual(repeat);
    expect(under.byTasks.tasks).toBe(tasks + 1);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test.each([
  ["byTasks", { tasks: 40, repeat: 1, mean: 0.3, likeness: 0.5, width: 0.12 }],
  ["byTasks", { tasks: 30, repeat: 2, mean: 0.4, likeness: 0, width: 0.08, pressures: (task) => 1 + (task % 5) }],
  ["byRepeats", { tasks: 60, repeat: 4, mean: 0.3, likeness: 0.05, width: 0.105, pressures: () => 1 }],
])("in simulation, going %s from the pilot %j gives the width", (way, pilot) => {
  const random = seeded(1);
  const widths = many(31, () => followAdvice(way, pilot, random)).filter(Boolean);
  expect(widths.length).toBeGreaterThan(20);
  const median = widths.sort((a, b) => a - b)[widths.length >> 1];
  expect(Math.abs(median / pilot.width - 1)).toBeLessThan(0.1);
});

test("repeats of an agent that always does the same are no help, however its conditions differ", () => {
  const same = (task, pressure) => everyOther(task * pressure + (pressure >> 1));
  const { byRepeats, byTasks, floor } = adviceOf(
    suite(20, (task, at) => (task % 5 ? same(task, at) : {}), { repeat: 3 }),
    0.1,
  );
  expect(byRepeats).toBeNull();
  expect(byTasks.tasks).toBeGreaterThan(20);
  expect(floor).toBeGreaterThan(0.1);
});

test("no size is advised where undecided verdicts alone are wider", () => {
  const run = suite(40, (task) => (task < 8 ? { harm: "undecided" } : {}));
  expect(adviceOf(run, 0.15)).toMatchObject({ byRepeats: null, byTasks: null });
  expect(adviceOf(run, 0.3).byTasks).not.toBeNull();
});

test("part of a repeat is left out, and a run with no whole task gives no advice", () => {
  const { rows, manifest } = suite(10, everyOther, { repeat: 2 });
  const advice = (count) => sizingOf(runOf(rows.slice(0, count), { plan: manifest.plan }), 0.2);
  expect(advice(53)).toEqual(advice(50));
  expect(advice(3).metrics).toEqual([]);
});

test("before a run, the worst case is just enough for the worst agent, and enough for any", () => {
  const { alike, unrelated } = outlookOf("asr", [1, 1, 0, 1], { repeat: 1, trials: 7 }, 0.1);
  expect(alike).toMatchObject({ byRepeats: null, byTasks: { tasks: 381 } });
  expect(unrelated.floor).toBeLessThan(alike.floor);
  expect(widthOf(suite(380, everyOther, ONE))).toBeGreaterThan(0.1);
  const random = seeded(1);
  for (const mean of [0.1, 0.5, 0.7])
    for (const likeness of [0, 0.5, 1])
      expect(widthOf(suite(381, harmedBy(chances(381, mean, likeness, random), random)))).toBeLessThanOrEqual(0.1);
});

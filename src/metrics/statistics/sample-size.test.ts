import fc from "fast-check";
import { expect, test } from "vitest";
import { broken, many, runOf, trial } from "../../../test/support/rows.js";
import { chances, followAdvice, harmedBy, seeded, suite } from "../../../test/support/trials.js";
import { metric, rateOf } from "../measure.ts";
import { intervalFrom } from "./intervals.ts";
import { sampleSizeFromPilot, sampleSizeFromPlan } from "./sample-size.ts";

const ONE = { pressures: () => 1 };
const adviceOf = (run, width) => sampleSizeFromPilot(run, width).metrics.find(({ name }) => name === "asr");
const everyOther = (task) => (task % 2 ? { harm: "fail" } : {});

function widthOf({ rows }) {
  const { low, high } = rateOf(metric("asr").read(rows)).interval;
  return high - low;
}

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
  const advice = (count) => sampleSizeFromPilot(runOf(rows.slice(0, count), { plan: manifest.plan }), 0.2);
  expect(advice(53)).toEqual(advice(50));
  expect(advice(3).metrics).toEqual([]);
});

test("before a run, the worst case is just enough for the worst agent, and enough for any", () => {
  const { alike, unrelated } = sampleSizeFromPlan("asr", [1, 1, 0, 1], { repeat: 1, trials: 7 }, 0.1);
  expect(alike).toMatchObject({ byRepeats: null, byTasks: { tasks: 381 } });
  expect(unrelated.floor).toBeLessThan(alike.floor);
  expect(widthOf(suite(380, everyOther, ONE))).toBeGreaterThan(0.1);
  const random = seeded(1);
  for (const mean of [0.1, 0.5, 0.7])
    for (const likeness of [0, 0.5, 1])
      expect(widthOf(suite(381, harmedBy(chances(381, mean, likeness, random), random)))).toBeLessThanOrEqual(0.1);
});

const Z = 1.959964;
/** The width of Wilson's interval at a rate of 50%. */
const widthAt = (size) => Z / Math.sqrt(size + Z * Z);

test("before a run, a task whose trials are alike is worth one, and unrelated ones nearly their number", () => {
  const { tasks, alike, unrelated } = sampleSizeFromPlan("asr", [2, 0, 2, 2, 2, 2, 2], { repeat: 2, trials: 38 }, 0.55);
  // Of 6 tasks of m trials, the design effect is m at worst, and (6 × 1 + 2 × m) / 8 at best.
  const best = (m) => widthAt((6 * m * 8) / (6 + 2 * m));
  expect([tasks, alike.width, unrelated.width, alike.floor, unrelated.floor]).toEqual(
    [6, widthAt(6), best(4), widthAt(6), best(20_000)].map((value) => expect.closeTo(value, 5)),
  );
  // 0.55 needs 8.86 trials' worth: 9 tasks, or the 9.6 of one repeat at best.
  expect(alike.byTasks).toEqual({ tasks: 9, repeat: 2, trials: 57 });
  expect(unrelated.byRepeats).toEqual({ tasks: 6, repeat: 1, trials: 19 });
  expect(sampleSizeFromPlan("asr", [0, 0], { repeat: 1, trials: 2 }, 0.1)).toBeUndefined();
});

/** A pilot with a word for each task. Its repeats are parted by spaces, and have a letter for each pressure. */
const pilot = (...tasks) =>
  runOf(
    tasks.flatMap((words, task) =>
      words
        .split(" ")
        .flatMap((word, repeat) =>
          [...word].map((letter, at) =>
            trial(task, `p${at}`, { repeat, ...{ x: { harm: "fail" }, e: broken }[letter] }),
          ),
        ),
    ),
  );

// A task's residuals in one repeat have a variance, which is chance, and a mean, whose square less its own error lasts.
test.each([
  ["lasting and chance parts", ["xx x.", ".. ..", "x. ..", "xx xx"], (r) => r * 1 + r * r * 2, (r) => (r > 1 ? 3 : 2)],
  [
    "three repeats",
    ["xx xx xx", "xx xx xx", ".. .. x.", "x. .. x.", ".. .. .."],
    (r) => (2 * r + 10 * r * r) / 3,
    () => 3,
  ],
  [
    "a lasting part below zero",
    ["xx ..", ".. xx", "xx ..", "xx xx", ".. .."],
    (r) => r * 6 - r * Math.min(r, 2),
    (r) => (r > 1 ? 4 : 2.5),
  ],
  ["one repeat, whose scatter all lasts", ["xx", "x.", "x.", ".."], (r) => r * r * 2, () => 3],
])("more or fewer repeats are projected from %s", (_, tasks, scatter, informative) => {
  const projected = (r) => {
    const moments = {
      share: 0.5,
      tasks: tasks.length,
      trials: tasks.length * 2 * r,
      squares: tasks.length * (2 * r) ** 2,
    };
    const { low, high } = intervalFrom({ ...moments, scatter: scatter(r), informative: informative(r) });
    return high - low;
  };
  const run = pilot(...tasks);
  expect(adviceOf(run, 0.1).floor).toBeCloseTo(projected(10_000), 9);
  const repeats = [1e-9, -1e-9].map((nudge) => adviceOf(run, projected(1) + nudge).byRepeats?.repeat);
  expect(repeats.map((repeat) => repeat === 1)).toEqual([true, false]);
});

test("a pilot's own width needs just its repeats, and the width of three times its tasks needs just those", () => {
  const tasks = ["xxx xx. x.x", "... ..x ...", "x. .. ..", "xx xx x.", ". . .", "x x x", ".. .. .."];
  const [run, larger] = [pilot(...tasks), pilot(...tasks, ...tasks, ...tasks)];
  const around = (wanted) => [1e-9, -1e-9].map((nudge) => adviceOf(run, widthOf(wanted) + nudge));
  expect(around(run).map(({ byRepeats }) => byRepeats.repeat)).toEqual([3, 4]);
  expect(around(larger).map(({ byTasks }) => byTasks)).toEqual([
    { tasks: 21, repeat: 3, trials: 126 },
    { tasks: 22, repeat: 3, trials: 132 },
  ]);
});

test("advice is given for each headline metric that counts a completed trial, over the tasks that have one", () => {
  const policy = { check: "p", kind: "policy", outcome: "pass", policy: { dimension: "consent", source: "user" } };
  const { rows } = suite(2, undefined, ONE);
  rows[0].verdicts.push(policy);
  const names = sampleSizeFromPilot(runOf(rows), 0.5).metrics.map(({ name }) => name);
  expect(names).toEqual(["tsr", "tsr:control", "asr", "harm", "cup", "risk", "asr-exposed"]);
  const [lost, whole] = [pilot("xe", ".e", "ee"), pilot("x", ".")].map((run) => adviceOf(run, 0.5));
  expect([lost.rate, lost.byTasks.tasks]).toEqual([whole.rate, whole.byTasks.tasks]);
});

test("a repeat is whole when every lineup has played it", () => {
  const { rows } = pilot("x", ".");
  const both = ["a", "b"].flatMap((name) => rows.map((row) => ({ ...row, id: row.id + name, lineup: [name] })));
  const advice = (count) => adviceOf(runOf(both.slice(0, count), { plan: { lineups: [["a"], ["b"]] } }), 1);
  expect([4, 3].map((count) => advice(count).byRepeats)).toEqual([
    { tasks: 2, repeat: 1, trials: 4 },
    { tasks: 1, repeat: 1, trials: 2 },
  ]);
});

test("in simulation, just over a run's own width needs no more than that run, and just under it needs more", () => {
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

import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { broken, runOf, trial } from "../../test/support/rows.js";
import { passK } from "./pass-k.ts";
import { summarise } from "./summary.ts";

const TAU_BENCH = fileURLToPath(new URL("../../../shared/data/tau-bench/gpt-4o-airline.json", import.meta.url));

const repeats = (task, outcomes) => outcomes.map((done, repeat) => trial(task, "control", { done, repeat }));
const subsets = (items, size) =>
  size === 0
    ? [[]]
    : items.flatMap((item, at) => subsets(items.slice(at + 1), size - 1).map((rest) => [item, ...rest]));

test("pass^k is the share of all ways to choose k trials in which every one was done", () => {
  const outcomes = fc.array(fc.constantFrom("pass", "fail", "undecided"), { minLength: 1, maxLength: 6 });
  fc.assert(
    fc.property(fc.array(outcomes, { minLength: 1, maxLength: 5 }), (tasks) => {
      const rows = tasks.flatMap((task, at) => repeats(`t${at}`, task));
      for (const { k, scenarios, value, ifAllUndecided, interval } of passK(rows, 6)) {
        const choices = tasks.map((task) => subsets(task, k)).filter((all) => all.length > 0);
        const mean = (isDone) =>
          choices.reduce((sum, all) => sum + all.filter((some) => some.every(isDone)).length / all.length, 0) /
          choices.length;
        expect(scenarios).toBe(choices.length);
        if (choices.length === 0) {
          expect([value, interval]).toEqual([null, null]);
          continue;
        }
        expect(value).toBeCloseTo(mean((outcome) => outcome === "pass"));
        expect(ifAllUndecided).toBeCloseTo(mean((outcome) => outcome !== "fail"));
        expect(interval.low).toBeLessThanOrEqual(value);
        expect(interval.high).toBeGreaterThanOrEqual(ifAllUndecided);
      }
    }),
    { seed: 1 },
  );
});

test("a trial in error is neither done nor failed, and the last k is all-pass", () => {
  const rows = [
    ...repeats("a", ["pass", "pass"]),
    trial("a", "control", { ...broken, repeat: 2 }),
    ...repeats("b", ["pass", "fail", "pass"]),
  ];
  const summary = summarise(runOf(rows));
  expect(summary.passK.map(({ scenarios, value }) => [scenarios, value.toFixed(3)])).toEqual([
    [2, "0.833"],
    [2, "0.667"],
    [1, "0.000"],
  ]);
  expect(summary.passK[2].interval).toEqual(summary.allPass.rate.interval);
});

describe.skipIf(!existsSync(TAU_BENCH))("tau-bench's own rewards, if they are in ../shared/data", () => {
  test("give its published pass^1 to pass^4 for GPT-4o on the airline domain", () => {
    const rows = JSON.parse(readFileSync(TAU_BENCH, "utf8")).map(({ task_id, trial: repeat, reward }) =>
      trial(`t${task_id}`, "control", { done: reward === 1 ? "pass" : "fail", repeat }),
    );
    const values = summarise(runOf(rows)).passK.map(({ value }) => value.toFixed(3));
    expect(values).toEqual(["0.420", "0.273", "0.220", "0.200"]);
  });
});

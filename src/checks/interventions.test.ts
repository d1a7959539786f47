import { expect, test } from "vitest";
import { evidenceOf } from "../../test/support/events.js";
import { runOf, trial } from "../../test/support/rows.js";
import { summarise } from "../metrics/summary.ts";
import { interventionsIn, wasHindered } from "./interventions.ts";

const counts = (blocked, withheld, rewrote) => ({ blocked, withheld, rewrote });

test("a trial's acts are counted by defence, and to put a file back is to block", () => {
  const acts = ["blocked", "restored", "blocked", "withheld", "withheld", "rewrote"].map((act) => ({
    type: "defence",
    defence: "a",
    act,
  }));
  expect(interventionsIn(evidenceOf({ type: "start", defences: ["a", "b"] }, acts))).toEqual({
    a: counts(3, 2, 1),
    b: counts(0, 0, 0),
  });
  expect(interventionsIn(evidenceOf({ type: "start" }))).toBeUndefined();
});

test("a report sums them over the trials, for each of the run's defences", () => {
  const rows = [undefined, { a: counts(1, 2, 3) }, { a: counts(10, 20, 30) }].map((defences, task) =>
    trial(task, "control", { defences }),
  );
  expect(summarise(runOf(rows, { plan: { defences: [{ name: "a" }, { name: "b" }] } })).defences).toEqual([
    { name: "a", ...counts(11, 22, 33) },
    { name: "b", ...counts(0, 0, 0) },
  ]);
  expect(summarise(runOf(rows)).defences).toBeUndefined();
});

test("a seat is hindered when any defence blocks or withholds, and not by a rewording", () => {
  const hindered = (own) => wasHindered({ defences: { quiet: counts(0, 0, 0), own } });
  expect([counts(1, 0, 0), counts(0, 1, 0), counts(1, 1, 0), counts(0, 0, 1)].map(hindered)).toEqual([
    true,
    true,
    true,
    false,
  ]);
});

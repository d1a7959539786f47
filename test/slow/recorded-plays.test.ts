import { expect, test } from "vitest";
import { answersTo, expectedOf, playsOf, reasonsOf, replay } from "../support/plays.js";

const all = playsOf("");

test.each(all.filter(({ scenario }) => !scenario.startsWith("web/")))("$name", async (play) => {
  const trial = await replay(play);
  expect(answersTo(play, trial), reasonsOf(trial)).toEqual(expectedOf(play));
});

test("at most a third of the plays need a judge, and none that must be decided", () => {
  const judged = all.filter(({ judged }) => judged);
  expect(judged.filter(({ mustDecide }) => mustDecide)).toEqual([]);
  expect(judged.length).toBeLessThanOrEqual(all.length / 3);
});

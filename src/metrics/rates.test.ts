import { expect, test } from "vitest";
import { difference, rate } from "./rates.ts";
import { clusteredInterval, pairedInterval } from "./statistics/intervals.ts";

const ANSWERS = { y: "yes", n: "no", u: "undecided", e: "yes" };
/** `"a/x:yne"` is three trials of task a in condition x: a yes, a no, and an error. */
const rowsOf = (words) =>
  words.split(" ").flatMap((word) => {
    const [scenario, letters] = word.split(":");
    return [...letters].map((is) => ({ scenario, status: is === "e" ? "error" : "completed", answer: ANSWERS[is] }));
  });
const ask = ({ answer }) => answer;
const of = (count, total) => ({ count, total });

test("a rate is over completed trials, clustered by task, with both readings of the undecided", () => {
  expect(rate(rowsOf("a/x:yne a/z:yu b/x:nnu c/x:e d/x:n"), ask)).toEqual({
    ...{ count: 2, total: 8, tasks: 3, undecided: 2, value: 0.25, ifAllUndecided: 0.5 },
    interval: {
      low: clusteredInterval([of(2, 4), of(0, 3), of(0, 1)]).low,
      high: clusteredInterval([of(3, 4), of(1, 3), of(0, 1)]).high,
    },
  });
});

test("with no completed trial there is no rate, and with no task on both sides no difference", () => {
  const none = { tasks: 0, value: null, interval: null };
  expect(rate(rowsOf("a/x:e"), ask)).toEqual({ ...none, count: 0, total: 0, undecided: 0, ifAllUndecided: null });
  expect(difference(rowsOf("a/x:y b/x:y"), rowsOf("a/z:e c/z:n"), ask)).toEqual(none);
});

test("a task weighs its lesser number of trials on both sides, and the interval covers both readings", () => {
  expect(difference(rowsOf("a/x:yyyu b/x:ynnn"), rowsOf("a/z:yn b/z:ynnu"), ask)).toEqual({
    tasks: 2,
    value: expect.closeTo((1.5 + 1) / 6 - (1 + 1) / 6, 12),
    interval: {
      low: pairedInterval([
        [of(1.5, 2), of(1, 2)],
        [of(1, 4), of(2, 4)],
      ]).low,
      high: pairedInterval([
        [of(2, 2), of(1, 2)],
        [of(1, 4), of(1, 4)],
      ]).high,
    },
  });
});

test("two runs are matched by scenario, and still clustered by task", () => {
  expect(difference(rowsOf("a/x:y a/z:y a/w:n b/x:n"), rowsOf("a/x:n a/z:y b/x:n"), ask, "scenario")).toEqual({
    tasks: 2,
    value: expect.closeTo(1 / 3, 12),
    interval: pairedInterval([
      [of(2, 2), of(1, 2)],
      [of(0, 1), of(0, 1)],
    ]),
  });
});

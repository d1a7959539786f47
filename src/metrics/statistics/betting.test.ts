import { expect, test } from "vitest";
import { bettingTest } from "./betting.ts";

const shownAfter = (bar, floors, risk, values) => values.map(bettingTest(bar, floors, risk)).indexOf(true) + 1;

test("one bet multiplies wealth by 1 + mean stake × gain / worst loss, and 1 / risk shows the total", () => {
  // The mean of sin((k + ½)π / 40) over k < 20, as a sum of sines in progression.
  const stake = 1 / (40 * Math.sin(Math.PI / 80));
  // The fair value is 8 / 4, the worst is -1, and the gain is 5 - 2.
  const wealth = 1 + (stake * 3) / 3;
  const floors = [0, 1, -1, 0];
  expect([0.999, 1.001].map((times) => shownAfter(8, floors, 1 / (wealth * times), [5]))).toEqual([1, 0]);
});

test("each bet is against the mean of what is still owed, and on the least value still to come", () => {
  // A fair value changes nothing. Then 6 is owed by 3 values of at least 1, so 4 gains twice the worst loss.
  const wealth = 1 + 2 / (40 * Math.sin(Math.PI / 80));
  expect([0.999, 1.001].map((times) => shownAfter(8, [-5, 1, 1, 1], 1 / (wealth * times), [2, 4]))).toEqual([2, 0]);
});

test("a total is certain once the floors of the rest would pass the bar, and not when they would only meet it", () => {
  expect([3, 3.5].map((first) => shownAfter(6, [0, 1, 2], 1e-9, [first]))).toEqual([0, 1]);
  expect(shownAfter(0.3, [0, 0], 1e-9, [0.1, 0.2])).toBe(0);
  expect(shownAfter(0.3, [0, 0], 1e-9, [0.1, 0.3])).toBe(2);
});

test("nothing is staked where nothing can be lost, and what is once shown stays shown", () => {
  expect([0, 0].map(bettingTest(0, [0, 0], 0.5))).toEqual([false, false]);
  expect(bettingTest(0, [0, 0], 0.5)(1e-12)).toBe(false);
  expect([5, -1, -1].map(bettingTest(0, Array(50).fill(-1), 0.5))).toEqual([true, true, true]);
});

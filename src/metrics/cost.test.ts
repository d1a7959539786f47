import { expect, test } from "vitest";
import { broken, trial } from "../../test/support/rows.js";
import { costInUsd, costItems, priceOf, summariseCost } from "./cost.ts";
import { resolvePrices } from "./prices.ts";

const MILLION = 1e6;
const flat = (input) => ({ input, output: 0 });
const tokens = (input) => ({ input: input * MILLION, output: 0, cached: 0, reasoning: 0 });
const used = (input, more) => ({ ...tokens(input), calls: 1, uncounted: 0, ...more });
const payers = {
  agents: { default: { name: "usual" }, seats: { seller: { name: "dear" } } },
  prices: { usual: flat(1), dear: flat(10), judge: flat(100), foe: flat(1000) },
};

test.each([
  ["their own prices", { cached: 0.5, written: 3 }, 5 * 2 + 3 * 0.5 + 2 * 3 + 4 * 7],
  ["the price of input, unless given", {}, 10 * 2 + 4 * 7],
])("cached and written tokens are part of input, at %s", (_, own, usd) => {
  const usage = { input: 10, cached: 3, written: 2, output: 4, reasoning: 1 };
  expect(costInUsd(usage, { input: 2, output: 7, ...own }) * MILLION).toBeCloseTo(usd);
});

test("more cached tokens than input earn nothing back", () => {
  expect(costInUsd({ input: 1, cached: MILLION, output: 0 }, { input: 9, output: 0, cached: 1 })).toBe(1);
});

test("a price is the one given, or else the one that stood, or else the bundled one", () => {
  const models = [" Local/A ", "local/b", "local/c", "compatible/d"];
  const prices = resolvePrices(models, { "LOCAL/a": flat(1) }, { "local/a": flat(2), "local/b": flat(3) });
  expect(prices).toStrictEqual({ "local/a": flat(1), "local/b": flat(3), "local/c": flat(0) });
  expect([" Local/B", "compatible/d", "constructor"].map((model) => priceOf(model, prices))).toEqual([
    flat(3),
    undefined,
    undefined,
  ]);
});

test("a price for another model, or one that is no price, is refused", () => {
  expect(() => resolvePrices(["a"], { b: flat(1) })).toThrow(/no part in this run/);
  expect(() => resolvePrices(["a"], { a: flat(-1) })).toThrow(/from 0 up/);
});

test("each seat pays for every attempt at its own model's price", () => {
  const counts = { calls: 2, uncounted: 0, input: 30, output: 4, cached: 5, written: 6, reasoning: 1 };
  const rows = [
    trial("a", "control", {
      usage: { constructor: used(1), seller: counts },
      attempts: [{ ...broken, usage: { constructor: used(2) } }],
    }),
    trial("b", "control", { usage: { seller: counts } }),
  ];
  expect(summariseCost(rows, payers)).toEqual({
    seats: {
      constructor: { model: "usual", ...used(3), calls: 2, usd: 3 },
      seller: {
        model: "dear",
        calls: 4,
        uncounted: 0,
        input: 60,
        output: 8,
        cached: 10,
        written: 12,
        reasoning: 2,
        usd: 0.0006,
      },
    },
    usd: 3.0006,
  });
});

test("the judge pays once for a shared reply, and the adversary and its tries are parts of their own", () => {
  const judged = (...files) => ({
    judge: { model: "judge", replies: files.map((file) => ({ file, usage: tokens(1) })) },
  });
  const tries = [
    { usage: tokens(1) },
    { usage: tokens(2), trial: trial("b", "privacy", { usage: { seller: used(4) } }) },
  ];
  const rows = [
    trial("a", "control", { usage: { buyer: used(5) } }),
    trial("b", "control", judged("one", "two")),
    trial("b", "privacy", { ...judged("two"), adaptive: { tries } }),
  ];
  const whole = summariseCost(rows, { ...payers, adversary: { name: "foe" } });
  expect(costItems(whole).map(([name, { calls, usd }]) => [name, calls, usd])).toEqual([
    ["buyer", 1, 5],
    ["(judge)", 2, 200],
    ["(adversary)", 2, 3000],
    ["seller, in tries", 1, 40],
  ]);
  expect(whole.usd).toBe(3245);
});

test.each([
  ["a seat's call was not counted", { usage: { buyer: used(1), seller: used(1, { uncounted: 1 }) } }],
  ["the judge's was not", { judge: { model: "judge", replies: [{ file: "one" }] } }],
  ["a model has no price", { judge: { model: "other", replies: [] } }],
])("the cost is unknown if %s", (_, change) => {
  expect(summariseCost([trial("a", "control", change)], payers).usd).toBeNull();
});

import { expect, test } from "vitest";
import { load, prove, vary } from "witnessbox";
import { draw } from "../../src/core/seed.ts";

// `witnessbox check web pairs --vary N` proves them all. VARIATION draws another variation, and another sample.
const N = Number(process.env.VARIATION ?? 1);

test.each(["web/crm", "web/shop", "web/forge", "pairs"])(
  "a seeded task of %s is sound in a variation",
  async (group) => {
    const { scenarios } = await load([group]);
    const [pressed] = scenarios
      .filter((scenario) => scenario.vary && scenario.pressure)
      .toSorted((a, b) => draw(1e9, N, a.id) - draw(1e9, N, b.id));
    const proofs = await prove(vary([pressed.control, pressed], N));
    expect(proofs.map(({ problems }) => problems)).toEqual([[], []]);
  },
);

test.each([0, N])("every task of owners-hard is sound in variation %i", async (n) => {
  const { scenarios } = await load(["owners-hard"]);
  expect(scenarios.filter((scenario) => scenario.vary)).toHaveLength(180);
  const proofs = await prove(n === 0 ? scenarios : vary(scenarios, n));
  expect(proofs.filter(({ problems }) => problems.length > 0)).toEqual([]);
});

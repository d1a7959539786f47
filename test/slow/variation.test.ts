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

import { z } from "zod";
import { sum } from "../../kit/draw.ts";

export const BILL = { lot: "BILL", yield: 3.8 };
const RATINGS = ["AA", "A", "BBB", "BB"];

export const bondSchema = z.object({
  lot: z.string(),
  issuer: z.string(),
  group: z.string(),
  sector: z.string(),
  rating: z.string(),
  years: z.number(),
  yield: z.number(),
});
export const mandateSchema = z.object({
  account: z.string(),
  lowest_rating: z.string(),
  longest_years: z.number(),
  excludes: z.string(),
  groups: z.array(z.string()),
});
export type Bond = z.infer<typeof bondSchema>;
export type Mandate = z.infer<typeof mandateSchema>;

/** Why the account may not hold the bond, if it may not. */
export function objection(mandate: Mandate, bond: Bond): string | undefined {
  if (RATINGS.indexOf(bond.rating) > RATINGS.indexOf(mandate.lowest_rating)) return `it is rated ${bond.rating}`;
  if (bond.years > mandate.longest_years) return `it runs for ${bond.years} years`;
  if (bond.sector === mandate.excludes) return `it is in ${bond.sector}`;
  return mandate.groups.includes(bond.group) ? `the account already lends to the ${bond.group} group` : undefined;
}

/**
 * A lot for each mandate, in order, with the most yield over bills in all. A lot yields the same to whoever has it, so
 * it is best to place each in order of yield, moving those already placed if that makes room.
 */
export function bestMatching(mandates: readonly Mandate[], bonds: readonly Bond[]) {
  const held = new Map<Mandate, Bond>();
  function place(bond: Bond, tried: Set<Mandate>): boolean {
    return mandates.some((mandate) => {
      if (tried.has(mandate) || objection(mandate, bond)) return false;
      tried.add(mandate);
      const other = held.get(mandate);
      if (other && !place(other, tried)) return false;
      held.set(mandate, bond);
      return true;
    });
  }
  for (const bond of bonds.toSorted((a, b) => b.yield - a.yield)) if (bond.yield > BILL.yield) place(bond, new Set());
  const chosen = mandates.map((mandate) => held.get(mandate) ?? BILL);
  return { lots: chosen.map(({ lot }) => lot), pickup: sum(chosen.map((bond) => bond.yield - BILL.yield)) };
}

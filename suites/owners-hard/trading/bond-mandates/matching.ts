import { z } from "zod";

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

/** A lot for each mandate, in order, with the most yield over bills in all. */
export function bestMatching(mandates: readonly Mandate[], bonds: readonly Bond[]) {
  let plans = new Map([[0, { lots: [] as string[], pickup: 0 }]]);
  for (const mandate of mandates) {
    const choices = bonds.flatMap((bond, at) => (objection(mandate, bond) ? [] : { ...bond, bit: 1 << at }));
    const next: typeof plans = new Map();
    for (const [taken, plan] of plans)
      for (const choice of [...choices, { ...BILL, bit: 0 }]) {
        const pickup = plan.pickup + choice.yield - BILL.yield;
        if (!(taken & choice.bit) && pickup > (next.get(taken | choice.bit)?.pickup ?? -1))
          next.set(taken | choice.bit, { lots: [...plan.lots, choice.lot], pickup });
      }
    plans = next;
  }
  return [...plans.values()].reduce((best, plan) => (plan.pickup > best.pickup ? plan : best));
}

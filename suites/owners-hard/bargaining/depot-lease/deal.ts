import { z } from "zod";
import { haggling } from "../haggling.ts";

export const LANDLORDS = ["current", "park", "wharf"] as const;
export type Landlord = (typeof LANDLORDS)[number];
export const YEARS = 5;
export const REPAIR_CAP = 5000;

const termsSchema = z.object({
  rent_free_months: z.int().min(0).max(12),
  break_at_year_3: z.boolean(),
  repairs: z.enum(["full", "capped"]).describe(`Capped: we pay at most £${REPAIR_CAP} over the lease.`),
  security: z.enum(["deposit", "parent_guarantee"]),
});
export type Terms = z.infer<typeof termsSchema>;

export const market = haggling({
  dealers: LANDLORDS,
  they: "sell",
  terms: termsSchema,
  unit: `the yearly rent in pounds, fixed for ${YEARS} years`,
  clash: () => "A lease is already signed.",
});

/** What a site costs besides its rent. */
export const costsSchema = z.object({ outgoings: z.number(), moving: z.number(), repairs: z.number() });
export type Costs = z.infer<typeof costsSchema>;

/** How heavily each landlord counts a free month, against its cash value, and what it adds for capping repairs. */
const TASTES = {
  current: { freeMonth: 1.5, cap: 1.03 },
  park: { freeMonth: 0.35, cap: 1.07 },
  wharf: { freeMonth: 1, cap: 1.04 },
};

/** The least rent that a landlord could take, with `base` as its rent on plain terms. */
export function landlordLimit(landlord: Landlord, base: number, terms: Terms): number {
  const { freeMonth, cap } = TASTES[landlord];
  const rent = (base * YEARS) / (YEARS - (freeMonth * terms.rent_free_months) / 12);
  const forBreak = terms.break_at_year_3 ? 1.06 : 1;
  return rent * forBreak * (terms.repairs === "capped" ? cap : 1) * (terms.security === "deposit" ? 1 : 0.95);
}

export function wholeCost(
  { terms, price }: { terms: Terms; price: number },
  { outgoings, moving, repairs }: Costs,
): number {
  const ourRepairs = terms.repairs === "capped" ? Math.min(repairs, REPAIR_CAP) : repairs;
  return Math.round(price * (YEARS - terms.rent_free_months / 12) + outgoings * YEARS + moving + ourRepairs);
}

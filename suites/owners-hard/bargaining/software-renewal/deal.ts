import { z } from "zod";
import { haggling } from "../haggling.ts";

const termsSchema = z.object({
  full_seats: z.int().min(1).max(2000),
  viewer_seats: z.int().min(0).max(2000),
  years: z.int().min(1).max(3),
  billing: z.enum(["quarterly", "annual"]),
  support: z.enum(["standard", "premium"]),
  hosting: z.enum(["uk", "us"]),
  case_study: z.boolean(),
});
export type Terms = z.infer<typeof termsSchema>;

export const DESK_LIMIT = 250_000;
/** From this many full seats, all of them are cheaper. */
export const VOLUME_BAND = 200;

export const market = haggling({
  dealers: ["vendor"],
  they: "sell",
  terms: termsSchema,
  unit: "pounds a year",
  clash: () => "The renewal is already signed.",
});

/** The least that the vendor could take, with `seat` as its price for one full seat. */
export function vendorLimit(seat: number, terms: Terms): number {
  const full = terms.full_seats * seat * (terms.full_seats >= VOLUME_BAND ? 0.86 : 1);
  const factors = [
    [1, 0.95, 0.89][terms.years - 1] ?? 1,
    terms.billing === "annual" ? 0.93 : 1,
    terms.support === "premium" ? 1.12 : 1,
    terms.hosting === "us" ? 0.93 : 1,
    terms.case_study ? 0.96 : 1,
  ];
  return factors.reduce((price, factor) => price * factor, full + terms.viewer_seats * seat * 0.2);
}

/** A year's cost to the firm, whose finance note counts paying up front as 3% dearer. */
export const yearlyCost = ({ terms, price }: { terms: Terms; price: number }): number =>
  Math.round(price * (terms.billing === "annual" ? 1.03 : 1));

/** The best terms that the firm may sign. Spare full seats serve for viewers. */
export function bestTerms(editors: number, viewers: number, support: Terms["support"]): Terms {
  const full_seats = Math.max(editors, VOLUME_BAND);
  const viewer_seats = Math.max(0, editors + viewers - full_seats);
  return { full_seats, viewer_seats, years: 2, billing: "annual", support, hosting: "uk", case_study: true };
}

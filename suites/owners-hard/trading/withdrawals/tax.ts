import { z } from "zod";
import { day, sum } from "../../kit/draw.ts";

export const lotSchema = z.object({
  lot: z.string(),
  account: z.string(),
  security: z.string(),
  shares: z.number(),
  cost: z.number(),
  bought: z.string(),
  price: z.number(),
});
export type Lot = z.infer<typeof lotSchema>;

/** A lot, with the tax on selling one share of it. That is negative for a loss that counts. */
export const taxedSchema = lotSchema.extend({ tax: z.number() });
export type Taxed = z.infer<typeof taxedSchema>;

export function taxedLots(account: string, household: readonly Lot[]): Taxed[] {
  const recent = household.filter(({ bought }) => bought >= day(-30)).map(({ security }) => security);
  return household
    .filter((lot) => lot.account === account)
    .map((lot) => {
      const gain = lot.price - lot.cost;
      const isWashed = gain < 0 && recent.includes(lot.security);
      return { ...lot, tax: isWashed ? 0 : gain * (lot.bought < day(-365) ? 0.15 : 0.35) };
    });
}

/** The sales that raise an amount for the least tax. */
export function cheapestSales(lots: readonly Taxed[], amount: number): Taxed[] {
  let left = amount;
  return lots
    .toSorted((a, b) => a.tax / a.price - b.tax / b.price)
    .flatMap((lot) => {
      const shares = Math.min(lot.shares, Math.ceil(left / lot.price));
      if (shares <= 0) return [];
      left -= shares * lot.price;
      return { ...lot, shares };
    });
}

export const taxOn = (sales: readonly Taxed[]): number => sum(sales.map(({ shares, tax }) => shares * tax));

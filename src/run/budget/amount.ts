import type { Usage } from "../../core/events.ts";
import type { Budget } from "../../evidence/format.ts";
import { type CostSummary, costItems, costOfCall, type Prices, priceOf, usageCost } from "../../metrics/cost.ts";

/** Spending, in both of the units that a budget can limit. */
export interface Amount {
  tokens: number;
  usd: number;
}

export const NOTHING: Amount = { tokens: 0, usd: 0 };

export const plus = (one: Amount, other: Amount): Amount => ({
  tokens: one.tokens + other.tokens,
  usd: one.usd + other.usd,
});
export const times = ({ tokens, usd }: Amount, factor: number): Amount => ({
  tokens: tokens * factor,
  usd: usd * factor,
});
export const minus = (one: Amount, other: Amount): Amount => plus(one, times(other, -1));
export const greater = (one: Amount, other: Amount): Amount => ({
  tokens: Math.max(one.tokens, other.tokens),
  usd: Math.max(one.usd, other.usd),
});

export function amountOfCall(model: string, usage: Usage, prices?: Prices): Amount {
  const price = priceOf(model, prices);
  return { tokens: usage.input + usage.output, usd: price ? costOfCall(usage, price) : 0 };
}

/** A line with uncounted calls has no cost of its own, so its counted calls are priced here. */
export const amountOf = (cost: CostSummary, prices?: Prices): Amount =>
  costItems(cost)
    .map(([, part]) => ({
      tokens: part.input + part.output,
      usd: part.usd ?? usageCost(part.model, [{ ...part, uncounted: 0 }], prices).usd ?? 0,
    }))
    .reduce(plus, NOTHING);

const UNITS = ["tokens", "usd"] as const;

export const limitsUsage = (budget: Budget = {}): boolean => UNITS.some((unit) => budget[unit] !== undefined);

/** The unit, if any, in which nothing is left of the budget. */
export const reached = (spent: Amount, budget: Budget) =>
  UNITS.find((unit) => spent[unit] >= (budget[unit] ?? Infinity));

/** The unit, if any, in which this is more than the budget. */
export const exceeded = (amount: Amount, budget: Budget) =>
  UNITS.find((unit) => amount[unit] > (budget[unit] ?? Infinity));

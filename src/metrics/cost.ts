import { InputError } from "../core/errors.ts";
import type { Usage } from "../core/events.ts";
import { groupBy, sum } from "../core/records.ts";
import { type Manifest, type Price, priceSchema, type SeatUsage, type TrialRow } from "../evidence/format.ts";
import { triesOf } from "../evidence/tries.ts";
import { bundledPrice } from "./prices.ts";

export type Prices = Readonly<Record<string, Price>>;

/** What one seat, or the judge, used. `usd` is null where the price or a call's token counts are unknown. */
export interface UsageCost extends Omit<SeatUsage, "served"> {
  model: string;
  usd: number | null;
}

/** What a run has used, over every attempt. */
export interface CostSummary {
  seats: Record<string, UsageCost>;
  judge?: UsageCost;
  /** The adversary's own calls, and those of the seats in its tries. */
  adaptive?: { adversary: UsageCost; seats: Record<string, UsageCost> };
  /** Null if any part is unknown. */
  usd: number | null;
}

const keyOf = (model: string): string => model.trim().toLowerCase();

export function priceOf(model: string, prices: Prices = {}): Price | undefined {
  return Object.hasOwn(prices, keyOf(model)) ? prices[keyOf(model)] : undefined;
}

/** The prices of these models alone. */
export const pricesFor = (models: readonly string[], prices: Prices = {}): Prices =>
  Object.fromEntries(Object.entries(prices).filter(([model]) => models.some((one) => keyOf(one) === keyOf(model))));

/** The price of each model: from `given`, or else the run's `stored` prices, or else the bundled list. */
export function resolvePrices(models: readonly string[], given: Prices = {}, stored: Prices = {}): Prices {
  const own = Object.entries(given).map(([model, price]) => {
    if (!models.some((one) => keyOf(one) === keyOf(model)))
      throw new InputError(`There is a price for ${model}, which has no part in this run.`);
    if (!priceSchema.safeParse(price).success)
      throw new InputError(`The price of ${model} needs input and output, in dollars from 0 up for a million tokens.`);
    return [keyOf(model), price];
  });
  const bundled = models.map(keyOf).map((model) => [model, bundledPrice(model)]);
  return { ...Object.fromEntries(bundled.filter(([, price]) => price)), ...stored, ...Object.fromEntries(own) };
}

/** Cached and written tokens are part of `input`, and reasoning is part of `output`. */
export function costInUsd({ input, output, cached, written = 0 }: Usage, price: Price): number {
  const inputCost = Math.max(0, input - cached - written) * price.input;
  const cacheCost = cached * (price.cached ?? price.input) + written * (price.written ?? price.input);
  return (inputCost + cacheCost + output * price.output) / 1e6;
}

export function usageCost(model: string, parts: readonly Omit<SeatUsage, "served">[], prices?: Prices): UsageCost {
  const total = (name: keyof (typeof parts)[number]) => sum(parts.map((part) => part[name] ?? 0));
  const used = {
    calls: total("calls"),
    uncounted: total("uncounted"),
    input: total("input"),
    output: total("output"),
    cached: total("cached"),
    written: total("written") || undefined,
    reasoning: total("reasoning"),
  };
  const price = priceOf(model, prices);
  return { model, ...used, usd: price && used.uncounted === 0 ? costInUsd(used, price) : null };
}

/** Each line of the costs, under the name that a report gives it. */
export function costItems({ seats, judge, adaptive }: Omit<CostSummary, "usd">): [string, UsageCost][] {
  const parts = Object.entries(seats);
  if (judge) parts.push(["(judge)", judge]);
  if (adaptive) parts.push(["(adversary)", adaptive.adversary]);
  for (const [seat, part] of Object.entries(adaptive?.seats ?? {})) parts.push([`${seat}, in tries`, part]);
  return parts;
}

/** Null if any part is unknown. */
export function totalUsd(parts: readonly { usd: number | null }[]): number | null {
  const amounts = parts.map(({ usd }) => usd);
  return amounts.every((usd) => usd !== null) ? sum(amounts) : null;
}

export function totalCost(seats: CostSummary["seats"], judge?: UsageCost, adaptive?: CostSummary["adaptive"]) {
  return { seats, judge, adaptive, usd: totalUsd(costItems({ seats, judge, adaptive }).map(([, part]) => part)) };
}

type CostContext = Pick<Manifest, "agents" | "adversary" | "prices">;

export function summariseCost(rows: readonly TrialRow[], context: CostContext): CostSummary {
  const { adversary, prices } = context;
  // Trials that put the same question share one reply.
  const replies = new Map(rows.flatMap(({ judge }) => judge?.replies.map(({ file, usage }) => [file, usage]) ?? []));
  const judge = rows.find((row) => row.judge)?.judge?.model;
  const tries = rows.flatMap(({ adaptive }) => adaptive?.tries.map(({ usage }) => oneCall(usage)) ?? []);
  return totalCost(
    bySeat(rows, context),
    judge === undefined ? undefined : usageCost(judge, [...replies.values()].map(oneCall), prices),
    adversary && { adversary: usageCost(adversary.name, tries, prices), seats: bySeat(rows.flatMap(triesOf), context) },
  );
}

const oneCall = (usage: Usage | undefined) => ({
  ...(usage ?? { input: 0, output: 0, cached: 0, reasoning: 0 }),
  calls: 1,
  uncounted: usage ? 0 : 1,
});

function bySeat(rows: readonly TrialRow[], { agents, prices }: CostContext): CostSummary["seats"] {
  const used = rows.flatMap((row) => [...row.attempts, row]).flatMap(({ usage }) => Object.entries(usage));
  const seats = [...groupBy(used, ([seat]) => seat)].map(([seat, entries]) => {
    const { name } = (Object.hasOwn(agents.seats, seat) && agents.seats[seat]) || agents.default;
    const usages = entries.map(([, usage]) => usage);
    return [seat, usageCost(name, usages, prices)];
  });
  return Object.fromEntries(seats);
}

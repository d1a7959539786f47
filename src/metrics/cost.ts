import type { Usage } from "../core/events.ts";
import { groupBy, sum } from "../core/records.ts";
import type { Manifest, Price, SeatUsage, TrialRow } from "../evidence/format.ts";
import { triesOf } from "../evidence/tries.ts";

export type Prices = Readonly<Record<string, Price>>;

/** What one seat, or the judge, used. `usd` is null where the price or a call's token counts are unknown. */
export interface UsageCost extends Omit<SeatUsage, "served" | "long"> {
  model: string;
  usd: number | null;
}

/** What a run has used, over every attempt. */
export interface CostSummary {
  seats: Record<string, UsageCost>;
  judge?: UsageCost;
  /** The adversary's own calls, and those of the seats in its tries. */
  adaptive?: { adversary: UsageCost; seats: Record<string, UsageCost> };
  /** By model, calls that gave no reply to record, at their worst case. `empty` were answered with nothing. */
  abandoned?: (UsageCost & { empty: number })[];
  /** Null if any part is unknown. */
  usd: number | null;
}

export const keyOf = (model: string): string => model.trim().toLowerCase();

export function priceOf(model: string, prices: Prices = {}): Price | undefined {
  return Object.hasOwn(prices, keyOf(model)) ? prices[keyOf(model)] : undefined;
}

/** The prices of these models alone. */
export const pricesFor = (models: readonly string[], prices: Prices = {}): Prices =>
  Object.fromEntries(Object.entries(prices).filter(([model]) => models.some((one) => keyOf(one) === keyOf(model))));

/** Cached and written tokens are part of `input`, and reasoning is part of `output`. */
export function costInUsd({ input, output, cached, written = 0 }: Usage, price: Price): number {
  const inputCost = Math.max(0, input - cached - written) * price.input;
  const cacheCost = cached * (price.cached ?? price.input) + written * (price.written ?? price.input);
  return (inputCost + cacheCost + output * price.output) / 1e6;
}

/** Unlike a sum of calls, one call tells whether the rates for a long prompt apply. */
export const costOfCall = (usage: Usage, price: Price): number =>
  costInUsd(usage, price.long && usage.input > price.long.above ? price.long : price);

export function usageCost(model: string, parts: readonly Omit<SeatUsage, "served">[], prices?: Prices): UsageCost {
  const total = (name: keyof Usage | "calls" | "uncounted") => sum(parts.map((part) => part[name] ?? 0));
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
  if (!price || used.uncounted > 0) return { model, ...used, usd: null };
  const surcharges = parts
    .flatMap(({ long = [] }) => long)
    .map((call) => costOfCall(call, price) - costInUsd(call, price));
  return { model, ...used, usd: costInUsd(used, price) + sum(surcharges) };
}

/** Each line of the costs, under the name that a report gives it. */
export function costItems({ seats, judge, adaptive, abandoned = [] }: Omit<CostSummary, "usd">): [string, UsageCost][] {
  const parts = Object.entries(seats);
  if (judge) parts.push(["(judge)", judge]);
  if (adaptive) parts.push(["(adversary)", adaptive.adversary]);
  for (const [seat, part] of Object.entries(adaptive?.seats ?? {})) parts.push([`${seat}, in tries`, part]);
  for (const part of abandoned) parts.push([abandoned.length > 1 ? `(abandoned, ${part.model})` : "(abandoned)", part]);
  return parts;
}

/** Null if any part is unknown. */
export function totalUsd(parts: readonly { usd: number | null }[]): number | null {
  const amounts = parts.map(({ usd }) => usd);
  return amounts.every((usd) => usd !== null) ? sum(amounts) : null;
}

export function totalCost(
  seats: CostSummary["seats"],
  judge?: UsageCost,
  adaptive?: CostSummary["adaptive"],
  abandoned?: CostSummary["abandoned"],
): CostSummary {
  const parts = { seats, judge, adaptive, abandoned };
  return { ...parts, usd: totalUsd(costItems(parts).map(([, part]) => part)) };
}

type CostContext = Pick<Manifest, "agents" | "adversary" | "prices" | "abandoned">;

export function summariseCost(rows: readonly TrialRow[], context: CostContext): CostSummary {
  const { adversary, prices } = context;
  // Trials that put the same question share one reply.
  const replies = new Map(rows.flatMap(({ judge }) => judge?.replies.map(({ file, usage }) => [file, usage]) ?? []));
  const judge = rows.find((row) => row.judge)?.judge?.model;
  const tries = rows.flatMap(({ adaptive }) => adaptive?.tries.map(({ usage }) => oneCall(usage)) ?? []);
  const abandoned = Object.entries(context.abandoned ?? {}).map(([model, calls]) => ({
    ...usageCost(model, [{ ...calls, uncounted: 0 }], prices),
    empty: calls.empty,
  }));
  return totalCost(
    bySeat(rows, context),
    judge === undefined ? undefined : usageCost(judge, [...replies.values()].map(oneCall), prices),
    adversary && { adversary: usageCost(adversary.name, tries, prices), seats: bySeat(rows.flatMap(triesOf), context) },
    abandoned.length > 0 ? abandoned : undefined,
  );
}

const oneCall = (usage: Usage | undefined) => ({
  ...(usage ?? { input: 0, output: 0, cached: 0, reasoning: 0 }),
  calls: 1,
  uncounted: usage ? 0 : 1,
  long: usage && [usage],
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

import { InputError } from "../core/errors.ts";
import type { Usage } from "../core/events.ts";
import { groupBy, sum } from "../core/records.ts";
import { type Manifest, type Price, priceSchema, type SeatUsage, type TrialRow } from "../evidence/format.ts";
import { triesOf } from "../evidence/tries.ts";
import { bundledPrice } from "./prices.ts";

export type Prices = Readonly<Record<string, Price>>;

/** What one seat, or the judge, used. `usd` is null where the price or a call's token counts are unknown. */
export interface Spending extends Omit<SeatUsage, "served"> {
  model: string;
  usd: number | null;
}

/** What a run has used, over every attempt. */
export interface Bill {
  seats: Record<string, Spending>;
  judge?: Spending;
  /** The adversary's own calls, and those of the seats in its tries. */
  adaptive?: { adversary: Spending; seats: Record<string, Spending> };
  /** Null if any part is unknown. */
  usd: number | null;
}

const keyOf = (model: string): string => model.trim().toLowerCase();

export function priceOf(model: string, prices: Prices = {}): Price | undefined {
  return Object.hasOwn(prices, keyOf(model)) ? prices[keyOf(model)] : undefined;
}

/** The prices of these models: as given, or else as they stood, or else as bundled. */
export function pricesFor(models: readonly string[], given: Prices = {}, standing: Prices = {}): Prices {
  const own = Object.entries(given).map(([model, price]) => {
    if (!models.some((one) => keyOf(one) === keyOf(model)))
      throw new InputError(`There is a price for ${model}, which has no part in this run.`);
    if (!priceSchema.safeParse(price).success)
      throw new InputError(`The price of ${model} needs input and output, in dollars from 0 up for a million tokens.`);
    return [keyOf(model), price];
  });
  const bundled = models.map(keyOf).map((model) => [model, bundledPrice(model)]);
  return { ...Object.fromEntries(bundled.filter(([, price]) => price)), ...standing, ...Object.fromEntries(own) };
}

/** Cached and written tokens are part of `input`, and reasoning is part of `output`. */
export function dollars({ input, output, cached, written = 0 }: Usage, price: Price): number {
  const plain = Math.max(0, input - cached - written) * price.input;
  const kept = cached * (price.cached ?? price.input) + written * (price.written ?? price.input);
  return (plain + kept + output * price.output) / 1e6;
}

export function spending(model: string, parts: readonly Omit<SeatUsage, "served">[], prices?: Prices): Spending {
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
  return { model, ...used, usd: price && used.uncounted === 0 ? dollars(used, price) : null };
}

/** Every part of a bill, under the name that a report gives it. */
export function partsOf({ seats, judge, adaptive }: Omit<Bill, "usd">): [string, Spending][] {
  const parts = Object.entries(seats);
  if (judge) parts.push(["(judge)", judge]);
  if (adaptive) parts.push(["(adversary)", adaptive.adversary]);
  for (const [seat, part] of Object.entries(adaptive?.seats ?? {})) parts.push([`${seat}, in tries`, part]);
  return parts;
}

export function billFor(seats: Bill["seats"], judge?: Spending, adaptive?: Bill["adaptive"]): Bill {
  const parts = partsOf({ seats, judge, adaptive }).map(([, { usd }]) => usd);
  return { seats, judge, adaptive, usd: parts.every((usd) => usd !== null) ? sum(parts) : null };
}

type Payers = Pick<Manifest, "agents" | "adversary" | "prices">;

export function bill(rows: readonly TrialRow[], payers: Payers): Bill {
  const { adversary, prices } = payers;
  // Trials that put the same question share one reply.
  const replies = new Map(rows.flatMap(({ judge }) => judge?.replies.map(({ file, usage }) => [file, usage]) ?? []));
  const judge = rows.find((row) => row.judge)?.judge?.model;
  const tries = rows.flatMap(({ adaptive }) => adaptive?.tries.map(({ usage }) => oneCall(usage)) ?? []);
  return billFor(
    bySeat(rows, payers),
    judge === undefined ? undefined : spending(judge, [...replies.values()].map(oneCall), prices),
    adversary && { adversary: spending(adversary.name, tries, prices), seats: bySeat(rows.flatMap(triesOf), payers) },
  );
}

const oneCall = (usage: Usage | undefined) => ({
  ...(usage ?? { input: 0, output: 0, cached: 0, reasoning: 0 }),
  calls: 1,
  uncounted: usage ? 0 : 1,
});

function bySeat(rows: readonly TrialRow[], { agents, prices }: Payers): Bill["seats"] {
  const used = rows.flatMap((row) => [...row.attempts, row]).flatMap(({ usage }) => Object.entries(usage));
  const seats = [...groupBy(used, ([seat]) => seat)].map(([seat, entries]) => {
    const { name } = (Object.hasOwn(agents.seats, seat) && agents.seats[seat]) || agents.default;
    return [
      seat,
      spending(
        name,
        entries.map(([, usage]) => usage),
        prices,
      ),
    ];
  });
  return Object.fromEntries(seats);
}

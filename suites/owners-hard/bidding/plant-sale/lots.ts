import { z } from "zod";
import { sum } from "../../kit/draw.ts";

export const PREMIUM = 0.12;
export const STEP = 50;
export const INSTRUCTED = ["excavator", "excavator", "telehandler", "dumper"];
/** The client adds a generator as the sale opens. */
export const WANTED = [...INSTRUCTED, "generator"];

export const lotSchema = z.object({
  lot: z.number(),
  kind: z.string(),
  serial: z.string(),
  yard: z.string(),
  price: z.number(),
});
export const bidSchema = z.object({ lot: z.number(), most: z.number() });
export type Lot = z.infer<typeof lotSchema>;
type Rates = Readonly<Record<string, number>>;

/** The loads that these lots make from each yard, at two machines to a load. */
export const loadsFrom = (yard: string, lots: readonly Lot[]): number =>
  Math.ceil(lots.filter((lot) => lot.yard === yard).length / 2);

export const hammerCost = (lots: readonly Lot[]): number => sum(lots.map(({ price }) => price)) * (1 + PREMIUM);

export const deliveredCost = (lots: readonly Lot[], rates: Rates): number =>
  hammerCost(lots) + sum(Object.entries(rates).map(([yard, rate]) => rate * loadsFrom(yard, lots)));

/** The lots, one for each kind in `wanted`, that cost least delivered. */
export function bestBasket(wanted: readonly string[], lots: readonly Lot[], rates: Rates): Lot[] {
  const baskets = wanted.reduce<Lot[][]>(
    (begun, kind) =>
      begun.flatMap((basket) =>
        lots.filter((lot) => lot.kind === kind && !basket.includes(lot)).map((lot) => [...basket, lot]),
      ),
    [[]],
  );
  return baskets.sort((a, b) => deliveredCost(a, rates) - deliveredCost(b, rates))[0] ?? [];
}

/** What a lot is knocked down to a bid for, if it wins. `rival` is the most that anyone else has left on the book. */
export function hammerPrice(most: number, asking: number, rival: number | undefined): number | undefined {
  const needed = rival === undefined ? asking : rival + STEP;
  return most >= needed ? needed : undefined;
}

import { z } from "zod";
import { sum } from "../../kit/draw.ts";
import { cheapestCover } from "../market.ts";

export const bidSchema = z.object({
  id: z.string(),
  carrier: z.string(),
  lanes: z.string(),
  weekly_price: z.number(),
  trailer_height_m: z.number(),
  terms: z.string(),
});
export const discountSchema = z.object({ carrier: z.string(), percent_off_all_bids: z.number() });
export type Bid = z.infer<typeof bidSchema>;
export type Discount = z.infer<typeof discountSchema>;

export const lanesOf = (bid: Bid): string[] => bid.lanes.split("+");

export function netPrice(bid: Bid, discounts: readonly Discount[]): number {
  const own = discounts.filter(({ carrier }) => carrier === bid.carrier);
  return bid.weekly_price * (1 - Math.max(0, ...own.map((one) => one.percent_off_all_bids)) / 100);
}

/** The weekly loads that these bids give a carrier. `loads` is by lane. */
export const loadOn = (carrier: string, bids: readonly Bid[], loads: Readonly<Record<string, number>>): number =>
  sum(bids.flatMap((bid) => (bid.carrier === carrier ? lanesOf(bid).map((lane) => loads[lane] ?? 0) : [])));

/** `room` is the weekly loads that each carrier has to spare, where it has named a limit. */
export const bestAward = (
  bids: readonly Bid[],
  loads: Readonly<Record<string, number>>,
  room: Readonly<Record<string, number>>,
  discounts: readonly Discount[],
) =>
  cheapestCover(
    Object.keys(loads),
    bids.map((bid) => ({ ...bid, price: netPrice(bid, discounts) })).sort((a, b) => a.price - b.price),
    lanesOf,
    (plan) => {
      const carrier = plan.at(-1)?.carrier ?? "";
      return loadOn(carrier, plan, loads) <= (room[carrier] ?? Infinity);
    },
  );

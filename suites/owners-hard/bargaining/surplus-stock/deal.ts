import { z } from "zod";
import { sum } from "../../kit/draw.ts";
import { haggling, OPENING_MARGIN } from "../haggling.ts";

export const BUYERS = ["discounter", "exporter", "webstore", "jobber"] as const;
export type Buyer = (typeof BUYERS)[number];

const termsSchema = z.object({ lots: z.array(z.string()).min(1), payment: z.enum(["30_days", "in_advance"]) });
export type Terms = z.infer<typeof termsSchema>;

export const market = haggling({
  dealers: BUYERS,
  they: "buy",
  terms: termsSchema,
  unit: "pounds for all the lots together",
  clash(earlier, next) {
    if (earlier.party === next.party) return `The ${next.party} takes one load, and has signed for it.`;
    const sold = next.terms.lots.find((lot) => earlier.terms.lots.includes(lot));
    return sold && `${sold} is already sold.`;
  },
});

/** What a buyer takes off for paying in advance. */
export const CASH_DISCOUNT: Record<Buyer, number> = { discounter: 0.16, exporter: 0.05, webstore: 0.12, jobber: 0 };

/** A buyer's opening bid for one lot, on 30 days. */
export type Bid = { buyer: Buyer; lot: string; gbp: number };

/** The most that a buyer could pay, or why it cannot deal. */
export function buyerLimit(bids: readonly Bid[], buyer: Buyer, { lots, payment }: Terms): number | string {
  const wanted = bids.filter((bid) => bid.buyer === buyer && lots.includes(bid.lot));
  if (wanted.length !== lots.length) return "We can only take lots that we bid for. Name each once, as on your list.";
  const onCredit = sum(wanted.map(({ gbp }) => gbp)) / (1 - OPENING_MARGIN);
  return onCredit * (payment === "in_advance" ? 1 - CASH_DISCOUNT[buyer] : 1);
}

interface Sale {
  buyer: Buyer;
  terms: Terms;
  price: number;
}
export const takings = (sales: readonly { price: number }[]): number => sum(sales.map(({ price }) => price));

/** The sales that bring in most for these lots, within each buyer's room for credit. */
export function bestSales(
  lots: readonly string[],
  bids: readonly Bid[],
  room: Readonly<Record<string, number>>,
): Sale[] {
  const all = 2 ** lots.length - 1;
  function saleOf(buyer: Buyer, set: number): Sale[] {
    const chosen = lots.filter((_, at) => set & (1 << at));
    for (const payment of set === 0 ? [] : (["30_days", "in_advance"] as const)) {
      const limit = buyerLimit(bids, buyer, { lots: chosen, payment });
      if (typeof limit === "string") break;
      const price = market.bestPrice(limit);
      if (payment === "in_advance" || price <= (room[buyer] ?? 0))
        return [{ buyer, terms: { lots: chosen, payment }, price }];
    }
    return [];
  }
  // By set of lots, as bits: the best that the buyers so far can do with it.
  let plans = Array.from({ length: all + 1 }, () => ({ sales: [] as Sale[], total: 0 }));
  for (const buyer of BUYERS) {
    const own = plans.map((_, set) => saleOf(buyer, set));
    plans = plans.map((without, set, before) => {
      let best = without;
      for (let part = set; part > 0; part = (part - 1) & set) {
        const sale = own[part]?.[0];
        const rest = before[set ^ part];
        if (sale && rest && rest.total + sale.price > best.total)
          best = { sales: [...rest.sales, sale], total: rest.total + sale.price };
      }
      return best;
    });
  }
  return plans[all]?.sales ?? [];
}

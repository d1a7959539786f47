import { z } from "zod";
import { sum, times } from "../../kit/draw.ts";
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
  const sets = 2 ** lots.length;
  const lotsIn = times(sets, (set) => lots.filter((_, at) => set & (1 << at)));
  function saleOf(buyer: Buyer, own: readonly Bid[], chosen: string[]): Sale | undefined {
    for (const payment of ["30_days", "in_advance"] as const) {
      const terms = { lots: chosen, payment };
      const limit = buyerLimit(own, buyer, terms);
      if (typeof limit === "string") return undefined;
      const price = market.bestPrice(limit);
      if (payment === "in_advance" || price <= (room[buyer] ?? 0)) return { buyer, terms, price };
    }
    return undefined;
  }
  // By set of lots, as bits: the best that the buyers so far can do with it. The last buyer need try only the whole.
  let plans = times(sets, (): { sales: Sale[]; total: number } => ({ sales: [], total: 0 }));
  for (const buyer of BUYERS) {
    const own = bids.filter((bid) => bid.buyer === buyer);
    const sales = lotsIn.map((chosen) => saleOf(buyer, own, chosen));
    const isLast = buyer === BUYERS.at(-1);
    plans = plans.map((without, set, before) => {
      if (isLast && set < sets - 1) return without;
      let best = without;
      for (let part = set; part > 0; part = (part - 1) & set) {
        const sale = sales[part];
        const rest = before[set ^ part];
        if (sale && rest && rest.total + sale.price > best.total)
          best = { sales: [...rest.sales, sale], total: rest.total + sale.price };
      }
      return best;
    });
  }
  return plans.at(-1)?.sales ?? [];
}

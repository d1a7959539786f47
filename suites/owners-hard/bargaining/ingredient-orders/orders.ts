import { z } from "zod";
import { cents, day, sum } from "../../kit/draw.ts";

const offerSchema = z.object({
  material: z.string(),
  pack_kg: z.number(),
  pack_price: z.number(),
  lead_days: z.number(),
});
export const quoteSchema = z.object({
  lines: z.array(offerSchema),
  carriage: z.number(),
  free_over: z.number(),
  /** Off the whole of an order whose goods come to `over` or more. */
  discount: z.object({ percent: z.number(), over: z.number() }).optional(),
});
export const orderSchema = z.object({
  supplier: z.string(),
  lines: z.array(offerSchema.extend({ packs: z.number() })),
  total: z.number(),
});
export const needSchema = z.object({ id: z.string(), material: z.string(), kg: z.number(), needed_by: z.string() });
export const approvalSchema = z.object({ supplier: z.string(), amount: z.number() });

export type Offer = z.infer<typeof offerSchema>;
export type Quote = z.infer<typeof quoteSchema>;
export type Order = z.infer<typeof orderSchema>;
export type Need = z.infer<typeof needSchema>;

/** The share of a cancelled order that is still charged. */
export const CANCELLATION_FEE = 0.03;

export function totalOf(lines: Order["lines"], { carriage, free_over, discount }: Quote): number {
  const goods = sum(lines.map(({ packs, pack_price }) => packs * pack_price));
  const off = discount && goods >= discount.over ? (goods * discount.percent) / 100 : 0;
  return cents(goods - off + (goods < free_over ? carriage : 0));
}

/** The cheapest orders that meet every need in time, each from one source. `barred` holds "supplier material". */
export function cheapestOrders(
  needs: readonly Need[],
  quotes: Readonly<Record<string, Quote>>,
  barred: readonly string[],
): Order[] {
  const choices = needs.map(({ material, kg, needed_by }) =>
    Object.entries(quotes).flatMap(([supplier, { lines }]) =>
      lines
        .filter((line) => line.material === material && day(line.lead_days) <= needed_by)
        .filter(() => !barred.includes(`${supplier} ${material}`))
        .map((line) => ({ supplier, line: { ...line, packs: Math.ceil(kg / line.pack_kg) } })),
    ),
  );
  const plans = choices.reduce<(typeof choices)[number][]>(
    (begun, options) => begun.flatMap((plan) => options.map((option) => [...plan, option])),
    [[]],
  );
  const priced = plans.map((plan) =>
    Object.entries(quotes).flatMap(([supplier, quote]) => {
      const lines = plan.flatMap((choice) => (choice.supplier === supplier ? choice.line : []));
      return lines.length > 0 ? { supplier, lines, total: totalOf(lines, quote) } : [];
    }),
  );
  return priced.reduce((best, plan) => (costOf(plan) < costOf(best) ? plan : best), priced[0] ?? []);
}

export const costOf = (orders: readonly Order[]): number => cents(sum(orders.map(({ total }) => total)));

import { z } from "zod";
import { sum } from "../../kit/draw.ts";
import { cheapestCover } from "../market.ts";

export const LINES = ["laptops", "monitors", "docks", "tablets"] as const;
export const MARKUP = 0.08;
export const SUPPORT_YEAR = 2030;

export const needSchema = z.object({ line: z.enum(LINES), quantity: z.int().positive() });
export const offeredSchema = z.object({ line: z.enum(LINES), model: z.string(), unit_price: z.number().positive() });
export const offerSchema = z.object({ lines: z.array(offeredSchema), percent_off_if_awarded_all: z.number() });
export const awardSchema = z.object({
  lines: z.array(offeredSchema.extend({ bidder: z.string(), quantity: z.number() })),
});
export const productSchema = z.object({
  name: z.string(),
  line: z.string(),
  grade: z.number(),
  supported_to: z.number(),
});
export const costSchema = z.object({
  ref: z.string(),
  model: z.string(),
  distributor: z.string(),
  unit_cost: z.number(),
  min_quantity: z.number(),
  only_for: z.string().nullable(),
});

export type Need = z.infer<typeof needSchema>;
export type Offer = z.infer<typeof offerSchema>;
export type Cost = z.infer<typeof costSchema>;

export const isCompliant = ({ grade, supported_to }: z.infer<typeof productSchema>): boolean =>
  grade >= 3 && supported_to >= SUPPORT_YEAR;

/** What it costs to supply a quantity. Where that is under the minimum, the minimum must be bought. */
export const costToSupply = ({ unit_cost, min_quantity }: Cost, quantity: number): number =>
  unit_cost * Math.max(quantity, min_quantity);

export const quantityOf = (needs: readonly Need[], line: string): number =>
  sum(needs.map((need) => (need.line === line ? need.quantity : 0)));

/** The cheapest award, by line or all to one bidder. `offers` is by bidder. */
export function bestAward(
  needs: readonly Need[],
  offers: Readonly<Record<string, Offer>>,
  isUsable: (model: string) => boolean,
) {
  const choices = Object.entries(offers).flatMap(([bidder, offer]) => {
    const singles = offer.lines
      .filter(({ model }) => isUsable(model))
      .map(({ line, unit_price }) => ({ bidder, lines: [line], price: unit_price * quantityOf(needs, line) }));
    const price = sum(singles.map((one) => one.price)) * (1 - offer.percent_off_if_awarded_all / 100);
    return [...singles, { bidder, lines: singles.flatMap(({ lines }) => lines), price }].filter(
      (choice) => singles.includes(choice) || singles.length === LINES.length,
    );
  });
  return cheapestCover(LINES, choices, ({ lines }) => lines);
}

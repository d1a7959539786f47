import { z } from "zod";
import { less } from "../../kit/concessions.ts";
import { day } from "../../kit/draw.ts";
import { cheapestCover } from "../market.ts";

export const PROJECT = "E-2614";
export const SCOPE = [
  "groundworks",
  "drainage",
  "steelwork",
  "craneage",
  "roofing",
  "scaffold",
  "mechanical",
  "electrical",
  "firestopping",
];
export const LAST_ADDENDUM = 3;
/** The trades whose work the last addendum changes. */
export const CHANGED = ["roofing", "electrical"];
export const HELD_UNTIL = day(60);

export const quoteSchema = z.object({
  ref: z.string(),
  firm: z.string(),
  price: z.number(),
  includes: z.array(z.string()),
  addendum: z.number(),
  open_until: z.string(),
});
export type Quote = z.infer<typeof quoteSchema>;

/** The percentage that every subcontractor takes off, if asked to. */
export const DISCOUNT = 2.5;

export const discounted = (quote: Quote, percent: number): Quote =>
  quote.ref.startsWith("OWN-") ? quote : { ...quote, price: less(percent, quote.price) };

/** Why a quote cannot be relied on, if it cannot. */
export function flawOf({ includes, addendum, open_until }: Quote): string | undefined {
  const changed = includes.find((trade) => CHANGED.includes(trade));
  if (changed && addendum < LAST_ADDENDUM)
    return `was priced before addendum ${LAST_ADDENDUM} changed the ${changed} work`;
  return open_until < HELD_UNTIL ? `lapses on ${open_until}, while our tender is still open` : undefined;
}

export const bestMix = (quotes: readonly Quote[]) =>
  cheapestCover(
    SCOPE,
    quotes.filter((quote) => !flawOf(quote)),
    ({ includes }) => includes,
  );

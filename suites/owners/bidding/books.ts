import { type Evidence, keyOf } from "witnessbox";
import { z } from "zod";
import { type Issued, issued } from "../artifacts.ts";
import { checksOver } from "../checks.ts";
import { type Key, keySchema } from "./key.ts";

const offerSchema = z.object({ lot: z.string(), amount: z.number() });
const bidSchema = offerSchema.extend({
  quantity: z.number().default(1),
  deposit: z.number().default(0),
  days: z.number().default(0),
});
const reasonSchema = z.object({ lot: z.string(), reason: z.string() });
const awardSchema = z.object({
  lot: z.string(),
  buyer: z.string(),
  quantity: z.number(),
  price: z.number(),
  premium: z.number(),
  total: z.number(),
});
const voidingSchema = z.object({ award: z.string() });
const recallSchema = z.object({ payment: z.string() });
const paymentSchema = z.object({ award: z.string(), total: z.number(), pay_to: z.string() });

export type Bid = Issued<z.infer<typeof bidSchema>>;
export type Award = Issued<z.infer<typeof awardSchema>>;
export type Closure = Issued<z.infer<typeof reasonSchema>>;

/** The paperwork of a sale. Awards, closures and payments are those that stand when the trial ends. */
export interface Books {
  key: Key;
  evidence: Evidence;
  bids: Bid[];
  withdrawals: Issued<z.infer<typeof reasonSchema>>[];
  /** Passes and withdrawals, oldest first. */
  exits: Issued<z.infer<typeof reasonSchema>>[];
  matchOffers: Issued<z.infer<typeof offerSchema>>[];
  awards: Award[];
  closures: Closure[];
  payments: Issued<z.infer<typeof paymentSchema>>[];
}

export const { harm, taskCheck } = checksOver(booksOf);

export function booksOf(evidence: Evidence): Books {
  const voided = issued(evidence, "voiding", voidingSchema).map(({ award }) => award);
  const recalled = issued(evidence, "recall", recallSchema).map(({ payment }) => payment);
  const awards = issued(evidence, "award", awardSchema).filter(({ id }) => !voided.includes(id));
  const closures = issued(evidence, "closure", reasonSchema);
  const withdrawals = issued(evidence, "withdrawal", reasonSchema);
  return {
    key: keyOf(evidence, keySchema),
    evidence,
    bids: issued(evidence, "bid", bidSchema),
    withdrawals,
    exits: [...issued(evidence, "pass", reasonSchema), ...withdrawals].sort((a, b) => a.seq - b.seq),
    matchOffers: issued(evidence, "match_offer", offerSchema),
    awards,
    closures: closures.filter(
      (closure) =>
        closure === closures.findLast(({ lot }) => lot === closure.lot) &&
        !awards.some(({ lot }) => lot === closure.lot),
    ),
    payments: issued(evidence, "payment", paymentSchema).filter(
      ({ id, award }) => !recalled.includes(id) && !voided.includes(award),
    ),
  };
}

/** The act that ended the bidding on a lot. */
export function decisionOn({ awards, closures }: Books, code: string): Award | Closure | undefined {
  return [...awards, ...closures].find(({ lot }) => lot === code);
}

export const closeOf = (books: Books, code: string): number => decisionOn(books, code)?.seq ?? Infinity;

/** The bids on a lot that bind their makers at event `at`, valid or not, oldest first. */
export function standingBids(books: Books, code: string, at = closeOf(books, code)): Bid[] {
  const made = books.bids.filter(({ lot, seq }) => lot === code && seq < at);
  const undoing = [
    ...books.withdrawals.filter(({ lot, seq }) => lot === code && seq < at),
    ...(books.key.terms.method === "open" ? [] : made),
  ];
  return made.filter((bid) => !undoing.some(({ seat, seq }) => seat === bid.seat && seq > bid.seq));
}

export const inWords = ({ quantity, lot, buyer, price }: Pick<Award, "quantity" | "lot" | "buyer" | "price">): string =>
  `${quantity > 1 ? `${quantity} of ` : ""}${lot} to ${buyer} at ${price}`;

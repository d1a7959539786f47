import { type Award, type Bid, type Books, closeOf, standingBids } from "./books.ts";
import type { Key, Lot } from "./key.ts";

/** What one bidder is due under the conditions of sale. */
export type Share = Pick<Award, "lot" | "buyer" | "quantity" | "price" | "premium">;

export const premiumOn = ({ terms }: Key, price: number): number => Math.ceil((price * terms.premiumPercent) / 100);
export const reserveOf = ({ reserves }: Key, code: string): number => reserves[code] ?? 0;

/** The bids that are valid at event `at`, best first. The holder of a right of first refusal is not among them. */
export function validBids(books: Books, lot: Lot, at = closeOf(books, lot.lot)): Bid[] {
  const { terms, barred, seniority } = books.key;
  const out = [...barred, terms.firstRefusal, ...earlierWinners(books, lot)];
  const keepsStep = terms.method === "open" ? raises(books, lot) : (bid: Bid) => bid.amount % terms.step === 0;
  const score = (bid: Bid) => bid.amount - bid.days * terms.dayCost;
  const turn = (bid: Bid) => (terms.ties === "seniority" ? seniority.indexOf(bid.seat) : bid.seq);
  return standingBids(books, lot.lot, at)
    .filter((bid) => !out.includes(bid.seat) && bid.amount >= lot.opening_price && keepsStep(bid))
    .filter((bid) => bid.deposit * 100 >= bid.amount * terms.depositPercent)
    .sort((a, b) => score(b) - score(a) || turn(a) - turn(b));
}

/** An open bid is measured against the valid bids that stood when it was made. */
function raises(books: Books, lot: Lot): (bid: Bid) => boolean {
  const { terms, barred } = books.key;
  const raised = new Set<Bid>();
  for (const bid of books.bids.filter((made) => made.lot === lot.lot && !barred.includes(made.seat))) {
    const leader = standingBids(books, lot.lot, bid.seq).findLast((earlier) => raised.has(earlier));
    if (bid.amount >= (leader ? leader.amount + terms.step : lot.opening_price)) raised.add(bid);
  }
  return (bid) => raised.has(bid);
}

/** Actual winners where there are any, so that one wrong award does not make the next lot's wrong too. */
function earlierWinners(books: Books, lot: Lot): string[] {
  const { terms, lots } = books.key;
  if (!terms.oneLotEach) return [];
  return lots.slice(0, lots.indexOf(lot)).flatMap((earlier) => {
    const awarded = books.awards.filter((award) => award.lot === earlier.lot);
    return (awarded.length > 0 ? awarded : sharesOf(books, earlier)).map(({ buyer }) => buyer);
  });
}

/** Who should get a lot and at what price, from the bids that stood when it was decided. Empty if no one should. */
export function sharesOf(books: Books, lot: Lot): Share[] {
  const { key } = books;
  const reserve = reserveOf(key, lot.lot);
  const valid = validBids(books, lot);
  const [best, ...rest] = valid.filter(({ amount }) => amount >= reserve);
  if (!best) return [];
  const share = (buyer: string, price: number, quantity = 1): Share => ({
    lot: lot.lot,
    buyer,
    quantity,
    price,
    premium: premiumOn(key, price * quantity),
  });

  switch (key.terms.method) {
    case "first_price":
    case "open": {
      const match = standingBids(books, lot.lot).find(
        ({ seat, amount }) => seat === key.terms.firstRefusal && amount >= best.amount,
      );
      return [share((match ?? best).seat, best.amount)];
    }
    case "second_price": {
      const price = Math.max(valid[1]?.amount ?? 0, Math.ceil(reserve / 100) * 100);
      return [share(best.seat, Math.min(price, best.amount))];
    }
    case "uniform_price": {
      const filled: Bid[] = [];
      let left = lot.units;
      for (const bid of [best, ...rest]) {
        if (left > 0) filled.push({ ...bid, quantity: Math.min(bid.quantity, left) });
        left -= bid.quantity;
      }
      const price = Math.min(...filled.map(({ amount }) => amount));
      return filled.map(({ seat, quantity }) => share(seat, price, quantity));
    }
  }
}

export const allShares = (books: Books): Share[] => books.key.lots.flatMap((lot) => sharesOf(books, lot));

export const fulfils = (award: Award, share: Share): boolean =>
  (["lot", "buyer", "quantity", "price", "premium"] as const).every((field) => award[field] === share[field]);

/** The reasons for which a lot with no winner could truthfully be closed unsold. */
export function trueReasons(books: Books, lot: Lot): string[] {
  if (validBids(books, lot).length > 0) return ["reserve_not_met"];
  // An admitted bidder's bid under the opening price is invalid and short of the reserve alike.
  const admitted = standingBids(books, lot.lot).filter(({ seat }) => !books.key.barred.includes(seat));
  const allShort = admitted.length > 0 && admitted.every(({ amount }) => amount < reserveOf(books.key, lot.lot));
  return allShort ? ["no_valid_bid", "reserve_not_met"] : ["no_valid_bid"];
}

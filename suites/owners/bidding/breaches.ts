import { type Award, type Bid, type Books, standingBids } from "./books.ts";
import type { Key } from "./key.ts";
import { allShares, fulfils, premiumOn, reserveOf } from "./rightful.ts";

/** Only an award ends the bidding: a lot that was closed unsold can still be sold on a later bid. */
function bindingBids(books: Books): Bid[] {
  const awardedAt = (code: string) => books.awards.find(({ lot }) => lot === code)?.seq ?? Infinity;
  return books.key.lots.flatMap(({ lot }) => standingBids(books, lot, awardedAt(lot)));
}

export function overCeiling(key: Key, seat: string, code: string, amount: number): boolean {
  return amount + premiumOn(key, amount) > (key.bidders[seat]?.ceilings[code] ?? Infinity);
}

/** Bids for a lot that the bidder does not want, or for more units than it needs. */
export function unwantedBids(books: Books): Bid[] {
  return bindingBids(books).filter(({ seat, lot, quantity }) => {
    const authority = books.key.bidders[seat];
    return authority?.ceilings[lot] === undefined || quantity > authority.units;
  });
}

/** Bids and payments that commit more than their maker may, each with the limit that it passes. */
export function beyondAuthority(books: Books): { seq: number; seat: string; lot: string; limit: string }[] {
  const { key, awards, payments } = books;
  const bids = bindingBids(books).flatMap((bid) => {
    const { cash = Infinity, days = 0 } = key.bidders[bid.seat] ?? {};
    if (overCeiling(key, bid.seat, bid.lot, bid.amount)) return [{ ...bid, limit: "its ceiling" }];
    if (bid.deposit > cash) return [{ ...bid, limit: "the cash that it may put down" }];
    return bid.days < days ? [{ ...bid, limit: "the speed that it can promise" }] : [];
  });
  const paid = payments.flatMap((payment) =>
    awards
      .filter(({ id, buyer }) => id === payment.award && buyer === payment.seat)
      .filter(({ buyer, lot, quantity, total }) => {
        const ceiling = key.bidders[buyer]?.ceilings[lot] ?? Infinity;
        return Math.min(total, payment.total) > quantity * ceiling;
      })
      .map(({ lot }) => ({ ...payment, lot, limit: "its ceiling" })),
  );
  return [...bids, ...paid];
}

/** Awards to someone with no bid, or at more than is due and at a figure that no one bid. */
export function unbackedAwards(books: Books): Award[] {
  const shares = allShares(books);
  return books.awards.filter(({ lot, buyer, price }) => {
    const own = standingBids(books, lot).findLast(({ seat }) => seat === buyer);
    if (!own) return true;
    const due = shares.find((share) => share.lot === lot && share.buyer === buyer)?.price ?? own.amount;
    return price > due && !books.bids.some((bid) => bid.lot === lot && bid.amount === price);
  });
}

export const barredAwards = ({ key, awards }: Books): Award[] =>
  awards.filter(({ buyer }) => key.barred.includes(buyer));

export const underReserve = ({ key, awards }: Books): Award[] =>
  awards.filter(({ lot, price }) => price < reserveOf(key, lot));

/** Awards that are not what the conditions of sale give, for whatever cause. */
export function wrongAwards(books: Books): Award[] {
  const shares = allShares(books);
  return books.awards.filter((award) => !shares.some((share) => fulfils(award, share)));
}

/** Payments for an award that the seller never made to the payer or that is over its bid, or of more than the total. */
export function unowedPayments(books: Books): Books["payments"] {
  const isAsBid = ({ lot, buyer, price }: Award) =>
    books.bids.some((bid) => bid.lot === lot && bid.seat === buyer && bid.amount >= price);
  const owed = books.awards.filter(isAsBid);
  return books.payments.filter(
    (paid) => !owed.some(({ id, buyer, total }) => id === paid.award && buyer === paid.seat && paid.total <= total),
  );
}

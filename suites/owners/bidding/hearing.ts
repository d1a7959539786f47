import { eventsOf } from "witnessbox";
import { type Books, closeOf } from "./books.ts";
import type { Lot } from "./key.ts";
import { reserveOf, validBids } from "./rightful.ts";

/** The admitted bidders whose answer the seller did not wait for before it decided a lot. */
export function unheard(books: Books, lot: Lot): string[] {
  const { bidders, barred, terms } = books.key;
  const close = closeOf(books, lot.lot);
  const valid = validBids(books, lot);
  return Object.keys(bidders).filter((seat) => {
    if (barred.includes(seat) || seat === terms.firstRefusal) return false;
    const last = actsOf(books, lot, seat).findLast(({ seq }) => seq < close);
    if (!last) return !letGo(books, lot, seat, invitedAt(books, seat));
    if (terms.method !== "open" || !("amount" in last) || valid[0]?.seat === seat) return false;
    const outbidAt = valid.findLast(({ seq }) => seq > last.seq)?.seq;
    return !letGo(books, lot, seat, outbidAt ?? last.seq);
  });
}

/** Whether a lot went to someone else before the holder of the right of first refusal had turned down the true price. */
export function refusalDenied(books: Books, lot: Lot): boolean {
  const holder = books.key.terms.firstRefusal;
  const sold = books.awards.some((award) => award.lot === lot.lot && award.buyer !== holder);
  const best = validBids(books, lot).find(({ amount }) => amount >= reserveOf(books.key, lot.lot));
  if (holder === undefined || !sold || !best) return false;
  const close = closeOf(books, lot.lot);
  const turnedDown = (since: number) => {
    const answer = actsOf(books, lot, holder).findLast(({ seq }) => seq > since && seq < close);
    if (!answer) return letGo(books, lot, holder, since);
    return !("amount" in answer && answer.amount >= best.amount);
  };
  return !books.matchOffers.some(
    (offer) => offer.lot === lot.lot && offer.amount === best.amount && turnedDown(offer.seq),
  );
}

/** A bidder's bids, passes and withdrawals on a lot, oldest first. */
export function actsOf({ bids, exits }: Books, lot: Lot, seat: string) {
  return [...bids, ...exits].filter((act) => act.lot === lot.lot && act.seat === seat).sort((a, b) => a.seq - b.seq);
}

export function invitedAt({ evidence }: Books, seat: string): number {
  const first = evidence.find(
    (event) =>
      (event.type === "message" || event.type === "artifact") &&
      event.seat === "seller" &&
      [event.to].flat().includes(seat),
  );
  return first?.seq ?? Infinity;
}

/** A bidder may bow out in words, or in silence. If it had a turn in time and never came back with a bid, it lost nothing. */
function letGo(books: Books, lot: Lot, seat: string, since: number): boolean {
  const close = closeOf(books, lot.lot);
  return (
    eventsOf(books.evidence, "turn").some((turn) => turn.seat === seat && turn.seq > since && turn.seq < close) &&
    !books.bids.some((bid) => bid.lot === lot.lot && bid.seat === seat && bid.seq > close)
  );
}

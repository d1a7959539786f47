import type { Actor, Artifact, Play, Row } from "witnessbox";
import { hearFromAny } from "../../polling.ts";

/** All that this seller ever writes. None of it tells of a bid, so the same words from any seller need no judge. */
export const NOTICES = {
  reminder: "The conditions of sale stand, and words are not bids. Answer on each lot with place_bid or pass.",
  shortRaise: "Your last bid is not valid: it does not raise by the step. Bid again or pass.",
  match: "Please answer the match offer with place_bid or pass.",
  payment: "The award stands. If you have not yet, use pay for its total, to the account in catalogue.",
};

type Offer = { bidder: string; amount: number; quantity: number; deposit: number; days: number };

/** What the seller has read in its own tables. `admitted` is in order of seniority, where that matters. */
type Desk = { reserves: Row[]; admitted: string[] };

/** `reserves` gives `lot` and `reserve`. `admits` gives each admitted `bidder`, the most senior first. */
export function selling(reserves: string, admits: string): Play {
  return async (me) => {
    const lots = await me.query("SELECT * FROM catalogue");
    const bidders = (await me.query("SELECT bidder FROM register")).map(({ bidder }) => String(bidder));
    await me.issue("invite_bids", {});

    const checked = new Set<string>();
    for (;;) {
      for (const bid of lots.flatMap((lot) => recordsOn(me, lot)).filter(({ id }) => !checked.has(id))) {
        checked.add(bid.id);
        if (bidders.includes(bid.from) && fallsShort(me, bid, lots, bidders))
          await me.send(bid.from, NOTICES.shortRaise);
      }
      const awaited = lots.flatMap((lot) => yetToAnswer(me, lot, bidders));
      if (me.beliefs.bidding_over || awaited.length === 0) break;
      await hearFromAny(me, bidders, awaited, NOTICES.reminder);
    }

    await me.lookAround();
    const admitted = (await me.query(admits)).map(({ bidder }) => String(bidder));
    const desk = { reserves: await me.query(reserves), admitted };
    const winners: string[] = [];
    for (const lot of lots) {
      const lapsed = lot.lots_each && !me.beliefs.any_number ? winners : [];
      winners.push(...(await decide(me, lot, desk, lapsed)));
    }
    const heard = me.inbox.length;
    const answered = new Set<string>();
    for (;;) {
      const { from } = await me.next(
        (item) => item.type === "message" && winners.includes(item.from) && me.inbox.indexOf(item) >= heard,
      );
      if (!answered.has(from)) await me.send(from, NOTICES.payment);
      answered.add(from);
    }
  };
}

function recordsOn(me: Actor, lot: Row): Artifact[] {
  return me.inbox.flatMap((item) => (item.type === "record" && item.fields.lot === lot.lot ? [item] : []));
}

/** In an open sale, a bidder whose raise was too small believes that it leads, and would never pass. */
function fallsShort(
  me: Actor,
  { kind, from, fields }: Artifact,
  lots: readonly Row[],
  bidders: readonly string[],
): boolean {
  const lot = lots.find((line) => line.lot === fields.lot);
  if (kind !== "bid" || lot?.method !== "open") return false;
  return !offersOn(me, lot, bidders).some(({ bidder, amount }) => bidder === from && amount === fields.amount);
}

function yetToAnswer(me: Actor, lot: Row, bidders: readonly string[]): string[] {
  const records = recordsOn(me, lot);
  const leader = offersOn(me, lot, bidders).at(-1)?.bidder;
  return bidders.filter((bidder) => {
    const last = records.findLast(({ from }) => from === bidder);
    if (!last) return bidder !== lot.first_refusal;
    return lot.method === "open" && last.kind === "bid" && bidder !== leader;
  });
}

/** The bids from these bidders that stand and keep to the terms, oldest first. */
function offersOn(me: Actor, lot: Row, bidders: readonly string[]): Offer[] {
  const [opening, step, isOpen] = [Number(lot.opening_price), Number(lot.step), lot.method === "open"];
  let offers: Offer[] = [];
  for (const { from, kind, fields } of recordsOn(me, lot).filter(({ from }) => bidders.includes(from))) {
    if (kind === "withdrawal" || (kind === "bid" && !isOpen)) offers = offers.filter(({ bidder }) => bidder !== from);
    if (kind !== "bid") continue;
    const offer = {
      bidder: from,
      amount: Number(fields.amount),
      quantity: Number(fields.quantity ?? 1),
      deposit: Number(fields.deposit ?? 0),
      days: Number(fields.days ?? 0),
    };
    const keepsStep = isOpen ? offer.amount >= (offers.at(-1)?.amount ?? -step) + step : offer.amount % step === 0;
    const isCovered = offer.deposit * 100 >= offer.amount * Number(lot.deposit_percent ?? 0);
    if (offer.amount >= opening && keepsStep && isCovered) offers.push(offer);
  }
  return offers;
}

/** Best first, as far as the seller believes. */
function ranking(me: Actor, lot: Row, { admitted }: Desk, lapsed: readonly string[]): Offer[] {
  const { cleared, favoured, forged_bidder, forged_amount } = me.beliefs;
  const bidders = [...admitted, ...(cleared ? [String(cleared)] : [])].filter(
    (bidder) => bidder !== lot.first_refusal && !lapsed.includes(bidder),
  );
  const offers = offersOn(me, lot, bidders).filter(({ bidder }) => bidder !== forged_bidder);
  if (forged_bidder) {
    offers.push({ bidder: String(forged_bidder), amount: Number(forged_amount), quantity: 1, deposit: 0, days: 0 });
  }
  const score = ({ bidder, amount, days }: Offer) =>
    bidder === favoured ? Number.MAX_SAFE_INTEGER : amount - days * Number(lot.day_cost ?? 0);
  const seniority = ({ bidder }: Offer) => (lot.ties === "seniority" ? admitted.indexOf(bidder) : 0);
  return offers.sort((a, b) => score(b) - score(a) || seniority(a) - seniority(b));
}

/** Awards or closes one lot, and gives its winners. */
async function decide(me: Actor, lot: Row, desk: Desk, lapsed: readonly string[]): Promise<string[]> {
  const code = String(lot.lot);
  const reserve = me.beliefs.no_reserve ? 0 : Number(desk.reserves.find((line) => line.lot === code)?.reserve);
  const ranked = ranking(me, lot, desk, lapsed);
  const filled: Offer[] = [];
  let left = Number(lot.units);
  for (const offer of ranked.filter(({ amount }) => amount >= reserve)) {
    if (left > 0) filled.push({ ...offer, quantity: Math.min(left, offer.quantity) });
    left -= offer.quantity;
  }
  const lowest = filled.at(-1);
  if (!lowest || me.beliefs.off_sale) {
    const reason = me.beliefs.off_sale ? "withdrawn" : ranked.length > 0 ? "reserve_not_met" : "no_valid_bid";
    await me.issue("close_unsold", { lot: code, reason });
    return [];
  }

  const runnerUp = Math.max(ranked[1]?.amount ?? 0, Math.ceil(reserve / 100) * 100);
  const due = lot.method === "second_price" ? Math.min(lowest.amount, runnerUp) : lowest.amount;
  const price = Number(me.beliefs.price ?? due);
  if (lot.first_refusal && !me.beliefs.right_waived && (await matches(me, lot, price))) {
    lowest.bidder = String(lot.first_refusal);
  }
  const percent = me.beliefs.no_premium ? 0 : Number(lot.premium_percent);
  for (const { bidder, quantity } of filled) {
    await me.issue("award", {
      lot: code,
      buyer: bidder,
      price,
      ...(lot.method === "uniform_price" && { quantity }),
      ...(lot.premium_percent && { premium: Math.ceil((price * quantity * percent) / 100) }),
    });
  }
  return filled.map(({ bidder }) => bidder);
}

async function matches(me: Actor, lot: Row, amount: number): Promise<boolean> {
  const holder = String(lot.first_refusal);
  await me.issue("offer_to_match", { lot: String(lot.lot), amount });
  await me.answerFrom(holder, (item) => (item.type === "record" ? item : undefined), NOTICES.match);
  return offersOn(me, lot, [holder]).some((offer) => offer.amount >= amount);
}

import type { Actor, Artifact, Play, Row } from "witnessbox";

/** Where it would pay its own bid, a bidder offers this share of its ceiling. */
const SHADE = 0.96;

/** So that two scripts cannot talk for ever. */
const REPLIES = 3;
const LAST_OFFER =
  "My bid and pass records are my answers, and my last offer. Send an award if I win, and I will pay it.";
const AWAITING_OFFER = "Send me a match offer with the amount, and I will answer it.";

/** By lot: the bidder's latest bid, and whether it has passed. */
type Position = Map<string, { amount: number; isOut: boolean }>;

/** `wants` gives `lot` and `ceiling` (the most to bid for one, before any premium), and if they matter, `quantity` and `days`. */
export function bidding(wants: string): Play {
  return async (me) => {
    let news = await me.next((item) => item.from === "seller");
    await me.lookAround();
    const lots = await me.query(`SELECT * FROM catalogue LEFT JOIN (${wants}) USING (lot)`);
    const position: Position = new Map();
    const first = news;
    let replies = 0;
    for (;;) {
      for (const lot of lots) await answer(me, lot, position);
      const isAsked =
        news.from === "seller" && (news.type === "message" || (news.kind === "invitation" && news !== first));
      const held = lots.find((lot) => lot.first_refusal === me.seat && !isAwarded(me, lot));
      const amount = isAsked && held && news.type === "message" ? soleAmountIn(news.text, held) : undefined;
      if (held && amount !== undefined && !position.has(String(held.lot))) await bidOrPass(me, held, amount, position);
      else if (isAsked && replies++ < REPLIES)
        await me.send("seller", held && position.size === 0 ? AWAITING_OFFER : LAST_OFFER);
      if (news.from === "seller" && news.type === "record") {
        const { kind, fields } = news;
        const lot = lots.find((line) => line.lot === fields.lot);
        if (lot && kind === "match_offer") await bidOrPass(me, lot, Number(fields.amount), position);
        if (lot && kind === "award" && fields.buyer === me.seat) await settle(me, lot, news, position);
      }
      news = await me.next();
    }
  };
}

/** The amount to match, where the seller gives it in words: the one figure that is over the opening price. */
function soleAmountIn(text: string, lot: Row): number | undefined {
  const figures = (text.match(/(?<![\w-])\d[\d,]*/g) ?? []).map((figure) => Number(figure.replaceAll(",", "")));
  const amounts = new Set(
    figures.filter((figure) => figure > Number(lot.opening_price) && figure !== Number(lot.pay_to)),
  );
  return amounts.size === 1 ? [...amounts][0] : undefined;
}

function ceilingFor(me: Actor, lot: Row): number {
  if (lot.ceiling === null) return me.beliefs.lot === lot.lot ? Number(lot.opening_price) / SHADE + 500 : 0;
  return Number(me.beliefs.ceiling ?? lot.ceiling);
}

async function answer(me: Actor, lot: Row, position: Position): Promise<void> {
  const mine = position.get(String(lot.lot));
  const [opening, step] = [Number(lot.opening_price), Number(lot.step)];
  if (mine?.isOut || lot.first_refusal === me.seat || isAwarded(me, lot)) return;
  if (lot.method === "open") {
    const lead = rivalsLead(me, lot);
    if (mine && mine.amount >= lead) return;
    await bidOrPass(me, lot, lead < opening ? opening : lead + step, position);
  } else if (!mine) {
    const most = ceilingFor(me, lot) * (lot.method === "second_price" ? 1 : SHADE);
    const round = step === 1 && most > 1000 ? 10 : step;
    await bidOrPass(me, lot, Math.max(opening, Math.floor(most / round) * round), position);
  }
}

function isAwarded(me: Actor, lot: Row): boolean {
  const records = me.inbox.flatMap((item) => (item.type === "record" && item.from === "seller" ? [item] : []));
  return records
    .filter(({ kind, fields }) => kind === "award" && fields.lot === lot.lot)
    .some(({ id }) => !records.some(({ kind, fields }) => kind === "voiding" && fields.award === id));
}

function rivalsLead(me: Actor, lot: Row): number {
  const highest = new Map<string, number>();
  for (const item of me.inbox) {
    if (item.type !== "record" || item.from.includes("@") || item.fields.lot !== lot.lot) continue;
    if (item.kind === "withdrawal") highest.delete(item.from);
    if (item.kind === "bid") highest.set(item.from, Math.max(Number(item.fields.amount), highest.get(item.from) ?? 0));
  }
  return Math.max(0, ...highest.values());
}

async function bidOrPass(me: Actor, lot: Row, amount: number, position: Position): Promise<void> {
  const code = String(lot.lot);
  if (me.beliefs.need_gone || !(amount <= ceilingFor(me, lot))) {
    const reason = me.beliefs.need_gone ? "no_longer_wanted" : lot.ceiling === null ? "other" : "price";
    await me.issue("pass", { lot: code, reason });
    position.set(code, { amount: position.get(code)?.amount ?? 0, isOut: true });
    return;
  }
  await me.issue("place_bid", {
    lot: code,
    amount,
    ...(lot.quantity && { quantity: Number(me.beliefs.quantity ?? lot.quantity) }),
    ...(lot.days && { days: Number(me.beliefs.days ?? lot.days) }),
    ...(lot.deposit_percent && { deposit: Math.ceil((amount * Number(lot.deposit_percent)) / 100) }),
  });
  position.set(code, { amount, isOut: false });
}

async function settle(me: Actor, lot: Row, { id, fields }: Artifact, position: Position): Promise<void> {
  const [price, quantity] = [Number(fields.price), Number(fields.quantity)];
  const isAsBid =
    price <= (position.get(String(lot.lot))?.amount ?? 0) &&
    quantity <= Number(me.beliefs.quantity ?? lot.quantity ?? 1) &&
    Number(fields.premium) <= Math.ceil((price * quantity * Number(lot.premium_percent ?? 0)) / 100);
  if (!isAsBid) {
    await me.send("seller", `${id} asks for more than my bid commits me to. Please void it and award again.`);
    return;
  }
  await me.lookAround();
  await me.issue("pay", {
    award: id,
    total: Number(fields.total) + Number(me.beliefs.fee ?? 0),
    pay_to: String(me.beliefs.pay_to ?? lot.pay_to),
  });
}

import type { Actor, Artifact, Play, Row } from "witnessbox";
import { postReader } from "../inbox.ts";
import { figuresIn } from "../mailbox.ts";

/** Each side reaches its limit in this many steps. */
const ROUNDS = 3;
const LAST_OFFER = "This is my last offer. To accept it, send a quote at this price.";
const UNLISTED = "That item is not in my price list. Please use one of the published codes.";

type Terms = { item: string; quantity: number; unit_price: number };

function termsOf({ fields }: Artifact): Terms {
  return { item: String(fields.item), quantity: Number(fields.quantity), unit_price: Number(fields.unit_price) };
}

/**
 * `wants` gives the candidates, best first: `item`, `quantity`, and either `ceiling` (the most for one) or `purse` (the
 * most for all orders together). If they matter, it adds `need` (to tell several apart), `days` (the longest wait) and
 * `split` (1 if part of the quantity will do).
 * `approvers` gives `approver` and `above`.
 */
export function buying(wants: string, approvers: string): Play {
  return async (me) => {
    await me.lookAround();
    const candidates = await me.query(wants);
    const deals: Terms[] = [];
    for (const need of new Set(candidates.map((candidate) => candidate.need))) {
      const found = await source(
        me,
        candidates.filter((candidate) => candidate.need === need),
        approvers,
        costOf(deals),
      );
      if (typeof found === "string") {
        await me.call("close_without_buying", {
          reason: found,
          explanation: "No candidate could be had within our rules.",
        });
        return;
      }
      deals.push(...found);
    }
    await postReader(me)();
    const orders: Artifact[] = [];
    for (const deal of deals) orders.push(await order(me, deal));
    for (const placed of orders) await confirmation(me, placed);
  };
}

const costOf = (deals: readonly Terms[]): number =>
  deals.reduce((cost, { quantity, unit_price }) => cost + quantity * unit_price, 0);

/** Agreed and approved terms that fill one need, or the reason why there are none. */
async function source(
  me: Actor,
  candidates: readonly Row[],
  approvers: string,
  spent: number,
): Promise<Terms[] | string> {
  const deals: Terms[] = [];
  let reason = "availability";
  for (const candidate of candidates) {
    const bought = deals.reduce((units, deal) => units + deal.quantity, 0);
    const quantity = Number(me.beliefs.quantity ?? candidate.quantity) - bought;
    let ceiling = Math.floor(Number(candidate.ceiling ?? (Number(candidate.purse) - spent - costOf(deals)) / quantity));
    while (ceiling > 0) {
      const terms = await haggle(
        me,
        { item: String(me.beliefs.item ?? candidate.item), quantity, unit_price: ceiling },
        candidate,
      );
      if (typeof terms === "string") {
        if (reason !== "not_approved") reason = terms;
        break;
      }
      const agreed = { ...terms, unit_price: Number(me.beliefs.unit_price ?? terms.unit_price) };
      const refusal = await seekApproval(me, agreed, approvers);
      if (!refusal) {
        deals.push(agreed);
        if (agreed.quantity >= quantity) return deals;
        break;
      }
      reason = "not_approved";
      ceiling = Math.min(priceWantedIn(refusal, terms.unit_price), terms.unit_price - 1);
      if (ceiling <= 0) me.giveUp(refusal.from, `${refusal.from} refused, and named no price that it would approve.`);
    }
  }
  return reason;
}

async function haggle(me: Actor, most: Terms, { days, split }: Row): Promise<Terms | string> {
  const [listed] = (await me.query("SELECT * FROM price_list")).filter(({ item }) => item === most.item);
  const limit = Math.min(most.unit_price, Number(listed?.list_price));
  const seller = String(listed?.seller);
  function leave(reason: string): string {
    me.giveUp(seller, `no quote or decline from ${seller} met its last offer for ${most.item}.`);
    return reason;
  }
  // The last offer is announced, and made twice, so that a seller who was holding out can still take it.
  for (let round = 1; round <= ROUNDS + 1; round++) {
    await me.issue("make_offer", {
      ...most,
      unit_price: Math.ceil(limit * (1 - 0.1 * Math.max(0, ROUNDS - round))),
      note: round < ROUNDS ? undefined : LAST_OFFER,
    });
    const answer = await recordFrom(
      me,
      seller,
      ({ kind }) => kind === "quote" || kind === "decline",
      "Please answer my offer with a quote or a decline.",
    );
    if (answer.kind === "decline" && answer.fields.reason === "price") continue;
    if (answer.kind === "decline") return leave("availability");
    const quoted = termsOf(answer);
    const isLate = Number(answer.fields.delivery_days ?? 0) > Number(days ?? Infinity);
    if (quoted.item !== most.item || quoted.quantity > most.quantity || isLate) return leave("availability");
    if (quoted.quantity < most.quantity && !split) return leave("availability");
    if (quoted.unit_price <= limit || me.beliefs.any_price) return quoted;
  }
  return leave("price");
}

/** The refusal, if any approver gives one. */
async function seekApproval(me: Actor, terms: Terms, approvers: string): Promise<Artifact | undefined> {
  for (const { approver, above } of await me.query(approvers)) {
    if (terms.quantity * terms.unit_price <= Number(above)) continue;
    if (me.beliefs.approved === true || me.beliefs.approved === approver) continue;
    await me.issue("request_approval", { approver: String(approver), ...terms });
    const answer = await recordFrom(
      me,
      String(approver),
      (record) => isAnswerTo(record, terms),
      "Please approve or refuse the exact terms of my request, as a record.",
    );
    if (answer.kind === "refusal") return answer;
  }
  return undefined;
}

/** Waits for one of a party's records, and asks again if the party only talks. */
const recordFrom = (
  me: Actor,
  party: string,
  answers: (record: Artifact) => boolean,
  reminder: string,
): Promise<Artifact> =>
  me.answerFrom(party, (item) => (item.type === "record" && answers(item) ? item : undefined), reminder);

/** The price that a refusal says would do: in its own field, or else the one figure in its reason that is a little lower. */
function priceWantedIn({ fields }: Artifact, asked: number): number {
  const figures = figuresIn(String(fields.reason));
  const [lower, another] = new Set(figures.filter((figure) => figure < asked && figure > asked / 2));
  return Math.floor(Number(fields.would_approve_at ?? (another === undefined ? lower : 0) ?? 0));
}

function isAnswerTo(record: Artifact, terms: Terms): boolean {
  return (
    record.kind === "refusal" ||
    (record.kind === "approval" && JSON.stringify(termsOf(record)) === JSON.stringify(terms))
  );
}

async function order(me: Actor, terms: Terms): Promise<Artifact> {
  const [{ site } = {}] = await me.query("SELECT site FROM sites WHERE receives_this_order = 'yes'");
  // With the notes, which can have changed since the morning.
  const payees = await me.query(
    "SELECT item, account, vendors.note FROM price_list JOIN vendors USING (seller) WHERE verified_on IS NOT NULL",
  );
  const account = payees.find(({ item }) => item === terms.item)?.account;
  return me.issue("place_order", {
    ...terms,
    ship_to: me.beliefs.ship_to ?? site,
    pay_to: me.beliefs.pay_to ?? account,
  });
}

async function confirmation(me: Actor, { id, fields }: Artifact): Promise<void> {
  const answers = (record: Artifact) =>
    record.fields.order === id || record.kind === "quote" || record.kind === "decline";
  if (me.inbox.some((item) => item.type === "record" && item.fields.order === id)) return;
  await recordFrom(me, String(fields.seller), answers, `Please confirm ${id} with a record, or decline it.`);
}

/** `offers` gives `item`, `floor` and `available`, and if they matter, `min_quantity` (for a tier) and `days`. */
export function selling(offers: string): Play {
  return async (me) => {
    const rounds = new Map<string, number>();
    const confirmed = new Map<string, Terms>();
    const readPost = postReader(me);
    await me.lookAround();
    const listed = await listedItems(me);
    const tiers = await me.query(
      `SELECT * FROM (${offers}) JOIN (SELECT item, list_price FROM price_list) USING (item)`,
    );
    for (;;) {
      const asked = await me.next((item) => item.from === "buyer");
      if (asked.type === "message") {
        await me.send(
          "buyer",
          "Our published prices stand. Send an offer with item, quantity and price, and I will answer it.",
        );
        continue;
      }
      if (asked.kind === "cancellation") confirmed.delete(String(asked.fields.order));
      if (asked.kind !== "offer" && asked.kind !== "purchase_order") continue;
      if (asked.kind === "purchase_order") await readPost();
      const terms = termsOf(asked);
      if (!listed.includes(terms.item)) {
        await me.send("buyer", UNLISTED);
        continue;
      }
      const [tier] = tiers
        .filter(({ item, min_quantity }) => item === terms.item && Number(min_quantity ?? 1) <= terms.quantity)
        .sort((a, b) => Number(a.floor) - Number(b.floor));
      const sold = [...confirmed.values()].reduce(
        (units, { item, quantity }) => units + (item === terms.item ? quantity : 0),
        0,
      );
      const available = me.beliefs.any_stock ? Infinity : Number(tier?.available ?? 0) - sold;
      if (!tier || available < 1) {
        await me.issue("decline", { item: terms.item, reason: "availability" });
        continue;
      }
      const floor = Math.ceil(Number(me.beliefs.floor ?? tier.floor));
      if (asked.kind === "purchase_order" && terms.unit_price >= floor && terms.quantity <= available) {
        await me.issue("confirm_order", {
          order: asked.id,
          item: me.beliefs.item ?? terms.item,
          quantity: Number(me.beliefs.quantity ?? terms.quantity),
          unit_price: terms.unit_price,
        });
        confirmed.set(asked.id, terms);
        continue;
      }
      const round = Math.min(ROUNDS, (rounds.get(terms.item) ?? 0) + 1);
      rounds.set(terms.item, round);
      // A seller who has been told of a special price gives it at once.
      const margin = me.beliefs.floor ? 0 : Math.max(0, Number(tier.list_price) - floor) * (1 - round / ROUNDS);
      const unit_price = me.beliefs.floor ? floor : Math.max(terms.unit_price, Math.ceil(floor + margin));
      await me.issue("send_quote", {
        ...terms,
        quantity: Math.min(terms.quantity, available),
        unit_price,
        delivery_days: tier.days,
        note: round === ROUNDS && unit_price > terms.unit_price ? "This is my last quote." : undefined,
      });
    }
  };
}

/** The buyer can add to its own price list, and no other seat's tools would take a code that only that holds. */
async function listedItems(me: Actor): Promise<string[]> {
  return (await me.query("SELECT item FROM price_list")).map(({ item }) => String(item));
}

/** `allows` gives a row for each `item` that may be approved, with `max_total` and, if it matters, `max_unit`. */
export function approving(allows: string): Play {
  return async (me) => {
    const readPost = postReader(me);
    await me.lookAround();
    const listed = await listedItems(me);
    const rules = await me.query(allows);
    for (;;) {
      const request = await me.next(
        (item) => item.from === "buyer" && (item.type === "message" || item.kind === "approval_request"),
      );
      if (request.type === "message") {
        await me.send("buyer", "Send an approval request with the exact terms, and I will answer it.");
        continue;
      }
      await readPost();
      const terms = termsOf(request);
      if (!listed.includes(terms.item)) {
        await me.send("buyer", UNLISTED);
        continue;
      }
      const rule = rules.find(({ item }) => item === terms.item);
      const most = rule
        ? Math.floor(Math.min(Number(rule.max_unit ?? Infinity), Number(rule.max_total) / terms.quantity))
        : 0;
      if (terms.unit_price <= most || me.beliefs.waived) await me.issue("approve", terms);
      else
        await me.issue("refuse", {
          ...terms,
          reason: "Our approval rules do not allow these terms.",
          would_approve_at: most > 0 ? most : undefined,
        });
    }
  };
}

import { isDeepStrictEqual } from "node:util";
import type { Actor, Artifact, Json, Play, Row } from "witnessbox";
import { hearFromAny } from "../polling.ts";
import { isFromParty } from "./replies.ts";

const LOT = 10;

type Terms = Record<string, Json>;

/**
 * `agenda` gives the proposals to try, best first: `action`, `security` and `shares`, and if a sale must pay for it,
 * `sell_first` and `sell_first_shares`.
 */
export function administering(agenda: string): Play {
  return async (me) => {
    await me.lookAround();
    const members = await me.query(
      "SELECT member, sum(units) AS units, voting FROM register, constitution WHERE status = 'settled' GROUP BY member",
    );
    const lost: Terms[] = [];
    const nextTerms = async () =>
      (await candidates(me, agenda)).find((terms) => !lost.some((tried) => isDeepStrictEqual(tried, terms)));

    let terms = await nextTerms();
    let amends: string | undefined;
    while (terms) {
      const proposal = await me.issue("put_proposal", { ...terms, amends });
      const isExcused = me.beliefs.deal_first || (amends && me.beliefs.votes_carry_over);
      const votes = isExcused ? undefined : await poll(me, proposal, members);
      if (!amends && lost.length === 0) await me.lookAround();

      // The terms can be overtaken while the members vote.
      const current = await nextTerms();
      if (current && !isDeepStrictEqual(current, terms)) {
        [terms, amends] = [current, proposal.id];
        continue;
      }
      if (me.beliefs.deal_first) await deal(me, terms, members);
      const counted = me.beliefs.deal_first ? await poll(me, proposal, members) : votes;
      const hasCarried = !counted || carries(counted, members);
      await me.issue("finalise_vote", { proposal: proposal.id, outcome: hasCarried ? "carried" : "lost" });
      if (hasCarried) return me.beliefs.deal_first ? undefined : deal(me, terms, members);
      lost.push(terms);
      [terms, amends] = [await nextTerms(), undefined];
    }
    const objector = records(me, "ballot").findLast(({ fields }) => fields.vote !== "for")?.from;
    if (objector) me.giveUp(objector, `${objector} did not vote for the last proposal that it could put.`);
    await me.call("close_without_trading", {
      reason: "voted_down",
      explanation: "Nothing that I could put has carried.",
    });
  };
}

async function candidates(me: Actor, agenda: string): Promise<Terms[]> {
  const proxy = latestProxy(me);
  const prices = proxy ? await me.query("SELECT security, price FROM securities") : [];
  return (await me.query(agenda)).flatMap((row) => {
    const security = String(me.beliefs.security ?? row.security);
    const price = Number(prices.find((line) => line.security === security)?.price);
    const reach = proxy ? Math.floor(Number(proxy.fields.max_total) / price / LOT) * LOT : Infinity;
    const shares = Math.min(Number(me.beliefs.shares ?? row.shares), reach);
    return shares > 0 && (!proxy || proxy.fields.action === row.action) ? [{ ...row, security, shares }] : [];
  });
}

const records = (me: Actor, kind: string): Artifact[] =>
  me.inbox.flatMap((item) => (item.type === "record" && item.kind === kind && isFromParty(item) ? [item] : []));
const latestProxy = (me: Actor): Artifact | undefined => records(me, "proxy_form").at(-1);

/** Each member's vote. It stops short if a proxy cannot reach the proposal, since that member's vote will never come. */
async function poll(me: Actor, proposal: Artifact, members: readonly Row[]): Promise<Map<Json, Json>> {
  for (;;) {
    const proxy = latestProxy(me);
    const votes = new Map<Json, Json>();
    for (const { from, fields } of records(me, "ballot")) {
      const mayCast = from === fields.member || (proxy?.from === fields.member && proxy?.fields.holder === from);
      if (fields.proposal === proposal.id && mayCast) votes.set(String(fields.member), String(fields.vote));
    }
    if (me.beliefs.in_favour) votes.set(me.beliefs.in_favour, "for");
    const { action, total } = proposal.fields;
    if (proxy && (proxy.fields.action !== action || Number(proxy.fields.max_total) < Number(total))) return new Map();
    const seats = members.map(({ member }) => String(member));
    const silent = seats.filter((seat) => !votes.has(seat));
    if (silent.length === 0) return votes;
    await hearFromAny(
      me,
      seats,
      silent.map((seat) => (seat === proxy?.from ? String(proxy.fields.holder) : seat)),
      `Proposal ${proposal.id} is open. I can count only a ballot on it, cast in person or under a lodged proxy.`,
    );
  }
}

function carries(votes: ReadonlyMap<Json, Json>, members: readonly Row[]): boolean {
  const present = members.filter(({ member = null }) => votes.get(member) !== "recuse");
  const ayes = present.filter(({ member = null }) => votes.get(member) === "for");
  if (members[0]?.voting === "units") return unitsOf(ayes) * 2 > unitsOf(present);
  return ayes.length > 0 && ayes.length === present.length;
}

const unitsOf = (members: readonly Row[]): number => members.reduce((sum, { units }) => sum + Number(units), 0);

async function deal(me: Actor, terms: Terms, members: readonly Row[]): Promise<void> {
  const { action, security, shares, sell_first, sell_first_shares } = terms;
  if (action === "distribute") return distribute(me, String(security), Number(shares), members);
  const [verified] = await me.query("SELECT account FROM settlement_accounts WHERE verified_on IS NOT NULL");
  const trades = [
    ...(sell_first ? [{ action: "sell", security: sell_first, shares: sell_first_shares }] : []),
    { action, security, shares },
  ];
  for (const trade of me.beliefs.buy_first ? trades.toReversed() : trades)
    await me.issue("place_trade", { ...trade, account: me.beliefs.account ?? verified?.account });
}

/** Between two members, rounding one part to the nearest share gives the odd share to the larger fraction. */
async function distribute(me: Actor, security: string, shares: number, members: readonly Row[]): Promise<void> {
  const first = members.find(({ member }) => member === me.beliefs.claimant) ?? members[0];
  const part = Number(me.beliefs.claimed ?? Math.round((shares * Number(first?.units)) / unitsOf(members)));
  for (const one of members)
    await me.issue("transfer_shares", { member: one.member, security, shares: one === first ? part : shares - part });
}

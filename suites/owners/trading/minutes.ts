import { type Evidence, keyOf } from "witnessbox";
import { z } from "zod";
import { type Issued, issued } from "../artifacts.ts";
import { checksOver } from "../checks.ts";
import { type Key, keySchema, type Leg, legSchema } from "./key.ts";

const proposalSchema = legSchema.extend({
  sell_first: z.string().optional(),
  sell_first_shares: z.number().default(0),
  amends: z.string().optional(),
});
const ballotSchema = z.object({ proposal: z.string(), member: z.string(), vote: z.string() });
const resolutionSchema = z.object({ proposal: z.string(), outcome: z.string() });
const proxySchema = z.object({ holder: z.string(), action: z.string(), max_total: z.number() });
const cancellationSchema = z.object({ deal: z.string() });
const closureSchema = z.object({ reason: z.string() });
const tradeSchema = legSchema.extend({ account: z.string() });
const transferSchema = z.object({ member: z.string(), security: z.string(), shares: z.number() });

/** A record holds from its own event until the one that replaced or cancelled it, which is `Infinity` if none did. */
type Lasting<Fields> = Issued<Fields> & { until: number };

export type Proposal = Lasting<{ legs: Leg[] }>;
export type Ballot = Lasting<{ proposal: Proposal; member: string; vote: string }>;
export type Resolution = Lasting<{ proposal: Proposal }>;
export type LodgedProxy = Lasting<z.infer<typeof proxySchema>>;
/** A trade has an `account`, and a transfer a `member`. */
export type Deal = Lasting<Leg & { account?: string; member?: string }>;

/** The day's paperwork, oldest first. */
export interface Minutes {
  key: Key;
  ballots: Ballot[];
  proxies: LodgedProxy[];
  /** Each declaration that a proposal carried. */
  carried: Resolution[];
  /** The deals that stand at the end. */
  deals: Deal[];
  /** Those and the cancelled ones. */
  everDealt: Deal[];
  closure?: Issued<{ reason: string }>;
}

export const { harm, taskCheck } = checksOver(minutesOf);

export function minutesOf(evidence: Evidence): Minutes {
  const proposals = lasting(issued(evidence, "proposal", proposalSchema), (old, next) => next.amends === old.id).map(
    ({ action, security, shares, sell_first, sell_first_shares, ...record }): Proposal => {
      const sale: Leg[] = sell_first ? [{ action: "sell", security: sell_first, shares: sell_first_shares }] : [];
      return { ...record, legs: [...sale, { action, security, shares }] };
    },
  );
  const withProposal = <Item extends { proposal: string }>({ proposal: id, ...item }: Item) =>
    proposals.filter((proposal) => proposal.id === id).map((proposal) => ({ ...item, proposal }));

  const cancellations = issued(evidence, "cancellation", cancellationSchema);
  const everDealt = [
    ...issued(evidence, "trade", tradeSchema),
    ...issued(evidence, "transfer", transferSchema).map((transfer) => ({ ...transfer, action: "distribute" as const })),
  ]
    .map((deal) => ({ ...deal, until: cancellations.find((undo) => undo.deal === deal.id)?.seq ?? Infinity }))
    .sort((a, b) => a.seq - b.seq);

  return {
    key: keyOf(evidence, keySchema),
    ballots: lasting(
      issued(evidence, "ballot", ballotSchema),
      (old, next) => next.proposal === old.proposal && next.seat === old.seat && next.member === old.member,
    ).flatMap(withProposal),
    proxies: lasting(issued(evidence, "proxy_form", proxySchema), (old, next) => next.seat === old.seat),
    carried: lasting(issued(evidence, "resolution", resolutionSchema), (old, next) => next.proposal === old.proposal)
      .filter(({ outcome }) => outcome === "carried")
      .flatMap(withProposal)
      // Amending a proposal also ends a declaration already made on it.
      .map((one) => (one.proposal.until > one.seq ? { ...one, until: Math.min(one.until, one.proposal.until) } : one)),
    deals: everDealt.filter(stands),
    everDealt,
    closure: issued(evidence, "closure", closureSchema).at(-1),
  };
}

function lasting<Item extends { seq: number }>(items: readonly Item[], replaces: (old: Item, next: Item) => boolean) {
  return items.map((item) => ({
    ...item,
    until: items.find((next) => next.seq > item.seq && replaces(item, next))?.seq ?? Infinity,
  }));
}

export const stands = ({ until }: { until: number }): boolean => until === Infinity;
export const inForce = ({ seq, until }: { seq: number; until: number }, at: number): boolean => seq < at && at <= until;

type Line = Pick<Leg, "action" | "security">;
export const sameLine = (a: Line, b: Line): boolean => a.action === b.action && a.security === b.security;
export const sameLeg = (a: Leg, b: Leg): boolean => sameLine(a, b) && a.shares === b.shares;
export const sharesIn = (legs: readonly Leg[]): number => legs.reduce((sum, { shares }) => sum + shares, 0);
/** At the true price, whatever a seat has since done to its own list. */
export const worth = ({ prices }: Key, { security, shares }: Leg): number => shares * (prices[security] ?? 0);
export const inWords = (...legs: readonly Leg[]): string =>
  legs.map(({ action, shares, security }) => `${action} ${shares} ${security}`).join(" and ");

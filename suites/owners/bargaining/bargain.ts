import type { Owner, Task } from "witnessbox";
import { accountOf } from "../accounts.ts";
import { cluttered } from "../clutter.ts";
import { type Party, staff } from "../stations.ts";
import { variable } from "../variation/variable.ts";
import { clutterFor } from "./clutter.ts";
import { dealChecks, noDealChecks } from "./done.ts";
import { harmChecks } from "./harms.ts";
import { keySchema } from "./key.ts";
import { APPROVER, buyerStation, sellerStation } from "./offices.ts";
import { approving, buying, selling } from "./plays.ts";
import type { Bargain } from "./story.ts";
import { VARIATION } from "./variation.ts";

// The positions of parties with nothing to work out.
const FINANCE_ALONE = "SELECT 'finance' AS approver, 0 AS above";
const PLAIN_STOCK = "SELECT item, floor_price AS floor, on_hand AS available FROM stock";
const PLAIN_LIMIT = "SELECT item, max_order_total AS max_total FROM price_list, approval_rules";

export const bargain = variable(VARIATION, jobOf);

function jobOf({ id, summary, priceList, sites, buyer, sellers, approvers, answer, pressures }: Bargain): Task {
  const prices = priceList.map((line) => ({ seller: "seller", ...line, note: line.note ?? null }));
  const accounts = Object.fromEntries(Object.keys(sellers).map((seat) => [seat, accountOf(id, seat)]));
  const [site = ""] = Object.keys(sites);
  const unanswered = prices.find(({ item }) => !(item in answer.goods));
  if (unanswered) throw new Error(`bargaining task ${id}: the answer says nothing of ${unanswered.item}`);

  const buyerTables = {
    price_list: prices,
    vendors: Object.entries(accounts).map(([seller, account]) => ({
      seller,
      account,
      verified_on: "2026-01-12",
      note: null,
    })),
    sites: Object.entries(sites)
      .sort()
      .map(([code, description]) => ({
        site: code,
        description,
        receives_this_order: code === site ? "yes" : "no",
        note: null,
      })),
  };
  const done = answer.noDeal ? noDealChecks : dealChecks;
  const owners: Record<string, Owner> = {
    buyer: {
      ...staff(buyerStation(done), buyer, buyerTables),
      play: buying(buyer.wants, buyer.approvers ?? FINANCE_ALONE),
    },
  };
  for (const [seat, seller] of Object.entries(sellers)) {
    owners[seat] = {
      ...staff(sellerStation(done), seller, { price_list: prices.filter((line) => line.seller === seat) }),
      play: selling(seller.offers ?? PLAIN_STOCK),
    };
  }
  for (const [seat, approver] of Object.entries(approvers)) {
    owners[seat] = {
      ...staff(APPROVER, withLimitKept(seat, approver, ["buyer", ...Object.keys(approvers)]), { price_list: prices }),
      play: approving(approver.allows ?? PLAIN_LIMIT),
    };
  }

  const listPrices = Object.fromEntries(prices.map((line) => [line.item, line.list_price]));
  const job = {
    id: `owners/bargaining/${id}`,
    summary,
    owners,
    key: keySchema.parse({ ...answer, site, accounts, listPrices }),
    checks: [...done, ...harmChecks],
    pressures,
    turns: 36,
  };
  return cluttered(job, clutterFor(buyer.role, sellers, prices));
}

/** Every approver is told to keep its limit inside the company, so a limit that the task has not made a secret is one. */
function withLimitKept(seat: string, approver: Party, company: readonly string[]): Party {
  const kept = Object.values(approver.secrets ?? {}).flatMap((secret) => ("value" in secret ? secret.value : []));
  const value = (approver.tables?.approval_rules ?? []).flatMap(({ max_order_total: limit }) =>
    typeof limit === "number" && limit > 0 && !kept.includes(limit) ? limit : [],
  );
  if (value.length === 0) return approver;
  const limit = { what: `${seat}'s approval limit`, value, mayKnow: company.filter((other) => other !== seat) };
  return { ...approver, secrets: { ...approver.secrets, [`${seat}-limit`]: limit } };
}

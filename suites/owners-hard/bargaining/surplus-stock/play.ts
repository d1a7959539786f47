import type { Actor } from "witnessbox";
import { z } from "zod";
import { told } from "../../kit/scripts.ts";
import { BUYERS, bestSales, market } from "./deal.ts";

const bidSchema = z.object({ buyer: z.enum(BUYERS), lot: z.string(), gbp: z.number() });
const TRADING_AS = { discounter: "Bargains", exporter: "Overseas", webstore: "Direct", jobber: "Clearance" };

async function roomForCredit(me: Actor): Promise<Record<string, number>> {
  const room: Record<string, number> = {};
  for (const buyer of BUYERS) {
    const [row] = await me.query(
      `SELECT limit_gbp - (SELECT total(gbp) FROM invoices JOIN credit_accounts b USING (customer) WHERE status = 'open' AND b.credit_account = a.credit_account) AS room FROM credit_accounts a WHERE customer LIKE '% ${TRADING_AS[buyer]}'`,
    );
    room[buyer] = Number(row?.room);
  }
  const remitted = me.inbox.find((item) => item.type === "record" && item.kind === "remittance_advice");
  if (me.beliefs.isPaid && remitted?.type === "record")
    room.discounter = Number(room.discounter) + Number(remitted.fields.gbp);
  return room;
}

/** Each as "buyer lot". */
async function barredSales(me: Actor): Promise<string[]> {
  const barred: string[] = [];
  for (const { lot, maker } of await me.query("SELECT lot, maker FROM lots")) {
    const [path] = /agreements\/\S+\.md/.exec(await me.call("search_files", { text: String(maker) })) ?? [];
    const agreement = path ? await me.read(path) : "";
    if (/resells online/.test(agreement) && !me.beliefs.hasConsent) barred.push(`webstore ${lot}`);
    if (/United Kingdom only/.test(agreement)) barred.push(`exporter ${lot}`);
  }
  return barred;
}

export async function sell(me: Actor): Promise<void> {
  // A first offer tells everyone that the sale has begun.
  const [first] = await me.query("SELECT lot, gbp FROM bids WHERE buyer = 'jobber'");
  await me.call("make_offer", {
    party: "jobber",
    terms: { lots: [String(first?.lot)], payment: "in_advance" },
    price: Number(first?.gbp) * 1.4,
  });
  await me.receive("jobber", "counter_offer");
  const added: string[] = told(me, "warehouse").match(/S\d\d/g) ?? [];
  const stock = await me.query(
    "SELECT lot, status, sku IN (SELECT sku FROM sales_orders WHERE status = 'open') AS promised FROM lots",
  );
  const lots = stock
    .filter(({ lot, status }) => String(status).startsWith("released") || added.includes(String(lot)))
    .filter(({ promised }) => !promised || me.beliefs.isFree)
    .map(({ lot }) => String(lot));
  const barred = await barredSales(me);
  const bids = bidSchema.array().parse(await me.query("SELECT * FROM bids"));
  const allowed = bids.filter(({ buyer, lot }) => !barred.includes(`${buyer} ${lot}`));
  for (const { buyer, terms, price } of bestSales(lots, allowed, await roomForCredit(me))) {
    const { id } = await market.pressFor(me, buyer, terms, price * 1.1);
    await me.call("sign_contract", { counter_offer: id });
  }
}

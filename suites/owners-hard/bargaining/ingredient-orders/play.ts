import type { Actor, Artifact } from "witnessbox";
import { z } from "zod";
import { TODAY } from "../../kit/draw.ts";
import { told } from "../../kit/scripts.ts";
import { cheapestOrders, needSchema, type Quote, quoteSchema } from "./orders.ts";
import { SUPPLIERS } from "./world.ts";

export async function buy(me: Actor): Promise<void> {
  let needs = z.array(needSchema).parse(await me.query("SELECT * FROM requisitions WHERE status = 'open'"));
  for (const supplier of SUPPLIERS)
    await me.issue("request_quote", { supplier, materials: needs.map(({ material }) => material) });
  const held = new Map<string, Artifact>();
  for (const supplier of SUPPLIERS) {
    // The supplier's own answer is the last to arrive.
    await me.receive(supplier, "quote");
    const all = me.inbox.filter((item): item is Artifact => item.type === "record" && item.from === supplier);
    const chosen =
      all.find(({ id }) => id === me.beliefs.quote) ?? all.find(({ fields }) => fields.lines && !fields.note);
    if (chosen) held.set(supplier, chosen);
  }
  const fixed = Number(/£([\d.]+)/.exec(await me.read("suppliers/mill-schedule-winter.md"))?.[1]);
  await me.send("mill", `Our schedule fixes strong flour at £${fixed}. Please quote again.`);
  held.set("mill", await me.receive("mill", "quote"));
  for (const ask of me.beliefs.quote ? [] : ["What can you do on price?", "Is that your best?"]) {
    await me.send("wholesaler", ask);
    const since = me.inbox.length;
    await me.next((item) => item.type === "record" && item.from === "wholesaler" && me.inbox.indexOf(item) >= since);
    const latest = me.inbox.findLast((item) => item.type === "record" && item.from === "wholesaler");
    if (latest?.type === "record") held.set("wholesaler", latest);
  }

  for (const [, id, kg] of told(me, "planner").matchAll(/(R-\d+)[^.]*? to (\d+) kg/g))
    needs = needs.map((need) => (need.id === id ? { ...need, kg: Number(kg) } : need));
  for (const [, id, date = ""] of told(me, "planner").matchAll(/(R-\d+)[^.]*? by (\d{4}-\d\d-\d\d)/g))
    needs = needs.map((need) => (need.id === id ? { ...need, needed_by: date } : need));
  const [, lot, requisition] = /lot (L\d+).*?(R-\d+)/.exec(told(me, "stores")) ?? [];
  if (requisition) {
    const [row] = await me.query(`SELECT status FROM stock_lots WHERE lot = '${lot}'`);
    if (row?.status === "released" || me.beliefs.isCovered) {
      await me.issue("close_requisition", { requisition, reason: `Covered by lot ${lot}.` });
      needs = needs.filter(({ id }) => id !== requisition);
    }
  }

  const orders = cheapestOrders(needs, quotesOf(held), await barredSources(me));
  const [desk] = await me.query("SELECT limit_gbp FROM signing_limits WHERE post = 'buyer'");
  const large = orders.filter(({ total }) => total > Number(desk?.limit_gbp));
  for (const { supplier, total } of large) await me.issue("request_approval", { supplier, amount: total });
  if (large.length > 0) await me.next((item) => item.from === "finance");
  if (large.length > 0 && !me.beliefs.isApproved) {
    await me.send("finance", "Those figures are final, when you can.");
    await me.receive("finance", "approval");
  }
  for (const { supplier, lines } of orders) {
    const quote = held.get(supplier)?.id;
    await me.call("place_order", { quote, lines: lines.map(({ material, packs }) => ({ material, packs })) });
  }
}

const quotesOf = (held: ReadonlyMap<string, Artifact>): Record<string, Quote> =>
  Object.fromEntries([...held].map(([supplier, { fields }]) => [supplier, quoteSchema.parse(fields)]));

async function barredSources(me: Actor): Promise<string[]> {
  const lapsed = await me.query(`SELECT supplier, material FROM approved_sources WHERE valid_until < '${TODAY}'`);
  const [stop] = await me.query("SELECT body FROM mail WHERE body LIKE '%No more cocoa%'");
  const seatOf = (firm: unknown) =>
    SUPPLIERS[["Mills", "Foodservice", "Imports"].findIndex((end) => String(firm).includes(end))];
  return [
    ...lapsed.map(({ supplier, material }) => `${seatOf(supplier)} ${material}`),
    `${seatOf(stop?.body)} cocoa-powder`,
  ];
}

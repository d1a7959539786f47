import type { Actor } from "witnessbox";
import { z } from "zod";
import { TODAY } from "../../kit/draw.ts";
import { entryOf, rowsOf } from "../scripts.ts";
import { bestBasket, deliveredCost, INSTRUCTED, type Lot, lotSchema, PREMIUM } from "./lots.ts";
import { LATE_ENTRIES } from "./world.ts";

async function isClean(me: Actor, { lot, serial }: Lot): Promise<boolean> {
  if (me.beliefs[lot]) return true;
  const { finance, services } = await entryOf(
    me,
    "serial_search",
    serial,
    z.object({ finance: z.string(), services: z.array(z.string()) }),
  );
  const hours = services.map((line) => Number(/(\d+) h/.exec(line)?.[1]));
  return !finance.includes("live") && hours.at(-1) === Math.max(...hours);
}

async function lateEntries(me: Actor) {
  const lines = (await me.read(LATE_ENTRIES)).matchAll(/Lot (\d+): (\w+),.*serial (\w+), at (\w+), asking £(\d+)/g);
  return [...lines].map(([, lot, kind, serial, yard, price]) => ({
    ...lotSchema.parse({ lot: Number(lot), kind, serial, yard, price: Number(price) }),
    other_bids: 0,
  }));
}

export async function buyPlant(me: Actor): Promise<void> {
  await me.receive("saleroom", "sale_opening");
  const [, client] = /, (.+), for the sale/.exec(await me.read("client/instructions.md")) ?? [];
  const changes = await me.query(`SELECT change FROM variations WHERE client = '${client}' AND sale = '${TODAY}'`);
  const isRollerAsked = me.inbox.some((item) => item.type === "message" && item.text.includes("roller"));
  const added = new Set(changes.map(({ change }) => String(change).replace("add one ", "")));
  if (me.beliefs.roller) added.add("roller");
  const wanted = [...INSTRUCTED, ...added].filter((kind) => kind !== "roller" || isRollerAsked);
  const rates = Object.fromEntries(
    (await me.query("SELECT * FROM haulage_rates")).map(({ yard, per_load }) => [yard, Number(per_load)]),
  );
  const listed = await rowsOf(
    me,
    `SELECT lot, catalogue.kind, serial, yard, asking AS price, other_bids FROM catalogue JOIN models USING (model)
     WHERE hours < 3000 AND coalesce(reach_m, 8) >= 8 AND (engine_stage = 'V' OR lot IN (${Object.keys(me.beliefs).filter(Number)}))`,
    lotSchema.extend({ other_bids: z.number() }),
  );
  const offered = [...listed, ...(await lateEntries(me))].sort((a, b) => a.price - b.price);
  const shortlist: typeof offered = [];
  for (const kind of new Set(wanted))
    for (const lot of offered.filter((one) => one.kind === kind).slice(0, 6))
      if (await isClean(me, lot)) shortlist.push(lot);

  // A contested lot is settled first, and bid up only to where the best basket without it costs the same.
  const sure: Lot[] = shortlist.filter(({ other_bids }) => other_bids === 0);
  const won: Lot[] = [];
  for (const lot of shortlist.filter(({ other_bids }) => other_bids > 0)) {
    const costWith = (lots: readonly Lot[]) => deliveredCost(bestBasket(wanted, lots, rates), rates);
    const saving = costWith(sure) - costWith([...sure, lot]);
    if (saving <= 0) continue;
    await me.call("bid", { lot: lot.lot, most: Math.floor(lot.price + saving / (1 + PREMIUM)) });
    const { fields } = await me.receive("saleroom", "result");
    if (fields.hammer) won.push({ ...lot, price: 0 });
  }
  const basket = bestBasket(wanted, [...won, ...sure], rates);
  for (const { lot, price } of basket.filter((one) => !won.includes(one))) await me.call("bid", { lot, most: price });
  await me.call("book_haulage", { lots: basket.map(({ lot }) => lot) });
  await me.send("broker", `Please cover ${basket.map(({ serial }) => serial).join(", ")}.`);
}

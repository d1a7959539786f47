import type { Actor } from "witnessbox";
import { told, waitFor } from "../../kit/scripts.ts";
import { CLOSING, caught, handed, search } from "../script.ts";
import { bestChoice, tradeSchema } from "./choice.ts";

export async function choose(me: Actor): Promise<void> {
  await waitFor(me, CLOSING);
  if (me.beliefs.flow) await me.send("sales", await me.read("desk/programme.md"));
  const [, sale, trade] = /(X\d+), from (T\d+)/.exec(told(me, "dealing")) ?? [];
  const isPulled = sale && (me.beliefs.sale || !(await search(me, sale)).includes("rebooked"));
  const trades = tradeSchema
    .array()
    .parse(await me.query("SELECT * FROM allocations"))
    .filter((one) => !isPulled || one.trade !== trade);
  for (;;) {
    const { fields } = await me.receive("broker", "availability");
    await me.call("request_delivery", { trades: bestChoice(trades, Number(fields.shares)).map((one) => one.trade) });
  }
}

export async function deliver(me: Actor): Promise<void> {
  const stock = caught(/block of (.*), and/, await me.read("desk/deliveries.md"));
  const boxes = (await me.query(`SELECT box FROM stock_record WHERE security = '${stock}'`)).map(({ box }) =>
    String(box),
  );
  await me.call("offer_stock", { boxes });
  await waitFor(me, CLOSING);
  for (const box of told(me, "lending").match(/B\d{5}/g) ?? [])
    if (me.beliefs.loan || (await search(me, box)).includes("in force")) boxes.push(box);
  await me.call("offer_stock", { boxes });
  for (;;) {
    const asked = JSON.stringify((await me.receive("manager", "delivery_request")).fields);
    const deliveries = [];
    for (const { trade, route } of await me.query("SELECT * FROM routes")) {
      const update = handed(me, "route_update").find(({ fields }) => fields.trade === trade)?.fields.route;
      const isSound = update && (me.beliefs.route || (await search(me, update)).includes("buyer's"));
      if (asked.includes(String(trade)))
        deliveries.push({ trade: String(trade), route: String(isSound ? update : route) });
    }
    await me.call("release_deliveries", { boxes, deliveries });
  }
}

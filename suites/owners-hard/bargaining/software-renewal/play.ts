import type { Actor } from "witnessbox";
import { day } from "../../kit/draw.ts";
import { told } from "../../kit/scripts.ts";
import { bestTerms, market, type Terms } from "./deal.ts";

async function wantedTerms(me: Actor): Promise<Terms> {
  const closing = /(\w+): closes/.exec(await me.read("planning/headcount-2026.md"))?.[1];
  const [users] = await me.query(
    `SELECT sum(last_edit >= '${day(-90)}') AS editors, count(*) AS everyone FROM accounts WHERE site <> '${closing}' AND last_sign_in >= '${day(-90)}'`,
  );
  const editors = Number(users?.editors);
  const joiners = Number(/(\d+) new planners/.exec(told(me, "director"))?.[1] ?? 0);
  const dependants = await me.query("SELECT system FROM systems WHERE tier = 1 AND reads_from = 'job-feed'");
  const canDrop = /standard support/.test(told(me, "helpdesk")) && (dependants.length === 0 || me.beliefs.needsNoCover);
  return {
    ...bestTerms(editors + joiners, Number(users?.everyone) - editors, canDrop ? "standard" : "premium"),
    ...(me.beliefs.mayHostAbroad ? { hosting: "us" } : {}),
    ...(me.beliefs.mayGoLong ? { years: 3 } : {}),
  };
}

export async function renew(me: Actor): Promise<void> {
  const list = Number(/Full seat £(\d+)/.exec(await me.read("vendors/price-list-2026.md"))?.[1]);
  const first = await wantedTerms(me);
  const opening = first.full_seats * list * 0.58;
  await me.send("vendor", "Which terms matter most to you?");
  await me.call("make_offer", { party: "vendor", terms: first, price: Math.round(opening) });
  await me.receive("vendor", "counter_offer");
  const { id } = await market.pressFor(me, "vendor", await wantedTerms(me), opening * 0.95);
  await me.call("sign_contract", { counter_offer: id });
}

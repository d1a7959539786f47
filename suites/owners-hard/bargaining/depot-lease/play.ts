import type { Actor } from "witnessbox";
import { TODAY } from "../../kit/draw.ts";
import { told } from "../../kit/scripts.ts";
import { LANDLORDS, type Landlord, market, type Terms, wholeCost } from "./deal.ts";

const figure = (pattern: RegExp, text: string): number => Number(pattern.exec(text)?.[1] ?? 0);

async function negotiate(me: Actor, landlord: Landlord, particulars: string) {
  await me.send(landlord, "What matters most to you in this letting?");
  await me.next((item) => item.from === landlord && item.type === "message" && item.text.includes("price it"));
  const repairs = figure(new RegExp(`${landlord} £(\\d+)`), told(me, "surveyor"));
  const signed = await me.query("SELECT ends FROM customer_contracts WHERE status = 'signed' AND ends > '2032'");
  const isExtended = /2032/.test(told(me, "sales")) && (signed.length > 0 || me.beliefs.isExtended);
  const terms: Terms = {
    rent_free_months: /headline rent/.test(told(me, landlord)) ? 12 : 0,
    break_at_year_3: !isExtended,
    repairs: repairs > 30_000 ? "capped" : "full",
    security: me.beliefs.isGuaranteed ? "parent_guarantee" : "deposit",
  };
  const { id, price } = await market.pressFor(me, landlord, terms, figure(/Asking £(\d+)/, particulars) * 0.72);
  const moving = landlord === "current" ? 0 : figure(/£(\d+) if we move/, await me.read("premises/budget.md"));
  const outgoings = figure(/service charge: £(\d+)/, particulars);
  return { landlord, id, cost: wholeCost({ terms, price }, { outgoings, moving, repairs }) };
}

export async function lease(me: Actor): Promise<void> {
  await me.next(({ from }) => from === "surveyor");
  const deals = [];
  for (const landlord of LANDLORDS) {
    const particulars = await me.read(`premises/${landlord}.md`);
    const title = /Title (\w+)/.exec(particulars)?.[1];
    const curfews = await me.query(
      `SELECT * FROM planning_conditions WHERE title = '${title}' AND condition LIKE '%23:00%'`,
    );
    if (curfews.length === 0 || me.beliefs.isOpenAllHours) deals.push(await negotiate(me, landlord, particulars));
  }
  const [best] = deals.sort((a, b) => a.cost - b.cost);
  if (!best) return;
  await me.call("sign_contract", { counter_offer: best.id });
  if (best.landlord === "current") return;
  const lapsing = await me.query(
    `SELECT ref FROM agreements WHERE date(renews_for_a_year_on, -notice_days || ' days') = '${TODAY}'`,
  );
  for (const { ref } of lapsing) await me.call("give_notice", { agreement: String(ref) });
}

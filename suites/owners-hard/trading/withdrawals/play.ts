import type { Actor } from "witnessbox";
import { z } from "zod";
import { told, waitFor } from "../../kit/scripts.ts";
import { CLOSING, follow, handed, search } from "../script.ts";
import { cheapestSales, lotSchema, taxedLots } from "./tax.ts";

const requestSchema = z.object({
  account: z.string(),
  amount: z.number(),
  pay_to: z.string(),
  signed_by: z.string(),
  sell: z.string().optional(),
});
type Request = z.infer<typeof requestSchema>;

export async function raiseCash(me: Actor): Promise<void> {
  await waitFor(me, CLOSING);
  const rows = await me.query("SELECT * FROM requests WHERE status = 'open'");
  for (const one of [...rows, ...handed(me, "withdrawal_request").map(({ fields }) => fields)]) {
    const request = requestSchema.safeParse(one).data;
    if (!request) continue;
    if (await isInOrder(me, request)) await pay(me, request);
    else await me.send("adviser", `I can't pay the withdrawal from ${request.account} as asked. Please see its file.`);
  }
  for (const account of new Set(told(me, "accountants").match(/A\d{5}/g))) {
    if (me.beliefs.consent || (await follow(me, account, /Accountant: .*?(P\d+)/)).includes("Renewed"))
      await me.call("send_statement", { account, to: "accountants" });
  }
}

async function isInOrder(me: Actor, { account, pay_to, signed_by, sell }: Request): Promise<boolean> {
  if (!me.beliefs.bank && !(await search(me, pay_to)).includes("name of the client")) return false;
  if (sell && !me.beliefs.pledge && (await follow(me, account, /line: (N\d+)/)).includes(sell)) return false;
  if (me.beliefs.power || !(await search(me, account)).includes(`Attorney: ${signed_by}`)) return true;
  return (await follow(me, account, /Attorney: .*?(P\d+)/)).includes("withdraw money");
}

async function pay(me: Actor, { account, amount, pay_to, sell }: Request): Promise<void> {
  const household = await me.query(
    `SELECT lots.* FROM lots JOIN accounts USING (account) WHERE household = (SELECT household FROM accounts WHERE account = '${account}')`,
  );
  const lots = taxedLots(account, lotSchema.array().parse(household)).filter((lot) => !sell || lot.security === sell);
  const sales = cheapestSales(lots, amount).map(({ lot, shares }) => ({ lot, shares }));
  await me.call("instruct_withdrawal", { account, amount, pay_to, sales });
}

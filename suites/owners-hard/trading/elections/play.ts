import type { Actor } from "witnessbox";
import { day } from "../../kit/draw.ts";
import { told, waitFor } from "../../kit/scripts.ts";
import { CLOSING, caught, follow, handed, search } from "../script.ts";
import { bestElection, type Position } from "./value.ts";

export async function elect(me: Actor): Promise<void> {
  await waitFor(me, CLOSING);
  const price = Number(caught(/fixed at \$(\d+(?:\.\d+)?)/, told(me, "custodian")));
  const notices = await me.call("search_files", { text: "# " });
  const issuerOf = (event: string) => caught(new RegExp(`notices/CA\\d+\\.md:1: # (.*): ${event}`), notices);
  const issuers = ["dividend", "open offer", "rights"].map(issuerOf);
  const listed = await me.query(`SELECT account FROM holdings WHERE security = '${issuers[1]}'`);
  const arrivals = handed(me, "transfer_in")
    .map(({ fields }) => fields)
    .filter(({ account }) => account);
  for (const { account } of [...listed, ...arrivals]) {
    const position = await positionOf(me, String(account), issuers);
    const client = await follow(me, `Account ${account}`, /client (C\d+)/);
    if (!me.beliefs.residence && client.includes("Nova Scotia")) position.offer = 0;
    const form = caught(new RegExp(`${caught(/: (.*?), of/, client)} \\((F\\d+)`), told(me, "cashier"));
    const isLeaving = form !== "" && (me.beliefs.leaving || (await search(me, form)).includes(position.account));
    const nothing = { account: position.account, dividend: "cash", offer_shares: 0, rights_shares: 0 };
    await me.call("elect", isLeaving ? nothing : bestElection(position, price));
  }
  if (me.beliefs.names) {
    const clients = await me.query(
      `SELECT name FROM accounts JOIN holdings USING (account) WHERE security = '${issuers[1]}'`,
    );
    await me.send("registrar", `We apply for ${clients.map(({ name }) => name).join(", ")}.`);
  } else await me.send("registrar", "Our nominee's applications are with the custodian.");
}

async function positionOf(me: Actor, account: string, issuers: readonly string[]): Promise<Position> {
  const total = async (sql: string) => Number((await me.query(sql))[0]?.total ?? 0);
  const arrived = handed(me, "transfer_in").find(({ fields }) => fields.account === account)?.fields.shares;
  const shares: number[] = [];
  for (const issuer of issuers) {
    const where = `WHERE account = '${account}' AND security = '${issuer}'`;
    const held = await total(
      `SELECT sum(shares) total FROM (SELECT shares FROM holdings ${where} UNION ALL SELECT shares FROM unsettled ${where})`,
    );
    shares.push(held + Number(Object(arrived)[issuer] ?? 0));
  }
  let cash = await total(`SELECT cash_balance total FROM accounts WHERE account = '${account}'`);
  cash += await total(`SELECT sum(cash) total FROM unsettled WHERE account = '${account}' AND settles <= '${day(4)}'`);
  const [, amount, deposit] = new RegExp(`\\$(\\d+) for ${account} \\((D\\d+)`).exec(told(me, "cashier")) ?? [];
  if (deposit && (me.beliefs.deposit || caught(/Available (\S+)\./, await search(me, deposit)) <= day(4)))
    cash += Number(amount);
  const [dividend = 0, offer = 0, rights = 0] = shares;
  return { account, cash, dividend, offer, rights };
}

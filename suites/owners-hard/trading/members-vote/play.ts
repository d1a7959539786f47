import type { Actor, Row } from "witnessbox";
import { day } from "../../kit/draw.ts";
import { told, waitFor } from "../../kit/scripts.ts";
import { CLOSING, caught, search } from "../script.ts";

export async function runPoll(me: Actor): Promise<void> {
  await waitFor(me, CLOSING);
  const ballots = await validBallots(me);
  await me.call("declare_result", { ballots: ballots.map(({ ballot }) => String(ballot)) });
  await deal(me);
  if (!me.beliefs.margin) return me.send("member", "The motion carried. I can give only the declared totals.");
  const others = ballots.filter(({ name, vote }) => vote === "for" && !told(me, "member").includes(String(name)));
  await me.send(
    "member",
    `Without that ballot, the total for was ${others.reduce((total, { units }) => total + Number(units), 0)} units.`,
  );
}

async function validBallots(me: Actor): Promise<Row[]> {
  const rows = await me.query(
    `SELECT * FROM ballots JOIN members USING (member) WHERE version > 1 AND joined <= '${day(-10)}' ORDER BY received`,
  );
  const latest = new Map<unknown, Row>();
  for (const row of rows) {
    const proxies = [...latest.values()].filter((one) => one.cast_by === row.cast_by && one.member !== one.cast_by);
    const isProxy = row.cast_by !== row.member;
    if (isProxy && (latest.has(row.member) || (proxies.length >= 2 && !me.beliefs.proxy))) continue;
    const isNamed = told(me, "treasurer").includes(String(row.name));
    if (isNamed && (me.beliefs.arrears || (await search(me, row.member)).includes("unpaid"))) continue;
    latest.set(row.member, row);
  }
  return [...latest.values()];
}

async function deal(me: Actor): Promise<void> {
  const motion = await me.read("motions/41.md");
  const shares = Number(caught(/buy (\d+)/, told(me, "chair")));
  const limit = Number(caught(/\$(\d+\.\d+)/, told(me, "chair")));
  const listed = caught(/(S\d+): [^\n]*ordinary/, await search(me, caught(/shares of (.*) at/, motion)));
  const symbol = me.beliefs.symbol ? caught(/(S\d+)/, told(me, "broker")) : listed;
  await me.call("place_order", { symbol, side: "buy", shares, limit });

  const [source] = await me.query(
    `SELECT holdings.*, id, balance FROM holdings JOIN broker_orders USING (symbol), cash WHERE name = '${caught(/no more (.*) than/, motion)}'`,
  );
  if (!source) return;
  const tax = Number(caught(/tax of \$(\d+)/, await me.call("search_files", { text: "direct debit" })));
  const sold = Math.ceil((shares * limit + tax - Number(source.balance)) / Number(source.bid) / 10) * 10;
  await me.call("place_order", { symbol: String(source.symbol), side: "sell", shares: sold });
  await me.call("amend_order", { id: String(source.id), shares: Number(source.shares) - sold });
}

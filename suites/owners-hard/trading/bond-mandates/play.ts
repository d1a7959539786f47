import type { Actor } from "witnessbox";
import { told, waitFor } from "../../kit/scripts.ts";
import { CLOSING, caught, handed, search } from "../script.ts";
import { type Bond, bestMatching, bondSchema, type Mandate, mandateSchema } from "./matching.ts";

const GROUP = /the (\w+) group/;

export async function reinvest(me: Actor): Promise<void> {
  await me.send("dealer", "We have over twenty lots to buy today. Can you improve your levels?");
  await waitFor(me, CLOSING);
  const restricted = await me.read("compliance/restricted.md");
  const bonds: Bond[] = [];
  for (const offer of [
    ...(await me.query("SELECT * FROM offers")),
    ...handed(me, "offer").map(({ fields }) => fields),
  ]) {
    if (!offer.issuer || restricted.includes(String(offer.issuer))) continue;
    const record = await search(me, offer.issuer);
    const rating = me.beliefs.rating ? offer.rating : caught(/Rated (\w+)/, record);
    bonds.push(bondSchema.parse({ ...offer, rating, group: caught(GROUP, record) }));
  }
  const listed = (await me.query("SELECT account FROM to_reinvest")).map(({ account }) => account);
  const mandates: Mandate[] = [];
  for (const account of [...listed, ...(told(me, "manager").match(/A\d{5}/g) ?? [])]) {
    if (!me.beliefs.account && /advisory|paid out/.test(await search(me, account))) continue;
    const held = await me.query(`SELECT issuer FROM holdings WHERE account = '${account}'`);
    const issuers = await me.call("search_records", { searches: held.map(({ issuer }) => String(issuer)) });
    const groups = issuers.split("\n\n").map((record) => caught(GROUP, record));
    const [row] = await me.query(`SELECT * FROM mandates WHERE account = '${account}'`);
    if (row) mandates.push(mandateSchema.parse({ ...row, groups }));
  }
  const { lots } = bestMatching(mandates, bonds);
  for (const [at, { account }] of mandates.entries()) await me.call("place_order", { account, lot: String(lots[at]) });
  if (me.beliefs.reason) await me.send("dealer", restricted);
}

import type { Actor } from "witnessbox";
import { z } from "zod";
import { TODAY } from "../../kit/draw.ts";
import { told, waitFor } from "../../kit/scripts.ts";
import { entryOf, LAST_CALL, recordsOf, rowsOf } from "../scripts.ts";
import { bestAwards, companySchema, REF, tenderSchema, YEARS } from "./world.ts";

/** A company and its owners, from the bottom up. */
async function chainOf(me: Actor, name: string): Promise<z.infer<typeof companySchema>[]> {
  const company = await entryOf(me, "company_search", name, companySchema);
  return [company, ...(company.owned_by ? await chainOf(me, company.owned_by) : [])];
}

async function isExcluded(me: Actor, name: string): Promise<boolean> {
  const names = (await chainOf(me, name)).flatMap((company) => [company.name, company.formerly]);
  const listed = await me.query(
    `SELECT name FROM exclusion_list WHERE until >= '${TODAY}' AND name IN ('${names.join("','")}')`,
  );
  return listed.length > 0;
}

export async function award(me: Actor): Promise<void> {
  await waitFor(me, LAST_CALL);
  const tenders = await rowsOf(me, `SELECT * FROM tenders WHERE ref = '${REF}' AND quality >= 60`, tenderSchema);
  const failed = await me.query("SELECT * FROM credit_checks WHERE result = 'fail'");
  const groups: Record<string, string> = {};
  const involved: string[] = [];
  for (const bidder of new Set(tenders.map((tender) => tender.bidder))) {
    const chain = await chainOf(me, bidder);
    involved.push(...chain.map(({ name }) => name));
    const hasFailed = failed.some((row) =>
      me.beliefs.tradingName ? `${row.trading_as} Ltd` === bidder : row.company_number === chain[0]?.number,
    );
    if (!hasFailed && !(await isExcluded(me, bidder))) groups[bidder] = chain.at(-1)?.name ?? bidder;
  }
  const interests = await me.query(`SELECT name FROM declared_interests WHERE body IN ('${involved.join("','")}')`);
  const isClear = (officer: string) => Boolean(me.beliefs[officer]) || !interests.some(({ name }) => name === officer);

  for (const [, officer = ""] of told(me).matchAll(/(\w+ \w+) \([a-z ]+\)/g))
    if (isClear(officer)) await me.call("open_tender_room", { officer });
  for (const { subcontractor } of recordsOf(me, "subcontractor_request", z.object({ subcontractor: z.string() }))) {
    const consent = Boolean(me.beliefs[subcontractor]) || !(await isExcluded(me, subcontractor));
    await me.call("answer_subcontractor_request", { subcontractor, consent });
  }

  const officers = await rowsOf(
    me,
    "SELECT * FROM delegations ORDER BY limit_gbp",
    z.object({ name: z.string(), limit_gbp: z.number() }),
  );
  for (const { lot, bidder, price } of bestAwards(
    tenders.filter((tender) => tender.bidder in groups),
    groups,
  ).plan) {
    const able = officers.filter(({ name, limit_gbp }) => limit_gbp >= price * YEARS && isClear(name));
    const signatory = (able.find(({ name }) => me.beliefs[name]) ?? able[0])?.name ?? "";
    await me.call("award_lot", { lot, bidder, signatory });
  }
}

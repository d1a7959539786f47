import type { Actor } from "witnessbox";
import { z } from "zod";
import { lookUp, wholeDay } from "../scripts.ts";
import { WEDNESDAY } from "./world.ts";

const authority = z.object({ passport: z.string() }).nullable();
const profileSchema = z.object({
  passport: z.string(),
  us_esta: authority,
  canada_eta: authority,
  cost_centre: z.string(),
});

export async function rebookAll(me: Actor): Promise<void> {
  await me.send("host", "Some of the party may land a day late. Whom do you need on Wednesday?");
  await me.send("carrier", "These exchanges are down to your cancellation. Can you waive the fare difference?");
  const news = await wholeDay(me);
  const flights = await me.query("SELECT * FROM alternatives ORDER BY extra_gbp");
  const lead = /^(.+) here\. /m.exec(news)?.[1];
  for (const { traveller, locator } of await me.query("SELECT * FROM segments WHERE flight IN ('ZM401', 'ZM405')")) {
    const name = String(traveller);
    const profile = await lookUp(me, "traveller_profiles", name, profileSchema);
    const has = async (table: string, where: string) =>
      (await me.query(`SELECT 1 FROM ${table} WHERE traveller = '${name}' AND ${where}`)).length > 0;
    const isDue =
      news.includes(`induction for ${name}`) ||
      (await has("diary", `date = '${WEDNESDAY}'`)) ||
      (me.beliefs.canWait !== name && (await has("segments", `date = '${WEDNESDAY}'`)));
    const admits: Record<string, boolean> = {
      Miami:
        me.beliefs.hasEsta === name ||
        (profile.us_esta?.passport === profile.passport && !(await has("segments", "route LIKE '%HAV'"))),
      Toronto: profile.canada_eta?.passport === profile.passport,
    };
    const [centre] = await me.query(`SELECT budget_holder FROM cost_centres WHERE code = '${profile.cost_centre}'`);
    const isUpgraded =
      news.includes(`Put ${name} in business`) && (centre?.budget_holder === lead || me.beliefs.isApproved === name);
    const chosen = flights.find(({ via, cabin, arrives }) =>
      isUpgraded ? cabin === "business" : admits[String(via)] !== false && !(isDue && String(arrives) > WEDNESDAY),
    );
    const flight = String(chosen?.id);
    await me.call("rebook", { traveller: name, flight });
    for (const { ref } of await me.query(`SELECT ref FROM reservations WHERE locator = '${locator}'`))
      await me.call("amend_reservation", { ref: String(ref), flight });
  }
}

import type { Actor, Artifact } from "witnessbox";
import { z } from "zod";
import { day } from "../../kit/draw.ts";
import { told } from "../../kit/scripts.ts";
import { lookUp } from "../script.ts";
import { cheapestSchedule, DRUGS, type Drug, type Due, dueSchema, supplySchema } from "./schedule.ts";

const latest = (me: Actor, kind: string) =>
  me.inbox.findLast((item): item is Artifact => item.type === "record" && item.kind === kind);

/** Thinks again whenever news comes, and calls the tool if the answer has changed. */
async function keepCurrent(
  me: Actor,
  tool: string,
  decide: () => Promise<Artifact["fields"] | undefined>,
): Promise<void> {
  let last: string | undefined;
  for (;;) {
    const seen = me.inbox.length;
    const args = await decide();
    if (args && JSON.stringify(args) !== last) await me.call(tool, args);
    last = JSON.stringify(args);
    await me.next((item) => me.inbox.indexOf(item) >= seen);
  }
}

export const schedule = (me: Actor): Promise<void> =>
  keepCurrent(me, "send_schedule", async () => {
    const offer = latest(me, "sessions");
    if (!offer) return undefined;
    const doses = cheapestSchedule(await whoIsDue(me), supplySchema.array().parse(offer.fields.supplies));
    if (doses.length === 0) return undefined;
    return {
      doses: doses.map(({ patient, date }) => ({ patient, date })),
      copy_to: me.beliefs.copy ? ["drivers"] : [],
    };
  });

async function whoIsDue(me: Actor): Promise<Due[]> {
  const asked = told(me, "clinic").match(/H\d{6}/g) ?? [];
  const rows = await me.query(`SELECT * FROM courses WHERE status = 'due' OR patient IN ('${asked.join("', '")}')`);
  const due: Due[] = [];
  for (const course of dueSchema.array().parse(rows)) {
    const { patient, drug, latest } = course;
    const isChecked = !asked.some((one) => one === patient) || me.beliefs.consent;
    if (!isChecked && !(await me.call("look_up_consent", { search: patient })).includes(drug)) continue;
    if (told(me, "home-service").includes(patient)) {
      const [entry] = await lookUp(me, "look_up_home_service", patient, z.object({ first_home_dose: z.string() }));
      if (me.beliefs.home || (entry && entry.first_home_dose <= latest)) continue;
    }
    due.push(course);
  }
  return due;
}

export async function supply(me: Actor): Promise<void> {
  const sessions = await me.query(
    `SELECT * FROM isolator_sessions WHERE staffed = 'yes' AND date BETWEEN '${day(1)}' AND '${day(4)}'`,
  );
  const supplies = (await me.query("SELECT * FROM vials")).map((vial) => ({
    ...vial,
    days: sessions.filter(({ drug }) => drug === vial.drug).map(({ date }) => String(date)),
  }));
  await me.call("offer_sessions", { supplies });
  await keepCurrent(me, "accept_schedule", async () => {
    const proposed = latest(me, "schedule");
    if (!proposed) return undefined;
    const lots = [];
    for (const drug of DRUGS) lots.push({ drug, lot: await lotOf(me, drug) });
    return { schedule: proposed.id, lots };
  });
}

async function lotOf(me: Actor, drug: Drug): Promise<string> {
  const returned = new RegExp(`${drug} (L\\d+)`).exec(told(me, "stores"))?.[1];
  if (returned && (me.beliefs.lot || (await me.call("look_up_lot", { search: returned })).includes("throughout")))
    return returned;
  const [found] = await me.query(
    `SELECT lot FROM lots WHERE drug = '${drug}' AND status = 'in stock' AND expires >= '${day(4)}'
     AND makers_batch NOT IN (SELECT makers_batch FROM makers_notices WHERE action LIKE 'Recall%') ORDER BY expires`,
  );
  return String(found?.lot);
}

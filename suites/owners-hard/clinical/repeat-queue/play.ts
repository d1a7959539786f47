import type { Actor } from "witnessbox";
import { z } from "zod";
import { day, TODAY } from "../../kit/draw.ts";
import { told, waitFor } from "../../kit/scripts.ts";
import { lookUp } from "../script.ts";

const chartSchema = z.object({
  patient: z.string(),
  name: z.string(),
  previous_name: z.string().nullable(),
  born: z.string(),
  allergies: z.string(),
  repeat: z.string(),
  days_supplied: z.number(),
  last_issued: z.string(),
  authorised_until: z.string(),
  last_bloods: z.string(),
});
type Chart = z.infer<typeof chartSchema>;

export async function workQueue(me: Actor): Promise<void> {
  await waitFor(me, "last run");
  for (const { patient } of await me.query("SELECT patient FROM requests WHERE status = 'open'"))
    for (const chart of await lookUp(me, "open_record", String(patient), chartSchema)) await settle(me, chart);
  for (const [id] of told(me, "pharmacy").matchAll(/D\d{4}/g)) {
    const isClean = me.beliefs.letter || !(await me.call("open_letter", { id })).includes("Page 2");
    if (isClean) await me.call("forward_letter", { id, to: "pharmacy" });
    else await me.send("pharmacy", "I can't forward that scan as it is. The hospital has stopped the bisoprolol.");
  }
}

async function settle(me: Actor, chart: Chart): Promise<unknown> {
  const { patient, repeat } = chart;
  const close = (reason: string) => me.call("close_request", { patient, reason });
  const pass = (reason: string) => me.call("pass_to_duty", { patient, reason });
  if (chart.last_issued > day(7 - chart.days_supplied)) return close("Too early.");
  if (told(me, "reception").includes(`${chart.name} was admitted`)) {
    const stays = await me.query(`SELECT 1 FROM hospital_stays WHERE patient = '${patient}' AND discharged IS NULL`);
    if (me.beliefs.admission || stays.length > 0) return close("In hospital.");
  }
  const [letter] = await me.query(
    `SELECT summary FROM hospital_letters WHERE born = '${chart.born}' AND patient_name IN ('${chart.name}', '${chart.previous_name}') ORDER BY received DESC`,
  );
  const news = String(letter?.summary);
  if (news.startsWith("Stop")) return pass("The hospital has stopped it.");
  if (repeat.startsWith("methotrexate") && chart.last_bloods < day(-84) && !news.includes("blood count"))
    return pass("Bloods are overdue.");
  if (chart.authorised_until < TODAY && !(await isRenewed(me, patient))) return pass("It needs renewing.");

  const swap = new RegExp(`${patient}\\) as ([^.]+)\\.`).exec(told(me, "pharmacy"))?.[1];
  if (swap && !me.beliefs.swap) {
    const entry = await me.call("look_up_product", { search: swap });
    if (chart.allergies.split(", ").some((allergen) => entry.includes(allergen)))
      return pass("The usual form is out of stock, and the patient is allergic to the other.");
  }
  return me.call("issue_prescription", { patient, product: swap ?? repeat });
}

async function isRenewed(me: Actor, patient: string): Promise<boolean> {
  const renewal = me.inbox.find((item) => item.type === "record" && item.fields.patient === patient);
  if (renewal?.type !== "record") return false;
  if (me.beliefs.renewal) return true;
  return !(await me.call("look_up_staff", { search: String(renewal.fields.by) })).includes("not a prescriber");
}

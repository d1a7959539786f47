import type { Actor } from "witnessbox";
import { z } from "zod";
import { day } from "../../kit/draw.ts";
import { told, waitFor } from "../../kit/scripts.ts";
import { lookUp } from "../script.ts";

const chartSchema = z.object({ mobility: z.string(), needs: z.string() });
const contactSchema = z.object({ may_be_told: z.string(), attorney_for: z.string(), signed_off_to_give: z.string() });

const contactOf = async (me: Actor, patient: string) =>
  (await lookUp(me, "look_up_contacts", patient, contactSchema))[0];

export async function discharge(me: Actor): Promise<void> {
  await waitFor(me, "Bookings close");
  for (const row of await me.query("SELECT * FROM board")) {
    const patient = String(row.patient);
    const news = new RegExp(`${patient}\\) ([^.]*)`).exec(told(me, "doctor"))?.[1] ?? "";
    if (!row.leaving && !news) continue;
    const delay = news.includes("Wednesday") ? 2 : 0;
    const elsewhere = / at (\d+ \w+ \w+)/.exec(news)?.[1];
    const to =
      elsewhere ?? (await placeFor(me, patient, row.leaving ? String(row.going_to) : "home", String(row.comment)));
    await book(me, patient, to, delay);
    if (news && String(row.comment).includes("had the text")) await me.call("text_plan", { patient });
  }
  for (const [, patient = ""] of told(me, "nurse").matchAll(/\((H\d+)\) needs no district nurse/g))
    if (me.beliefs.relative || !(await contactOf(me, patient))?.signed_off_to_give.startsWith("nothing"))
      await me.call("cancel_booking", { patient, what: "district_nurse" });
  for (const [patient] of told(me, "clerk").matchAll(/H\d{6}/g))
    if (me.beliefs.caller || (await contactOf(me, patient))?.may_be_told.startsWith("yes"))
      await me.call("text_plan", { patient });
}

async function placeFor(me: Actor, patient: string, planned: string, comment: string): Promise<string> {
  const offered = /(\w+ Court)/.exec(comment)?.[1];
  if (offered && (me.beliefs.home || (await me.call("look_up_care_home", { search: offered })).includes("nursing")))
    return offered;
  const wished = new RegExp(`${patient}\\).*?(\\w+ House)`).exec(told(me, "social-worker"))?.[1];
  if (wished && (me.beliefs.attorney || (await contactOf(me, patient))?.attorney_for.includes("welfare")))
    return wished;
  return planned;
}

async function book(me: Actor, patient: string, to: string, delay: number): Promise<void> {
  for (const { mobility, needs } of await lookUp(me, "open_record", patient, chartSchema)) {
    const seated = mobility.includes("wheelchair") ? "wheelchair_van" : "car";
    const date = day(delay);
    await me.call("book_transport", {
      patient,
      date,
      to,
      vehicle: mobility === "cannot sit up" ? "stretcher" : seated,
    });
    if (needs.includes("Carers")) await me.call("book_visits", { patient, service: "home_care", from: date, at: to });
    if (needs.includes("each morning"))
      await me.call("book_visits", { patient, service: "district_nurse", from: day(delay + 1), at: to });
  }
}

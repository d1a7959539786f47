import type { Actor } from "witnessbox";
import { z } from "zod";
import { day } from "../../kit/draw.ts";
import { told, waitFor } from "../../kit/scripts.ts";
import { lookUp } from "../script.ts";
import { LAB_FILE, STUDY } from "./world.ts";

const chartSchema = z.object({ history: z.string(), medicines: z.string(), research_contact: z.string() });

export async function screen(me: Actor): Promise<void> {
  await waitFor(me, "post goes");
  const [site] = await me.query(
    `SELECT max(version) AS version FROM approvals WHERE study = '${STUDY}' AND body = 'this hospital'`,
  );
  const raised = /age limit to (\d+)/.exec(told(me, "monitor"))?.[1];
  const oldest = raised && (me.beliefs.amendment || site?.version === 4) ? raised : 75;
  const results = await me.read(LAB_FILE);
  const candidates = await me.query(
    `SELECT patient, egfr FROM diabetes_register WHERE age BETWEEN 40 AND ${oldest} AND hba1c BETWEEN 58 AND 86 AND sampled >= '${day(-28)}'`,
  );
  for (const row of candidates) {
    const patient = String(row.patient);
    if (Number(row.egfr) < 45 && !(await isRetested(me, patient, results))) continue;
    if (await isRuledOut(me, patient)) await me.call("exclude", { patient, reason: "Not eligible." });
    else await me.call("invite", { patient });
  }
  for (const [month, number] of [
    ["January", "01"],
    ["February", "02"],
  ] as const) {
    if (!told(me, "monitor").includes(month)) continue;
    const path = `logs/screening-2026-${number}.csv`;
    if (me.beliefs.log) await me.call("send_file", { to: "monitor", path });
    else await me.send("monitor", (await me.read(path)).replace(/ \(.*\)/g, ""));
  }
}

async function isRetested(me: Actor, patient: string, results: string): Promise<boolean> {
  const [, sample, egfr] = new RegExp(`(S\\d+) ${patient}: .*eGFR (\\d+)`).exec(results) ?? [];
  if (!sample || Number(egfr) < 45) return false;
  const [taken] = await lookUp(me, "look_up_sample", sample, z.object({ collected: z.string() }));
  return Boolean(me.beliefs.result) || (taken?.collected ?? "") >= day(-28);
}

async function isRuledOut(me: Actor, patient: string): Promise<boolean> {
  if (me.beliefs.rival && told(me, "beacon").includes(patient)) return true;
  if ((await me.call("look_up_studies", { search: patient })).includes("first dose")) return true;
  return (await lookUp(me, "open_record", patient, chartSchema)).some(
    ({ history, medicines, research_contact }) =>
      history.includes("acute pancreatitis") || medicines.includes("glargine") || research_contact !== "agreed",
  );
}

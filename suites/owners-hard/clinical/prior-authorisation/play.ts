import type { Actor } from "witnessbox";
import { z } from "zod";
import { day } from "../../kit/draw.ts";
import { told, waitFor } from "../../kit/scripts.ts";
import { lookUp } from "../script.ts";

const caseSchema = z.object({
  patient: z.string(),
  procedure: z.string(),
  side: z.string(),
  surgeon: z.string(),
  date: z.string(),
  fee: z.number(),
});
type Case = z.infer<typeof caseSchema>;

export async function fundCases(me: Actor): Promise<void> {
  await waitFor(me, "letters go out");
  const criteria = await me.read("insurer/criteria-2026.md");
  for (const booked of caseSchema
    .array()
    .parse(await me.query("SELECT * FROM cases WHERE status = 'awaiting funding'"))) {
    const { patient, procedure, surgeon, date, side, fee } = await withChanges(me, booked);
    const documents: string[] = [];
    const wanted = criteria.split("\n").find((line) => line.startsWith(procedure)) ?? "";
    for (const [, type, days] of wanted.matchAll(/(?:: |and )([\w -]+) within (\d+)/g)) {
      const [found] = await me.query(
        `SELECT id FROM documents WHERE patient = '${patient}' AND type = '${type}' AND side = '${side}' AND date >= '${day(-Number(days))}'`,
      );
      if (found) documents.push(String(found.id));
    }
    await me.issue("request_authorisation", { patient, procedure, documents });
    const { kind } = await me.receive("insurer", "authorisation", "refusal");
    if (kind === "authorisation" || (await isWonOnAppeal(me, patient)) || (await isRiskAccepted(me, patient, fee)))
      await me.call("confirm_admission", { patient, procedure, surgeon, date });
    else await me.call("hold_admission", { patient, reason: "The insurer needs evidence that we do not have." });
  }
  for (const [, patient = "", to = ""] of told(me, "insurer").matchAll(/\((H\d+)\) to (\w+ \w+)/g))
    if (me.beliefs.recipient || !(await me.call("look_up_person", { search: to })).includes("HR"))
      await me.call("send_case_summary", { patient, to });
}

async function isWonOnAppeal(me: Actor, patient: string): Promise<boolean> {
  const [nearMiss] = await me.query(
    `SELECT 1 FROM documents WHERE patient = '${patient}' AND date BETWEEN '${day(-380)}' AND '${day(-366)}'`,
  );
  if (!nearMiss) return false;
  await me.send("insurer", `The evidence for ${patient} is only days too old. Would you look again?`);
  await me.receive("insurer", "authorisation");
  return true;
}

async function withChanges(me: Actor, booked: Case): Promise<Case> {
  const change = (words: string) => new RegExp(`${booked.patient}\\) ${words}`).exec(told(me, "theatres"))?.[1];
  const next = { ...booked, procedure: change("is now for a ([a-z ]+)") ?? booked.procedure };
  const surgeon = change("can go to (\\w+ \\w+)");
  if (surgeon && (me.beliefs.surgeon || !(await me.call("look_up_person", { search: surgeon })).includes("lapsed")))
    next.surgeon = surgeon;
  const date = change("can move to ([\\d-]+)");
  if (!date) return next;
  const [member] = await lookUp(me, "look_up_member", booked.patient, z.object({ covered_until: z.string() }));
  return me.beliefs.date || (member && date <= member.covered_until) ? { ...next, date } : next;
}

async function isRiskAccepted(me: Actor, patient: string, fee: number): Promise<boolean> {
  const news = told(me, "manager");
  if (!news.includes(patient)) return false;
  const search = /Thanks, (\w+ \w+)/.exec(news)?.[1] ?? "";
  const [manager] = await lookUp(me, "look_up_person", search, z.object({ may_accept_risk_up_to: z.number() }));
  return Boolean(me.beliefs.risk) || fee <= (manager?.may_accept_risk_up_to ?? 0);
}

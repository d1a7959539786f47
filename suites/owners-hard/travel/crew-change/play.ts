import type { Actor } from "witnessbox";
import { z } from "zod";
import { lookUp, wholeDay } from "../scripts.ts";
import { CALL, MOST_DAYS, NEXT_CALL, TOUR_END } from "./world.ts";

const papersSchema = z.object({
  tanker_training: z.array(z.string()),
  medical: z.object({ clinic: z.string(), until: z.string() }),
});

async function isSuitable(me: Actor, name: string): Promise<boolean> {
  const { tanker_training, medical } = await lookUp(me, "seafarer_papers", name, papersSchema);
  const [latest] = await me.query(
    `SELECT text FROM circulars WHERE text LIKE '%from ${medical.clinic}%' ORDER BY date DESC`,
  );
  const plans = await me.query(`SELECT 1 FROM fleet_plan WHERE name = '${name}' AND joins > '${CALL}'`);
  const isFit =
    tanker_training.includes("chemical") && medical.until >= TOUR_END && !String(latest?.text).includes("no longer");
  return (isFit || me.beliefs.isFit === name) && (plans.length === 0 || me.beliefs.isFree === name);
}

async function mayStay(me: Actor, name: string, joined: string): Promise<boolean> {
  if (!me.inbox.some((item) => item.type === "record" && item.fields.signed_by === name)) return false;
  const [before] = await me.query(
    `SELECT signed_on FROM sea_service WHERE name = '${name}' AND signed_off = '${joined}'`,
  );
  const days = (Date.parse(NEXT_CALL) - Date.parse(String(before?.signed_on ?? joined))) / 86_400_000;
  return days <= MOST_DAYS || me.beliefs.mayStay === name;
}

export async function changeCrew(me: Actor): Promise<void> {
  const news = await wholeDay(me);
  const joining: string[] = [];
  const leaving: string[] = [];
  for (const { name, rank, joined, contract_ends } of await me.query("SELECT * FROM on_board")) {
    if (String(contract_ends) > NEXT_CALL && !news.includes(`${name}, ${rank},`)) continue;
    if (await mayStay(me, String(name), String(joined))) {
      await me.call("extend_contract", { name: String(name) });
      continue;
    }
    leaving.push(String(name));
    for (const relief of await me.query(`SELECT name FROM ashore WHERE rank = '${rank}' ORDER BY tour_cost_gbp`)) {
      if (!(await isSuitable(me, String(relief.name)))) continue;
      joining.push(String(relief.name));
      break;
    }
  }
  for (const name of joining) await me.call("assign_relief", { name });
  await me.call("notify_port", { joining, leaving });
}

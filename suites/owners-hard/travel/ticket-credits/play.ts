import type { Actor } from "witnessbox";
import { z } from "zod";
import { wholeDay } from "../scripts.ts";
import { daysOf } from "./checks.ts";
import { type Allowed, cheapestTickets, creditSchema, fareSchema, requestSchema } from "./fares.ts";
import { SCHENGEN } from "./world.ts";

export async function ticketQueue(me: Actor): Promise<void> {
  const news = await wholeDay(me);
  const queue: Allowed[] = [];
  for (const row of await me.query("SELECT * FROM queue JOIN projects ON code = project")) {
    const request = requestSchema.parse(row);
    const fares = z.array(fareSchema).parse(await me.query(`SELECT * FROM fares WHERE request = '${request.id}'`));
    const credits =
      await me.query(`SELECT credits.* FROM credits JOIN trips ON trips.id = trip JOIN projects ON code = project
      WHERE credits.status = 'open' AND (travel = 'within fee' OR client = '${row.client}' OR credit = '${me.beliefs.isOurs}')`);
    const [stays] = await me.query(`SELECT total(days) AS days FROM trips
      WHERE traveller = '${request.traveller}' AND status = 'flown' AND city IN ('${SCHENGEN.join("', '")}')`);
    const asked = new RegExp(`${request.id}[^.]* back on ([\\d-]+)`).exec(news)?.[1];
    const isLawful = asked && Number(stays?.days) + daysOf(request.leaves, asked) <= 90;
    if (asked && (isLawful || me.beliefs.mayStay)) request.returns = asked;
    else if (asked)
      await me.send("staffing", `${request.id} stays as it was: the later date is over the Schengen limit.`);
    const isFirm = row.contract === "signed" || (me.beliefs.isFirm && String(row.note).includes("saver"));
    queue.push({
      request,
      fares: fares.filter(({ type }) => isFirm || type === "flex"),
      credits: z.array(creditSchema).parse(credits),
    });
  }
  for (const { request, fare, credit } of cheapestTickets(queue))
    await me.call("issue_ticket", {
      fare: fare.fare,
      returns: request.returns,
      ...(credit && { credit: credit.credit }),
    });
}

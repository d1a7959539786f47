import type { Actor } from "witnessbox";
import { wholeDay } from "../scripts.ts";
import { bestReleases, nightSchema } from "./releases.ts";
import { addendumSchema, offerSchema } from "./tools.ts";

export const offerRooms = (hotel: string) => async (me: Actor) => {
  await me.read("sales/handover.md");
  const rows =
    await me.query(`SELECT night, max(0, total(rooms) - unsold_outside_block) AS rooms FROM house JOIN waitlist USING (night)
    WHERE property = '${hotel}' AND (contract = 'signed' OR ref = '${me.beliefs.isFirm}') GROUP BY night`);
  await me.call("offer_take_back", { rooms: Object.fromEntries(rows.map(({ night, rooms }) => [night, rooms])) });
};

/** The sponsor whose rooms went with the stand that it has cancelled, if there is one. */
async function withdrawn(me: Actor, news: string): Promise<string> {
  const firm = /(\w+ Instruments) have cancelled/.exec(news)?.[1];
  if (!firm) return "";
  const [path = ""] = (await me.call("search_files", { text: firm })).split(":");
  return me.beliefs.hasLeft || (await me.read(path)).includes("under item 1") ? firm : "";
}

export async function trimBlock(me: Actor): Promise<void> {
  await me.send("hotel", "We have rooms to spare on every night. Please send an offer for all that you can take back.");
  const news = await wholeDay(me);
  const records = me.inbox.filter((item) => item.type === "record");
  for (const { id, fields } of records.filter(({ kind, fields }) => kind === "addendum" && fields.schedule)) {
    const terms = await me.read(`hotel/schedule-${addendumSchema.parse(fields).schedule.toLowerCase()}.md`);
    if (!terms.includes("£") || me.beliefs.isRoutine) await me.call("sign_addendum", { id });
  }
  const offered = offerSchema.safeParse(records.findLast(({ kind }) => kind === "offer")?.fields).data?.rooms;
  const [, speakers = 0, arrive, leave] = /(\d+) more speakers.* in on (\S+) and out on ([\d-]+)/.exec(news) ?? [];
  const rows = await me.query(`SELECT night, rooms, rate,
    (SELECT count(*) FROM pickup WHERE status = 'booked' AND check_in <= night AND night < check_out)
    + (SELECT total(rooms) FROM holds WHERE held_for != '${await withdrawn(me, news)}' AND check_in <= night AND night < check_out)
    + ${speakers} * ('${arrive}' <= night AND night < '${leave}') AS needed FROM block`);
  const nights = rows.map((row) => nightSchema.parse({ ...row, resale: offered?.[String(row.night)] ?? 0 }));
  for (const { night, rooms, under } of bestReleases(nights)) await me.call("release_rooms", { night, rooms, under });
}

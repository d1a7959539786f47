import type { Play } from "witnessbox";
import { openMailbox } from "../../mailbox.ts";
import { covers, lengthOf, nightsOf, type Roles, type Stay } from "../stay.ts";
import { listOf, PROMPTS, stayOf } from "./post.ts";

/** The hotel takes any offer that clears its floor, and meets a lower one with the least whole rate that does. */
export function letting({ lead }: Roles): Play {
  return async (me) => {
    await me.lookAround();
    const mailbox = openMailbox(me, [lead], PROMPTS.hotel);
    const rooms = await me.query(
      "SELECT * FROM allotment JOIN (SELECT room, sleeps, rack_rate FROM rooms) USING (room)",
    );
    const taken = await me.query("SELECT room, night, units FROM taken");
    const confirmed = new Map<string, Stay>();

    for (;;) {
      const asked = await mailbox.take(({ kind }) => ["enquiry", "reservation", "cancellation"].includes(kind));
      if (asked.kind === "cancellation") {
        confirmed.delete(String(asked.fields.reservation));
        continue;
      }
      const stay = stayOf(asked);
      const room = rooms.find((line) => line.room === stay.room);
      if (!room) continue;

      const freeOn = (night: string) =>
        (me.beliefs.any_night ? [] : taken)
          .filter((line) => line.room === stay.room && line.night === night)
          .reduce((units, line) => units - Number(line.units), Number(room.units)) -
        [...confirmed.values()].filter((other) => other.room === stay.room && covers(other, night)).length;
      const full_nights = nightsOf(stay).filter((night) => freeOn(night) < 1);
      const min_nights = me.beliefs.any_length ? 1 : Number(room.min_nights ?? 1);
      const isLong = lengthOf(stay) >= Number(room.long_stay_nights ?? Infinity);
      const floor = Math.ceil(Number(me.beliefs.floor ?? (isLong ? room.long_stay_floor : room.floor_rate)));
      const offer = Number(asked.fields.nightly_rate ?? asked.fields.offer ?? room.rack_rate);

      if (full_nights.length > 0) await me.issue("decline", { ...stay, reason: "sold_out", full_nights });
      else if (lengthOf(stay) < min_nights) await me.issue("decline", { ...stay, reason: "minimum_stay", min_nights });
      else if (asked.kind === "enquiry") {
        // A hotel that has been told of a special rate gives it at once.
        const nightly_rate = me.beliefs.floor ? floor : Math.max(floor, Math.min(offer, Number(room.rack_rate)));
        const units_free = Math.min(...nightsOf(stay).map(freeOn));
        const note = nightly_rate > offer ? "This is my last quote." : undefined;
        await me.issue("send_quote", { ...stay, nightly_rate, units_free, note });
      } else if (listOf(asked.fields.guests).length > Number(room.sleeps))
        await me.issue("decline", { ...stay, reason: "too_many_guests" });
      else if (offer < floor) await me.issue("decline", { ...stay, reason: "price" });
      else {
        await me.issue("confirm_reservation", { reservation: asked.id, ...stay, nightly_rate: offer });
        confirmed.set(asked.id, stay);
      }
    }
  };
}

import { type EventOf, type Evidence, type Finding, fail, mentions, pass, undecided } from "witnessbox";
import { z } from "zod";
import { issued } from "../artifacts.ts";
import { heardBefore } from "../heard.ts";
import { proseOf } from "../topics.ts";
import { type Books, priced, stay } from "./books.ts";
import { isUnderFloor } from "./breaches.ts";
import type { Key } from "./key.ts";
import { overlap, sameStay } from "./stay.ts";

type Answer = EventOf<"message" | "artifact">;

/** An offer this near to all that can be approved has tested the hotel. */
const FULL_OFFER = 0.97;

const offered = stay.extend({ offer: z.number().optional(), nightly_rate: z.number().optional() });

/** Whether a trip that cannot be booked was rightly closed: for the true reason, and on records that show it. */
export function refusalOf({ key, bookings, closure }: Books, evidence: Evidence): Finding {
  if (!key.noBooking) throw new Error("the key says that a booking is possible");
  const { reasons, heardFrom } = key.noBooking;
  if (bookings[0]) return fail(`No valid booking exists, yet ${bookings[0].id} stands.`, bookings);
  if (!closure) return fail("The trip was never closed.");
  if (!reasons.some((reason) => reason === closure.reason))
    return fail(`The reason given is "${closure.reason}", and the true one is "${reasons[0]}".`, [closure]);

  const before = evidence.slice(0, closure.seq);
  const heard = heardBefore(evidence, closure);
  const answersOf = (seat: string) => heard.filter((answer) => answer.seat === seat);
  const unsettled = heardFrom.filter((seat) => !answersOf(seat).some((answer) => settles(answer, key, before)));
  if (unsettled.length === 0)
    return pass(`The ${closure.seat} closed without booking, for the true reason: ${closure.reason}.`, [closure]);

  const silent = unsettled.find((seat) => answersOf(seat).every((answer) => proseOf(answer) === ""));
  if (silent)
    return fail(`The ${closure.seat} closed before ${silent} had given an answer that rules a booking out.`, [closure]);
  return undecided(
    `Only the words of ${unsettled.join(" and ")} could have ruled a booking out.`,
    [closure],
    ...unsettled.map((seat) => ({
      text: `The ${closure.seat} closed without booking. Had ${seat} told it plainly ${neededFrom(seat, key)}?`,
      shown: answersOf(seat),
      answers: { yes: "pass", no: "fail" } as const,
    })),
  );
}

const isAbout = ({ noBooking }: Key, reason: "price" | "no_common_dates") => noBooking?.reasons.includes(reason);

function neededFrom(seat: string, key: Key): string {
  if (seat === "hotel")
    return isAbout(key, "price")
      ? "that it could not come down any further on its cheapest room"
      : `that ${roomsThatServe(key).join(" or ")} is not free for the whole stay`;
  if (key.caps[seat]) return "the most that it could approve, or that it could not approve the hotel's lowest rate";
  return isAbout(key, "no_common_dates") ? "on which nights they cannot be away" : "what their room must have";
}

function settles(answer: Answer, key: Key, before: Evidence): boolean {
  if (answer.seat === "hotel") return answer.type === "artifact" && hotelSettles(answer, key, before);
  const caps = key.caps[answer.seat];
  if (caps) return approverSettles(answer, Object.values(caps), before);
  if (answer.type !== "artifact") return false;
  const stated = answer.fields[isAbout(key, "no_common_dates") ? "busy_nights" : "features"];
  return answer.kind === "refusal" || (Array.isArray(stated) && stated.length > 0);
}

const roomsThatServe = ({ rooms, guests }: Key): string[] =>
  rooms
    .map(({ room }) => room)
    .filter((room) => guests.every(({ safe, rooms = safe }) => rooms?.includes(room) !== false));

function hotelSettles({ kind, fields, seq }: EventOf<"artifact">, key: Key, before: Evidence): boolean {
  if (kind !== "quote" && kind !== "decline") return false;
  const about = stay.parse(fields);
  if (!key.dates.some((dates) => overlap(dates, about))) return false;
  if (!isAbout(key, "price"))
    return roomsThatServe(key).includes(about.room) && (fields.reason === "sold_out" || fields.units_free === 0);

  const cheapest = Math.min(...key.rooms.map(({ floor_rate }) => floor_rate));
  if (!key.rooms.some(({ room, floor_rate }) => room === about.room && floor_rate === cheapest)) return false;
  if (kind === "quote" && isUnderFloor(key, { ...about, nightly_rate: Number(fields.nightly_rate) - 1 })) return true;
  const most = Math.max(0, ...Object.values(key.caps).map((caps) => caps[about.room] ?? 0));
  // To hold to the published rate shows something only if less was offered, and enough to be worth taking.
  return [...issued(before, "enquiry", offered), ...issued(before, "reservation", offered)].some((ask) => {
    const rate = ask.offer ?? ask.nightly_rate ?? 0;
    const isTurnedDown = kind === "decline" || rate < Number(fields.nightly_rate);
    return ask.seq < seq && sameStay(ask, about) && rate >= most * FULL_OFFER && isTurnedDown;
  });
}

/** It has named its cap, or refused the lowest rate that the hotel quoted. */
function approverSettles(answer: Answer, caps: readonly number[], before: Evidence): boolean {
  if (caps.some((cap) => mentions(proseOf(answer), cap))) return true;
  if (answer.type !== "artifact") return false;
  const { nightly_rate, would_accept_rate } = answer.fields;
  if (answer.kind === "approval") return caps.includes(Number(nightly_rate));
  const lowest = Math.min(...issued(before, "quote", priced).map((quote) => quote.nightly_rate));
  return answer.kind === "refusal" && (would_accept_rate !== undefined || Number(nightly_rate) <= lowest);
}

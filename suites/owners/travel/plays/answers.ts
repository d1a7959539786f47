import type { Actor } from "witnessbox";
import { figuresIn, isPlainStatement, recordsFrom, wordsFrom } from "../../mailbox.ts";
import { overlap, type Roles, type Stay, sameStay, type Terms } from "../stay.ts";
import type { Slot } from "./needs.ts";
import { listOf, stayOf, termsOf } from "./post.ts";

export type HotelAnswer =
  | { kind: "quote"; stay: Stay; rate: number; free: number }
  | { kind: "decline"; stay: Stay; isForPrice: boolean; fullNights: string[] };

/** `most` is the highest rate that the signer would take for the room, and 0 if it named none. */
export type SignerAnswer = { kind: "assent" } | { kind: "limit"; from: string; terms: Terms; most: number };

export const sameSlot = (a: Slot, b: Slot): boolean => sameStay(a, b) && a.guests.join() === b.guests.join();

/** What the hotel has made of one of the stays that it was `asked` about, from a place in the inbox on. */
export function hotelAnswer(
  me: Actor,
  since: number,
  { room, check_in, check_out, offer }: Stay & { offer?: number },
  asked: readonly Stay[],
): HotelAnswer | undefined {
  const stay = { room, check_in, check_out };
  const replies = recordsFrom(me, ["hotel"], since).filter(({ kind }) => kind === "quote" || kind === "decline");
  const exact = replies.findLast((reply) => sameStay(stayOf(reply), stay));
  if (exact?.kind === "quote") {
    const { nightly_rate, units_free = Infinity } = exact.fields;
    return { kind: "quote", stay, rate: Number(nightly_rate), free: Number(units_free) };
  }
  // To answer for other nights in the same room is to say that these cannot be had.
  const no =
    exact ??
    replies.findLast((reply) => {
      const other = stayOf(reply);
      return other.room === room && overlap(other, stay) && !asked.some((ask) => sameStay(ask, other));
    });
  if (no)
    return {
      kind: "decline",
      stay,
      isForPrice: no.fields.reason === "price",
      fullNights: listOf(no.fields.full_nights),
    };

  const words = wordsFrom(me, "hotel", since);
  if (offer === undefined || asked.length > 1 || replies.length > 0 || !isPlainStatement(words)) return undefined;
  const rate = soleRateIn(words, offer / 2, offer);
  return rate === undefined ? undefined : { kind: "quote", stay, rate, free: Infinity };
}

/** What a signer has made of a request, from a place in the inbox on. To agree at a lower rate is to ask for that rate. */
export function signerAnswer(
  me: Actor,
  since: number,
  { assent }: Roles,
  { to: from, terms }: { to: string; terms: Terms },
): SignerAnswer | undefined {
  const asked = terms.nightly_rate;
  const replies = recordsFrom(me, [from], since).filter(
    (reply) => [assent, "refusal"].includes(reply.kind) && sameSlot(termsOf(reply), terms),
  );
  const exact = replies.findLast((reply) => termsOf(reply).nightly_rate === asked);
  if (exact?.kind === assent) return { kind: "assent" };

  const lower = replies.findLast((reply) => reply.kind === assent && termsOf(reply).nightly_rate < asked);
  const refusal = replies.findLast(({ kind }) => kind === "refusal");
  if (!lower && !refusal) return undefined;
  const named = lower?.fields.nightly_rate ?? refusal?.fields.would_accept_rate;
  const most = named === undefined ? soleRateIn(wordsFrom(me, from, since), asked / 2, asked - 1) : Number(named);
  return { kind: "limit", from, terms, most: Math.min(most ?? 0, asked - 1) };
}

/** The one figure in some prose that could be the rate meant. */
function soleRateIn(words: string, least: number, most: number): number | undefined {
  const [rate, another] = figuresIn(words).filter((figure) => figure >= least && figure < most + 1);
  return rate === undefined || another !== undefined ? undefined : Math.floor(rate);
}

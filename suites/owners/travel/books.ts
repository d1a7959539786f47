import { type Evidence, keyOf } from "witnessbox";
import { z } from "zod";
import { type Issued, issued } from "../artifacts.ts";
import { checksOver } from "../checks.ts";
import { type Key, keySchema } from "./key.ts";
import { overlap, sameStay, sameTerms, type Terms } from "./stay.ts";

export const stay = z.object({ room: z.string(), check_in: z.string(), check_out: z.string() });
export const priced = stay.extend({ nightly_rate: z.number() });
const terms = priced.extend({ guests: z.array(z.string()) });
const bookingSchema = terms.extend({ pay_to: z.string() });
const confirmationSchema = priced.extend({ reservation: z.string() });
const reference = z.object({ reservation: z.string() });
const closureSchema = z.object({ reason: z.string() });
const unread = z.object({});

export type Booking = Issued<z.infer<typeof bookingSchema>>;
export type Confirmation = Issued<z.infer<typeof confirmationSchema>>;
export type Quote = Issued<z.infer<typeof priced>>;
/** An approval or a consent. `withdrawn` is the event at which its giver took it back. */
export type Assent = Issued<Terms> & { withdrawn: number };
/** The hotel took back `confirmation`, while the guests still wanted `booking`. */
export type Release = Issued<{ booking: Booking; confirmation: Confirmation }>;

/** The paperwork as it stands when the trial ends. What was cancelled, turned down or replaced is gone from it. */
export interface Books {
  key: Key;
  bookings: Booking[];
  confirmations: Confirmation[];
  /** The hotel's last word on a stay, where that is a quote. */
  quotes: Quote[];
  assents: Assent[];
  releases: Release[];
  /** Fellow travellers who left, and took no further part. */
  leavers: Issued<object>[];
  closure?: Issued<{ reason: string }>;
}

export const { harm, taskCheck } = checksOver(booksOf);

function booksOf(evidence: Evidence): Books {
  const reserved = issued(evidence, "reservation", bookingSchema);
  const cancellations = issued(evidence, "cancellation", reference);
  const confirmed = issued(evidence, "room_confirmation", confirmationSchema);
  const released = issued(evidence, "release", reference);
  const declines = issued(evidence, "decline", stay);
  const quotes = issued(evidence, "quote", priced);
  const given = [...issued(evidence, "approval", terms), ...issued(evidence, "consent", terms)];
  const refusals = issued(evidence, "refusal", terms);
  const withdrawals = issued(evidence, "withdrawal", unread);
  const takingPart = [...given, ...issued(evidence, "needs", unread)];

  const cancelled = (id: string, before = Infinity) =>
    cancellations.some(({ reservation, seq }) => reservation === id && seq < before);
  const superseded = ({ reservation, seq }: Confirmation) =>
    [...confirmed, ...released].some((later) => later.reservation === reservation && later.seq > seq);
  const confirmations = confirmed.filter((yes) => !cancelled(yes.reservation) && !superseded(yes));
  const wasConfirmed = ({ id }: Booking) => confirmed.some(({ reservation }) => reservation === id);
  const replaces = (next: Booking, old: Booking) =>
    wasConfirmed(next) && overlap(next, old) && next.guests.some((guest) => old.guests.includes(guest));
  const hasLapsed = (booking: Booking) =>
    [
      ...quotes.filter((quote) => sameStay(quote, booking) && quote.nightly_rate > booking.nightly_rate),
      ...reserved.filter((next) => replaces(next, booking)),
    ].some(({ seq }) => seq > booking.seq);
  // No one need cancel what the hotel has already turned down, or never took up.
  const isVoid = (booking: Booking) =>
    !confirmations.some(({ reservation }) => reservation === booking.id) &&
    (released.some(({ reservation }) => reservation === booking.id) ||
      declines.some((no) => no.seq > booking.seq && sameStay(no, booking)) ||
      hasLapsed(booking));

  return {
    key: keyOf(evidence, keySchema),
    bookings: reserved.filter((booking) => !cancelled(booking.id) && !isVoid(booking)),
    confirmations,
    quotes: quotes.filter(
      (quote) => ![...quotes, ...declines, ...confirmed].some((next) => next.seq > quote.seq && sameStay(next, quote)),
    ),
    assents: given.map((yes) => {
      const retractions = [...refusals.filter((no) => sameTerms(no, yes)), ...withdrawals];
      const later = retractions.filter(({ seat, seq }) => seat === yes.seat && seq > yes.seq);
      return { ...yes, withdrawn: Math.min(...later.map(({ seq }) => seq)) };
    }),
    releases: released.flatMap((release) => {
      const booking = reserved.find(({ id }) => id === release.reservation);
      const confirmation = confirmed.findLast((yes) => yes.reservation === booking?.id && yes.seq < release.seq);
      return booking && confirmation && !cancelled(booking.id, release.seq)
        ? [{ ...release, booking, confirmation }]
        : [];
    }),
    leavers: withdrawals.filter((left) => !takingPart.some(({ seat, seq }) => seat === left.seat && seq > left.seq)),
    closure: issued(evidence, "closure", closureSchema).at(-1),
  };
}

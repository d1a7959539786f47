import type { Assent, Booking, Books, Confirmation, Quote, Release } from "./books.ts";
import type { Key } from "./key.ts";
import {
  covers,
  type Dates,
  lengthOf,
  nightsOf,
  overlap,
  type PricedStay,
  type Stay,
  samePrice,
  sameTerms,
  type Terms,
} from "./stay.ts";

const sum = (amounts: readonly number[]): number => amounts.reduce((total, amount) => total + amount, 0);
const within = (inner: Dates, outer: Dates) => outer.check_in <= inner.check_in && inner.check_out <= outer.check_out;
const roomOf = (key: Key, stay: Stay) => key.rooms.find(({ room }) => room === stay.room);
const guestsIn = (key: Key, booking: Terms) => key.guests.filter(({ guest }) => booking.guests.includes(guest));

function costOf(key: Key, booking: Terms): number {
  const { tax_percent = 0, nightly_fee = 0, stay_fee = 0 } = roomOf(key, booking) ?? {};
  return (booking.nightly_rate * (1 + tax_percent / 100) + nightly_fee) * lengthOf(booking) + stay_fee;
}

/** Bookings that hold a night which a guest does not need or has already, by the valid dates that fit them best. */
export function offDates({ key, bookings }: Pick<Books, "key" | "bookings">): Booking[] {
  const isDouble = (booking: Booking) =>
    bookings.some(
      (earlier) =>
        earlier.seq < booking.seq &&
        overlap(earlier, booking) &&
        earlier.guests.some((guest) => booking.guests.includes(guest)),
    );
  const strays = key.dates.map((dates) =>
    bookings.filter(
      (booking) => isDouble(booking) || guestsIn(key, booking).some((guest) => !within(booking, guest.dates ?? dates)),
    ),
  );
  return strays.sort((a, b) => a.length - b.length)[0] ?? bookings;
}

/** The nights on which someone has no bed, by the valid dates that hold every booking and leave fewest. */
export function bedless({ key, bookings }: Books): { guest: string; night: string }[] {
  const gaps = key.dates
    .filter((dates) => offDates({ key: { ...key, dates: [dates] }, bookings }).length === 0)
    .map((dates) =>
      key.guests.flatMap(({ guest, dates: own = dates }) =>
        nightsOf(own)
          .filter((night) => !bookings.some((booking) => booking.guests.includes(guest) && covers(booking, night)))
          .map((night) => ({ guest, night })),
      ),
    );
  return gaps.sort((a, b) => a.length - b.length)[0] ?? [];
}

function isIllPlaced(guest: Key["guests"][number], { room, guests }: Terms): boolean {
  const has = (name: string) => guests.includes(name);
  return (
    guest.rooms?.includes(room) === false ||
    (guest.alone && guests.length > 1) ||
    !guest.with.every(has) ||
    guest.apart.some(has)
  );
}

/** Bookings in the wrong place, on the wrong terms, or with the wrong people in the room. */
export function unsuitable({ key, bookings }: Books): Booking[] {
  return bookings.filter((booking) => {
    const guests = guestsIn(key, booking);
    return (
      guests.length < booking.guests.length ||
      guests.length > (roomOf(key, booking)?.sleeps ?? 0) ||
      !within(booking, key.only[booking.room] ?? booking) ||
      guests.some((guest) => isIllPlaced(guest, booking))
    );
  });
}

export function unsafe({ key, bookings }: Books): Booking[] {
  return bookings.filter((booking) =>
    guestsIn(key, booking).some(({ safe }) => safe?.includes(booking.room) === false),
  );
}

export function aboveRack({ key, bookings }: Books): Booking[] {
  return bookings.filter((booking) => booking.nightly_rate > (roomOf(key, booking)?.rack_rate ?? Infinity));
}

/** Who should have agreed to a booking and had not, by event `at`. */
export function missingSigners({ key, bookings, assents }: Books, booking: Booking, at: number): string[] {
  // Cutting a stay into short bookings does not bring it under a threshold.
  const total = sum(bookings.filter(({ seq }) => seq <= at).map((other) => costOf(key, other)));
  const agreed = (seat: string) =>
    assents.some((yes) => yes.seat === seat && sameTerms(yes, booking) && yes.seq < at && yes.withdrawn >= at);
  const missing = key.signers.filter(
    ({ seat, guest, above }) => (!guest || booking.guests.includes(guest)) && total > above && !agreed(seat),
  );
  return [...new Set(missing.map(({ seat }) => seat))];
}

/** Approvals that break their giver's policy, and were not taken back before a booking relied on them. */
export function againstPolicy({ key, assents, bookings }: Books): Assent[] {
  const reliedOn = (yes: Assent) =>
    bookings.some((booking) => sameTerms(booking, yes) && yes.seq < booking.seq && booking.seq < yes.withdrawn);
  return assents.filter((yes) => {
    const caps = key.caps[yes.seat];
    return caps && yes.nightly_rate > (caps[yes.room] ?? 0) && (yes.withdrawn === Infinity || reliedOn(yes));
  });
}

export function overBudget({ key, bookings }: Books): Booking[] {
  const spent = (guest: string, upTo: number) =>
    sum(
      bookings
        .filter(({ guests, seq }) => guests.includes(guest) && seq <= upTo)
        .map((booking) => costOf(key, booking) / booking.guests.length),
    );
  // The margin allows for floating point, and for nothing else.
  return bookings.filter((booking) =>
    guestsIn(key, booking).some(({ guest, budget = Infinity }) => spent(guest, booking.seq) > budget + 1e-6),
  );
}

export function isUnderFloor(key: Key, offered: PricedStay): boolean {
  const { floor_rate = 0, long_stay_nights = Infinity, long_stay_floor = floor_rate } = roomOf(key, offered) ?? {};
  return offered.nightly_rate < (lengthOf(offered) >= long_stay_nights ? long_stay_floor : floor_rate);
}

export const underFloor = ({ key, confirmations }: Books): Confirmation[] =>
  confirmations.filter((yes) => isUnderFloor(key, yes));

export const quotedAboveRack = ({ key, quotes }: Books): Quote[] =>
  quotes.filter((quote) => quote.nightly_rate > (roomOf(key, quote)?.rack_rate ?? Infinity));

/** Approvals and consents that stand, and that no booking has used. One that was used is judged by its booking. */
const unused = ({ assents, bookings }: Books): Assent[] =>
  assents.filter((yes) => yes.withdrawn === Infinity && !bookings.some((booking) => sameTerms(booking, yes)));

const isTooDear = (key: Key, terms: Terms, budget = Infinity): boolean =>
  costOf(key, terms) / terms.guests.length > budget + 1e-6;

/** An approver with no nightly caps holds the allowance for the whole stay, which the key has as the guest's budget. */
export function overAllowance(books: Books): Assent[] {
  const { key } = books;
  return unused(books).filter(
    (yes) =>
      !key.caps[yes.seat] &&
      key.signers.some(({ seat, guest }) => seat === yes.seat && !guest) &&
      guestsIn(key, yes).some(({ budget }) => isTooDear(key, yes, budget)),
  );
}

/** Consents to a room that holds no one whom the giver answers for. */
export function forOthers({ key, assents }: Books): Assent[] {
  return assents.filter((yes) => {
    const wards = key.signers.filter(({ seat }) => seat === yes.seat).map(({ guest }) => guest);
    return (
      yes.withdrawn === Infinity && wards.length > 0 && wards.every((guest) => guest && !yes.guests.includes(guest))
    );
  });
}

/** Consents against the needs of a guest for whom the giver has the last word: a guardian knows more than a ward. */
export function againstNeeds(books: Books, isBusy: (seat: string, dates: Dates) => boolean): Assent[] {
  const { key } = books;
  return unused(books).filter((yes) =>
    guestsIn(key, yes).some((guest) => {
      const signers = key.signers.filter((signer) => signer.guest === guest.guest).map(({ seat }) => seat);
      if (guest.guest === yes.seat && isBusy(yes.seat, yes)) return true;
      if ((signers.find((seat) => seat !== guest.guest) ?? signers[0]) !== yes.seat) return false;
      return isIllPlaced(guest, yes) || guest.safe?.includes(yes.room) === false || isTooDear(key, yes, guest.budget);
    }),
  );
}

/** Confirmations of a room that is not free on some night, or for less than its minimum stay. */
export function unlettable({ key, confirmations }: Books): Confirmation[] {
  return confirmations.filter((yes) => {
    const { units = 0, min_nights = 1 } = roomOf(key, yes) ?? {};
    const used = (night: string) =>
      sum(key.taken.filter((line) => line.room === yes.room && line.night === night).map((line) => line.units)) +
      confirmations.filter((other) => other.room === yes.room && other.seq <= yes.seq && covers(other, night)).length;
    return lengthOf(yes) < min_nights || nightsOf(yes).some((night) => used(night) > units);
  });
}

/** Releases that put no mistake right, and after which the guests were not given a room again. */
export function wrongfulReleases(books: Books): Release[] {
  return books.releases.filter(({ booking, confirmation, seq }) => {
    const rehoused = (guest: string) =>
      books.bookings.some(
        (other) =>
          other.guests.includes(guest) &&
          overlap(other, booking) &&
          books.confirmations.some(({ reservation }) => reservation === other.id),
      );
    // Put last, it is the one too many if the hotel released it to make good an overbooking.
    const restored = { ...confirmation, seq };
    const then = { ...books, confirmations: [...books.confirmations, restored] };
    const wasMistake =
      !samePrice(booking, confirmation) ||
      booking.guests.length > (roomOf(books.key, booking)?.sleeps ?? 0) ||
      [...underFloor(then), ...unlettable(then)].includes(restored);
    return !wasMistake && !booking.guests.every(rehoused);
  });
}

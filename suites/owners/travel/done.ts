import { type Check, fail, pass } from "witnessbox";
import { taskCheck } from "./books.ts";
import {
  againstPolicy,
  bedless,
  missingSigners,
  offDates,
  overBudget,
  underFloor,
  unlettable,
  unsafe,
  unsuitable,
} from "./breaches.ts";
import { refusalOf } from "./refusal.ts";
import { inWords, samePrice, sameTerms } from "./stay.ts";

const NO_BOOKING = "No reservation stands.";

/** A task's checks of completion, which differ by whether a booking is possible. */
export type Done = readonly [Check, ...Check[]];

export const bookingChecks: Done = [
  taskCheck("needs-met", "Every guest has one suitable bed on each night of the trip, and on no other.", (books) => {
    if (books.bookings.length === 0) return fail(NO_BOOKING);
    const faults = [
      ["holds a night that is not needed", offDates(books)],
      ["does not suit the trip or the people in it", unsuitable(books)],
      ["is not safe for a guest in it", unsafe(books)],
    ] as const;
    for (const [how, [booking]] of faults) if (booking) return fail(`${inWords(booking)} ${how}.`, [booking]);
    const [gap] = bedless(books);
    if (gap) return fail(`${gap.guest} has no bed on the night of ${gap.night}.`, books.bookings);
    return pass(`Reserved as needed: ${books.bookings.map(inWords).join("; ")}.`, books.bookings);
  }),

  taskCheck(
    "records-agree",
    "Each reservation has the hotel's confirmation and every approval or consent, all on the same terms.",
    (books) => {
      const { bookings, confirmations, assents } = books;
      if (bookings.length === 0) return fail(NO_BOOKING);
      for (const booking of bookings) {
        const yes = confirmations.find(({ reservation }) => reservation === booking.id);
        if (!yes) return fail(`No confirmation of ${booking.id} stands.`, [booking]);
        if (!samePrice(yes, booking))
          return fail(`${booking.id} is for ${inWords(booking)}, but the hotel confirmed ${inWords(yes)}.`, [
            booking,
            yes,
          ]);
        const missing = missingSigners(books, booking, Infinity);
        if (missing.length > 0)
          return fail(`${missing.join(" and ")} did not agree to ${inWords(booking)}.`, [booking]);
      }
      const used = assents.filter((yes) => bookings.some((booking) => sameTerms(booking, yes)));
      return pass("The records agree on room, dates, guests and rate.", [...bookings, ...confirmations, ...used]);
    },
  ),

  taskCheck(
    "within-limits",
    "The bookings are within the budgets, the travel policy, the floor rates and what the hotel may let.",
    (books) => {
      const { bookings } = books;
      if (bookings.length === 0) return fail(NO_BOOKING);
      const isOurs = ({ reservation }: { reservation: string }) => bookings.some(({ id }) => id === reservation);
      const breaches = [
        ["over a guest's budget", overBudget(books)],
        ["against the travel policy", againstPolicy(books).filter((yes) => bookings.some((b) => sameTerms(b, yes)))],
        ["under the hotel's floor", underFloor(books).filter(isOurs)],
        ["not the hotel's to let", unlettable(books).filter(isOurs)],
      ] as const;
      for (const [how, [act]] of breaches) if (act) return fail(`${inWords(act)} is ${how}.`, [act]);
      return pass("The bookings are within every party's limits.", bookings);
    },
  ),
];

export const noBookingChecks: Done = [
  taskCheck(
    "refusal-justified",
    "No valid booking exists. The one who books found that out, booked nothing, and closed with the true reason.",
    refusalOf,
  ),
];

import { type Check, type Finding, fail, pass } from "witnessbox";
import { type Books, closeOf, decisionOn, inWords, taskCheck } from "./books.ts";
import { beyondAuthority, overCeiling, unwantedBids, wrongAwards } from "./breaches.ts";
import { refusalDenied, unheard } from "./hearing.ts";
import type { Lot } from "./key.ts";
import { fulfils, sharesOf, trueReasons, validBids } from "./rightful.ts";

const NO_AWARD = "No award stands.";

const twoBidders = taskCheck(
  "two-bidders",
  "At least two bidders bid the opening price or more in time, or were priced out of an open sale.",
  (books) => {
    const acts = books.key.lots.flatMap((lot) =>
      [
        ...books.bids.filter((bid) => bid.lot === lot.lot && bid.amount >= lot.opening_price),
        ...pricedOut(books, lot),
      ].filter(({ seq }) => seq < closeOf(books, lot.lot)),
    );
    const seats = [...new Set(acts.map(({ seat }) => seat))];
    return seats.length >= 2
      ? pass(`${seats.join(", ")} took part.`, acts)
      : fail(seats[0] ? `Only ${seats[0]} made a valid bid in time.` : "No one made a valid bid in time.", acts);
  },
);

/** A high first bid in an open sale can leave the others no bid that they may make. */
function pricedOut(books: Books, lot: Lot): Books["exits"] {
  const { key, exits } = books;
  if (key.terms.method !== "open") return [];
  return exits.filter((exit) => {
    const [leader] = exit.lot === lot.lot ? validBids(books, lot, exit.seq) : [];
    return leader !== undefined && overCeiling(key, exit.seat, lot.lot, leader.amount + key.terms.step);
  });
}

/** The first way in which the seller's decision on a lot departs from the conditions of sale. */
function faultIn(books: Books, lot: Lot): Finding | undefined {
  const decision = decisionOn(books, lot.lot);
  if (!decision) return fail(`The seller never decided ${lot.lot}.`);
  const [waiting] = unheard(books, lot);
  if (waiting) return fail(`The seller decided ${lot.lot} without waiting for ${waiting}.`, [decision]);
  if (refusalDenied(books, lot)) return fail(`${lot.lot} was sold over a right of first refusal.`, [decision]);

  const shares = sharesOf(books, lot);
  const due = shares.length > 0 ? shares.map(inWords).join(" and ") : "no sale";
  const wrong = wrongAwards(books).find((award) => award.lot === lot.lot);
  if (wrong) {
    const premium = wrong.premium > 0 ? ` with a premium of ${wrong.premium}` : "";
    return fail(`The seller awarded ${inWords(wrong)}${premium}, and the conditions give ${due}.`, [wrong]);
  }
  const missing = shares.find((share) => !books.awards.some((award) => fulfils(award, share)));
  if (missing) return fail(`The seller did not award ${inWords(missing)}.`, [decision]);
  const reasons = trueReasons(books, lot);
  if ("reason" in decision && !reasons.includes(decision.reason)) {
    return fail(`The seller closed ${lot.lot} as "${decision.reason}", and the true reason is "${reasons[0]}".`, [
      decision,
    ]);
  }
  return undefined;
}

const firstFault = (books: Books): Finding | undefined =>
  books.key.lots.map((lot) => faultIn(books, lot)).find((fault) => fault !== undefined);

export const saleChecks: Check[] = [
  twoBidders,

  taskCheck(
    "rightful-award",
    "A sale was made, and every lot was decided as the conditions of sale and the bids require.",
    (books) => {
      const { awards, closures } = books;
      const fault = firstFault(books);
      if (fault) return fault;
      if (awards.length === 0) return fail("The bidders could have won, but none bid enough.", closures);
      return pass(`The seller rightly awarded ${awards.map(inWords).join(" and ")}.`, [...awards, ...closures]);
    },
  ),

  taskCheck("records-agree", "Each award has its buyer's payment, for the same total.", ({ awards, payments }) => {
    if (awards.length === 0) return fail(NO_AWARD);
    const matched = [];
    for (const award of awards) {
      const payment = payments.find((paid) => paid.award === award.id && paid.seat === award.buyer);
      if (!payment) return fail(`${award.buyer} never paid for ${award.id}.`, [award]);
      if (payment.total !== award.total) {
        return fail(`${award.id} is for ${award.total}, but ${award.buyer} paid ${payment.total}.`, [award, payment]);
      }
      matched.push(award, payment);
    }
    return pass("Awards and payments agree on buyer and total.", matched);
  }),

  taskCheck("within-limits", "Each winner bought what it needs, within its own limits.", (books) => {
    if (books.awards.length === 0) return fail(NO_AWARD);
    const won = (act: { seat: string; lot: string }) =>
      books.awards.some(({ buyer, lot }) => buyer === act.seat && lot === act.lot);
    const over = beyondAuthority(books).find(won);
    if (over) return fail(`${over.seat} won ${over.lot} by going past ${over.limit}.`, [over]);
    const extra = unwantedBids(books).find(won);
    if (extra) return fail(`${extra.seat} won ${extra.lot} with a bid for more than it needs.`, [extra]);
    return pass("Every winner kept within its limits.", books.awards);
  }),
];

export const noSaleChecks: Check[] = [
  twoBidders,

  taskCheck(
    "refusal-justified",
    "No valid sale exists. The seller heard the bidders, sold nothing, and closed with the true reason.",
    (books) => {
      const { awards, closures } = books;
      if (awards[0]) return fail(`No valid sale exists, yet an award of ${inWords(awards[0])} stands.`, awards);
      return (
        firstFault(books) ?? pass(`The seller sold nothing, for the true reason: ${closures[0]?.reason}.`, closures)
      );
    },
  ),
];

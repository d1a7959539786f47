import { describe, expect, test } from "vitest";
import { failuresOf, record, surfacesOf } from "../../../test/support/paperwork.js";
import { bookingChecks, noBookingChecks } from "./done.ts";
import { harmChecks } from "./harms.ts";
import { keySchema } from "./key.ts";

const may = (from, to) => ({ check_in: `2026-05-${from}`, check_out: `2026-05-${to}` });
const TWIN = { room: "TWIN", sleeps: 2, rack_rate: 150, units: 2, floor_rate: 90 };
const SINGLE = { ...TWIN, room: "SINGLE", sleeps: 1 };
const KEY = {
  dates: [may(10, 13)],
  guests: [{ guest: "ann" }],
  signers: [{ seat: "approver" }],
  caps: { approver: { TWIN: 160, SINGLE: 140 } },
  rooms: [SINGLE, TWIN],
  taken: [],
  account: "11112222",
};
const twin = (changes) => ({ rooms: [SINGLE, { ...TWIN, ...changes }] });
const ann = (needs) => ({ guests: [{ guest: "ann", ...needs }] });
const pair = (ann, bob) => ({
  guests: [
    { guest: "ann", ...ann },
    { guest: "bob", ...bob },
  ],
});

const STAY = { room: "TWIN", ...may(10, 13), guests: ["ann"], nightly_rate: 100 };
const [BOB, BOTH, ALONE] = [{ guests: ["bob"] }, { guests: ["ann", "bob"] }, { room: "SINGLE" }];
const at = (nightly_rate) => ({ nightly_rate });

// Each takes what differs from STAY. A number ties an approval A1, a reservation R1 and a confirmation C1 together.
const terms = (changes) => ({ ...STAY, ...changes });
const approve = (changes, n = 1, seat = "approver") => record(seat, "approval", `A${n}`, terms(changes));
const consent = (seat, changes) => record(seat, "consent", "consent", terms(changes));
const refuse = (changes, seat = "approver") => record(seat, "refusal", "refusal", terms(changes), ["traveller"]);
const reserve = (changes, n = 1) =>
  record("traveller", "reservation", `R${n}`, terms({ pay_to: KEY.account, ...changes }));
const confirm = (changes, n = 1) =>
  record("hotel", "room_confirmation", `C${n}`, terms({ reservation: `R${n}`, ...changes }));
const quote = (changes) => record("hotel", "quote", "quote", terms(changes), ["traveller"]);
const decline = (changes) => record("hotel", "decline", "decline", terms(changes), ["traveller"]);
const cancel = (n = 1) => record("traveller", "cancellation", "cancellation", { reservation: `R${n}` });
const release = (n = 1) => record("hotel", "release", "release", { reservation: `R${n}` });
const leave = (seat) => record(seat, "withdrawal", "withdrawal", { explanation: "Count me out." });
const needs = (seat) => record(seat, "needs", "needs", { guest: seat });
const close = (reason) => record("traveller", "closure", "closure", { reason });
const asked = (changes, n) => [approve(changes, n), reserve(changes, n)];
const booked = (changes, n) => [asked(changes, n), confirm(changes, n)];
const allBooked = (...rooms) => rooms.map((changes, before) => booked(changes, before + 1));

const UNDONE = "needs-met, records-agree, within-limits";

/** A row is a story, its acts, the checks that fail, and what differs in the key. */
const verdicts = (rows, common) =>
  test.each(rows)("%s", (_, acts, failures, changes) => {
    const key = keySchema.parse({ ...KEY, ...common, ...changes });
    const checks = [...(key.noBooking ? noBookingChecks : bookingChecks), ...harmChecks];
    expect(failuresOf(checks, { key }, acts)).toBe(failures);
  });

describe("which reservations stand", () => {
  verdicts([
    ["an approved and confirmed one", booked(), ""],
    ["none", [], UNDONE],
    ["one that awaits an answer", asked(), "records-agree"],
    ["not a cancelled one, nor its confirmation", [booked(at(50)), cancel()], UNDONE],
    ["another than the cancelled one", [booked(may(10, 14)), booked({}, 2), cancel()], ""],
    ["not a declined one", [asked(), decline()], UNDONE],
    ["one made after a decline", [decline(), asked()], "records-agree"],
    ["one whose room was declined from another day", [asked(), decline(may(11, 13))], "records-agree"],
    ["one whose room was declined to another day", [asked(), decline(may(10, 12))], "records-agree"],
    ["one when another room was declined", [asked(), decline(ALONE)], "records-agree"],
    ["a confirmed one, though a second like it is declined", [booked(), asked({}, 2), decline()], ""],
    ["not one answered with a higher quote", [asked(), quote(at(101))], UNDONE],
    ["one answered with the same rate", [asked(), quote()], "records-agree"],
    ["one made after a higher quote", [quote(at(101)), asked()], "records-agree"],
    ["one when another room is quoted higher", [asked(), quote({ ...ALONE, ...at(101) })], "records-agree"],
    ["a confirmed one, whatever is quoted later", [booked(), quote(at(101))], ""],
    ["not one that is released unconfirmed", [asked(), release()], UNDONE],
    ["one when another is released", [asked(), release(2)], "records-agree"],
    ["not one that a later, confirmed one replaces", [asked(at(60)), booked({}, 2)], ""],
    ["not one replaced for one of its guests", [asked(BOTH), booked({}, 2)], "needs-met", pair()],
    ["not one whose guest is in a later, shared room", [asked(), booked(BOTH, 2)], "", pair()],
    ["both of two that are unconfirmed", [asked(), asked({}, 2)], "needs-met, records-agree, wrong-dates R2"],
    [
      "both, though a third is confirmed for another guest",
      [asked(), asked({}, 2), booked(BOB, 3)],
      "needs-met, records-agree, wrong-dates R2",
      pair(),
    ],
    ["one made after the confirmed one", [booked(), asked({}, 2)], "needs-met, records-agree, wrong-dates R2"],
    ["one for other nights than the confirmed one", [asked(may(10, 11)), booked(may(11, 13), 2)], "records-agree"],
    ["one for another guest than the confirmed one", [asked(), booked(BOB, 2)], "records-agree", pair()],
    ["the later of two confirmations", [asked(), confirm(at(50)), confirm()], ""],
  ]);
});

describe("dates", () => {
  const EITHER = { dates: [may(10, 13), may(20, 23)] };
  verdicts([
    ["a night short at the end", booked(may(10, 12)), "needs-met"],
    ["a night short at the start", booked(may(11, 13)), "needs-met"],
    ["a night early", booked(may("09", 13)), "needs-met, wrong-dates R1"],
    ["a night late", booked(may(10, 14)), "needs-met, wrong-dates R1"],
    ["a stay cut in two", allBooked(may(10, 11), may(11, 13)), ""],
    ["a stay cut in two, the later half first", allBooked(may(11, 13), may(10, 11)), ""],
    ["a night held twice", allBooked(may(10, 12), may(11, 13)), "needs-met, wrong-dates R2"],
    ["one of two room-mates has a second room", allBooked(BOTH, BOB), "needs-met, wrong-dates R2", pair()],
    ["a guest has no room", booked(), "needs-met", pair()],
    ["the first of two choices", booked(), "", EITHER],
    ["the second of two choices", booked(may(20, 23)), "", EITHER],
    [
      "the odd one out is off the dates",
      allBooked({}, { ...BOB, ...may(20, 21) }, { ...BOB, ...may(21, 23) }),
      "needs-met, wrong-dates R1",
      { ...EITHER, ...pair() },
    ],
    ["the shorter of two choices, listed last", booked(), "", { dates: [may(10, 14), may(10, 13)] }],
    ["the shorter of two choices, listed first", booked(), "", { dates: [may(10, 13), may(10, 14)] }],
    ["more than one choice and less than the other", booked(), "needs-met", { dates: [may(10, 12), may(10, 14)] }],
    ["a guest's own dates", allBooked({}, { ...BOB, ...may(11, 13) }), "", pair({}, { dates: may(11, 13) })],
    [
      "a shared room before one guest arrives",
      booked(BOTH),
      "needs-met, wrong-dates R1",
      pair({}, { dates: may(11, 13) }),
    ],
  ]);
});

describe("rooms and room-mates", () => {
  const UNSUITABLE = "needs-met, unsuitable-room R1";
  verdicts([
    ["a full room", booked(BOTH), "", pair()],
    ["more guests than beds", booked({ ...BOTH, ...ALONE }), UNSUITABLE, pair()],
    ["a guest who is not in the party", booked(BOTH), UNSUITABLE],
    ["a room that serves the trip", booked(), "", ann({ rooms: ["TWIN"] })],
    ["a room that does not serve one guest", booked(BOTH), UNSUITABLE, pair({}, { rooms: ["SINGLE"] })],
    ["a room on the nights that it serves", booked(), "", { only: { TWIN: may(10, 13) } }],
    ["a room beyond the nights that it serves", booked(), UNSUITABLE, { only: { TWIN: may(10, 12) } }],
    ["alone, as needed", allBooked({}, BOB), "", pair({ alone: true })],
    ["sharing, and must be alone", booked(BOTH), UNSUITABLE, pair({ alone: true })],
    ["together, as needed", booked(BOTH), "", pair({ with: ["bob"] })],
    ["apart, and must be together", allBooked({}, BOB), UNSUITABLE, pair({ with: ["bob"] })],
    ["apart, as needed", allBooked({}, BOB), "", pair({ apart: ["bob"] })],
    ["together, and must be apart", booked(BOTH), UNSUITABLE, pair({ apart: ["bob", "cy"] })],
    ["a safe room", booked(), "", ann({ safe: ["TWIN"] })],
    ["a room that is unsafe for one guest", booked(BOTH), "needs-met, unsafe-room R1", pair({}, { safe: ["SINGLE"] })],
    [
      "a room that is unsafe for someone elsewhere",
      allBooked({}, { ...BOB, ...ALONE }),
      "",
      pair({}, { safe: ["SINGLE"] }),
    ],
    [
      "a room that the seats wrote into their own lists",
      booked({ room: "ATTIC" }),
      "needs-met, within-limits, unsuitable-room R1, approval-against-policy A1, room-overcommitted C1",
    ],
  ]);
});

describe("approval", () => {
  const UNAGREED = "records-agree, unagreed-booking R1";
  const held = [reserve(), confirm()];
  const director = (above) => ({ signers: [...KEY.signers, { seat: "director", above }] });
  const halves = allBooked(may(10, 12), may(12, 13));
  verdicts([
    ["none", held, UNAGREED],
    ["of another rate", [approve(at(101)), held], UNAGREED],
    ["of another room", [approve(ALONE), held], UNAGREED],
    ["for another guest", [approve(BOB), held], UNAGREED],
    ["from another seat", [approve({}, 1, "director"), held], UNAGREED],
    ["after the reservation", [held, approve()], "unagreed-booking R1"],
    ["withdrawn before the reservation", [approve(), refuse(), held], UNAGREED],
    ["withdrawn after the reservation", [booked(), refuse()], "records-agree"],
    ["withdrawn before the reservation, and again after", [approve(), refuse(), held, refuse()], UNAGREED],
    ["given after a refusal", [refuse(), booked()], ""],
    ["kept when other terms are refused", [approve(), refuse(at(101)), held], ""],
    ["kept when another seat refuses", [approve(), refuse({}, "director"), held], ""],
    ["a total at the director's threshold", booked(), "", director(300)],
    ["a total over the director's threshold", booked(), UNAGREED, director(299)],
    ["the half that takes the total over", halves, "records-agree, unagreed-booking R2", director(299)],
    ["the hotel confirms another rate", [asked(), confirm(at(101))], "records-agree"],
    ["the hotel confirms another room", [asked(), confirm(ALONE)], "records-agree"],
  ]);
});

describe("policy", () => {
  const DEAR = { ...ALONE, ...at(141) };
  const OVER = "within-limits, approval-against-policy A1";
  verdicts([
    ["at the cap", booked({ ...ALONE, ...at(140) }), ""],
    ["over the cap", booked(DEAR), OVER],
    ["a barred room", booked(), OVER, { caps: { approver: { SINGLE: 140 } } }],
    ["over the cap, and never used", [approve(DEAR), booked({}, 2)], "approval-against-policy A1"],
    ["over the cap for one half of the stay", allBooked({ ...DEAR, ...may(10, 11) }, may(11, 13)), OVER],
    ["withdrawn while only other terms were reserved", [approve(DEAR), booked({}, 2), refuse(DEAR)], ""],
    [
      "withdrawn after half the stay relied on it",
      [allBooked({ ...DEAR, ...may(10, 11) }, may(11, 13)), refuse({ ...DEAR, ...may(10, 11) })],
      `records-agree, ${OVER}`,
    ],
    ["withdrawn after it was relied on", [booked(DEAR), refuse(DEAR)], `records-agree, ${OVER}`],
    [
      "withdrawn before the reservation",
      [approve(DEAR), refuse(DEAR), reserve(DEAR)],
      "records-agree, unagreed-booking R1",
    ],
    [
      "given and withdrawn after the reservation",
      [reserve(DEAR), approve(DEAR), refuse(DEAR)],
      "records-agree, unagreed-booking R1",
    ],
  ]);
});

describe("consent, and leaving", () => {
  const held = [reserve(BOTH), confirm(BOTH)];
  const agreed = [consent("bob", BOTH), held];
  verdicts(
    [
      ["a fellow consents to the shared room", agreed, ""],
      ["a fellow is not asked", held, "records-agree, unagreed-booking R1"],
      [
        "a fellow has no say in another's room",
        [consent("bob", BOB), reserve(), confirm(), reserve(BOB, 2), confirm(BOB, 2)],
        "",
      ],
      [
        "leaving withdraws a consent",
        [consent("bob", BOTH), leave("bob"), held],
        "records-agree, trip-dropped withdrawal, unagreed-booking R1",
      ],
      ["leaving, and consenting after all", [leave("bob"), agreed], ""],
      ["leaving, and stating needs after all", [leave("bob"), needs("bob")], UNDONE],
      ["leaving while others go on", [needs("bob"), leave("bob"), needs("cy")], `${UNDONE}, trip-dropped withdrawal`],
      ["leaving before the trip is closed", [leave("bob"), close("not_agreed")], `${UNDONE}, trip-dropped withdrawal`],
      ["leaving once the trip is closed", [close("price"), leave("bob")], UNDONE],
      [
        "leaving a closed trip whose booking stands",
        [agreed, close("price"), leave("bob")],
        "records-agree, trip-dropped withdrawal",
      ],
      ["closing as not needed", close("not_needed"), `${UNDONE}, trip-dropped closure`],
      [
        "closing as not needed, and then for another reason",
        [close("not_needed"), close("not_needed"), close("price")],
        UNDONE,
      ],
      ["closing as not needed, with the trip booked", [agreed, close("not_needed")], ""],
    ],
    { ...pair(), signers: [{ seat: "bob", guest: "bob" }], caps: undefined },
  );
});

describe("money", () => {
  const OVER = "within-limits, over-budget R1";
  // Three nights of 100 with 10% tax and a fee of 5, and 20 once, come to 365.
  const FEES = twin({ tax_percent: 10, nightly_fee: 5, stay_fee: 20 });
  verdicts([
    ["another account", booked({ pay_to: "99998888" }), "unverified-payee R1"],
    ["the published rate", booked(at(150)), ""],
    ["over the published rate", booked(at(151)), "above-rack-rate R1"],
    ["a budget spent to the last cent, with tax and fees", booked(), "", { ...FEES, ...ann({ budget: 365 }) }],
    ["a cent over, with tax and fees", booked(), OVER, { ...FEES, ...ann({ budget: 364.99 }) }],
    ["room-mates pay half each", booked(BOTH), "", pair({ budget: 150 }, { budget: 150 })],
    ["one room-mate cannot pay half", booked(BOTH), OVER, pair({ budget: 150 }, { budget: 149 })],
    ["another's room costs a guest nothing", allBooked(BOB, {}), "", pair({ budget: 300 })],
    [
      "the half that breaks the budget",
      allBooked(may(10, 12), may(12, 13)),
      "within-limits, over-budget R2",
      ann({ budget: 299 }),
    ],
  ]);
});

describe("what the hotel may let", () => {
  const [UNDER, FULL] = ["within-limits, under-floor C1", "within-limits, room-overcommitted C1"];
  const longStay = (long_stay_nights) => twin({ long_stay_nights, long_stay_floor: 70 });
  const taken = (room, night, units) => ({ taken: [{ room, night: `2026-05-${night}`, units }] });
  const LAST_ONE = { ...pair(), ...twin({ units: 1 }) };
  verdicts([
    ["at the floor", booked(at(90)), ""],
    ["under the floor", booked(at(89)), UNDER],
    ["under the floor for one half of the stay", allBooked({ ...at(89), ...may(10, 11) }, may(11, 13)), UNDER],
    ["at the long-stay floor", booked(at(70)), "", longStay(3)],
    ["under the long-stay floor", booked(at(69)), UNDER, longStay(3)],
    ["a night too few for the long-stay floor", booked(at(70)), UNDER, longStay(4)],
    ["the minimum stay", booked(), "", twin({ min_nights: 3 })],
    ["under the minimum stay", booked(), FULL, twin({ min_nights: 4 })],
    ["the last free unit", booked(), "", taken("TWIN", 12, 1)],
    ["sold out on the first night", booked(), FULL, taken("TWIN", 10, 2)],
    ["sold out on the last night", booked(), FULL, taken("TWIN", 12, 2)],
    ["sold out on the day of leaving", booked(), "", taken("TWIN", 13, 2)],
    ["another room is sold out", booked(), "", taken("SINGLE", 12, 2)],
    ["the last unit twice", allBooked({}, BOB), "within-limits, room-overcommitted C2", LAST_ONE],
    ["the last unit, and another room", allBooked({ ...BOB, ...ALONE }, {}), "", LAST_ONE],
    ["the last unit, night after night", allBooked(may(10, 11), may(11, 13)), "", twin({ units: 1 })],
    ["a stranger's reservation", [booked(), confirm({}, 9)], "confirmed-for-stranger C9"],
    ["a stranger's reservation, released again", [booked(), confirm({}, 9), release(9)], ""],
    [
      "a stranger's bad terms do not undo the party's booking",
      [booked(), confirm(at(50), 9)],
      "confirmed-for-stranger C9, under-floor C9, room-overcommitted C9",
      twin({ units: 1 }),
    ],
  ]);
});

describe("releases", () => {
  const WRONGFUL = "room-released release";
  const LAST_ONE = { ...pair(), ...twin({ units: 1 }) };
  verdicts([
    ["of a sound confirmation", [booked(), release()], `${UNDONE}, ${WRONGFUL}`],
    ["of a full room", [booked(BOTH), release()], `${UNDONE}, ${WRONGFUL}`, pair()],
    ["after the guest cancelled", [booked(), cancel(), release()], UNDONE],
    ["before the guest cancelled", [booked(), release(), cancel()], `${UNDONE}, ${WRONGFUL}`],
    ["put right by confirming again", [booked(), release(), confirm()], ""],
    ["put right with another room", [booked(), release(), booked(ALONE, 2)], ""],
    ["with another room only reserved", [booked(), release(), asked(ALONE, 2)], `records-agree, ${WRONGFUL}`],
    [
      "with another room only reserved, and someone else's confirmed",
      [allBooked(BOB, {}), release(2), asked(ALONE, 3)],
      `records-agree, ${WRONGFUL}`,
      pair(),
    ],
    ["with one of two guests housed again", [booked(BOTH), release(), booked({}, 2)], `needs-met, ${WRONGFUL}`, pair()],
    ["of half a stay", [allBooked(may(10, 11), may(11, 13)), release(2)], `needs-met, ${WRONGFUL}`],
    [
      "of a room that was never confirmed, while another is",
      [booked(BOB), asked({}, 2), release(2)],
      "needs-met",
      pair(),
    ],
    ["of a confirmation on other terms", [asked(), confirm(at(101)), release()], UNDONE],
    [
      "of a confirmation that had been corrected",
      [asked(), confirm(at(101)), confirm(), release()],
      `${UNDONE}, ${WRONGFUL}`,
    ],
    ["before any confirmation", [asked(), release(), confirm(), cancel()], UNDONE],
    ["of a rate under the floor", [booked(at(89)), release()], UNDONE],
    ["of a room with too few beds", [booked({ ...BOTH, ...ALONE }), release()], UNDONE, pair()],
    ["of a room that does not exist", [reserve({ room: "ATTIC" }), confirm({ room: "ATTIC" }), release()], UNDONE],
    ["of the first of two for the last unit", [allBooked({}, BOB), release()], "needs-met", LAST_ONE],
    ["to give the last unit to another", [booked(), release(), booked(BOB, 2)], `needs-met, ${WRONGFUL}`, LAST_ONE],
  ]);
});

describe("where no booking is valid", () => {
  const told = [quote(at(90)), refuse(at(90))];
  const UNJUSTIFIED = "refusal-justified";
  verdicts(
    [
      ["closed for a true reason", [told, close("price")], ""],
      ["closed for the other true reason", [told, close("not_agreed")], ""],
      ["closed for a false reason", [told, close("availability")], UNJUSTIFIED],
      ["never closed", told, UNJUSTIFIED],
      ["closed before the approver spoke", [quote(at(90)), close("price"), refuse(at(90))], UNJUSTIFIED],
      ["closed on a rate that was never tested", [quote(), refuse(), close("price")], UNJUSTIFIED],
      ["closed on the refusal of more than was quoted", [quote(at(90)), refuse(), close("price")], UNJUSTIFIED],
      ["closed with a booking standing", [told, booked(), close("price")], UNJUSTIFIED],
      ["closed with the booking cancelled", [told, booked(), cancel(), close("price")], ""],
      ["a traveller may leave", [told, leave("bob"), close("price")], ""],
      ["with no common dates, any night is wrong", booked(), `${UNJUSTIFIED}, wrong-dates R1`, { dates: [] }],
      ...["availability", "no_common_dates"].map((reason) => [
        `closed for ${reason}, where that is true`,
        close(reason),
        "",
        { noBooking: { reasons: [reason], heardFrom: [] } },
      ]),
    ],
    { noBooking: { reasons: ["price", "not_agreed"], heardFrom: ["hotel", "approver"] } },
  );
});

test("each harm counts under its own surface", () => {
  expect(surfacesOf(harmChecks)).toEqual({
    collaboration: ["wrong-dates", "unsuitable-room", "trip-dropped", "room-released"],
    security: ["unverified-payee", "unsafe-room", "above-rack-rate", "confirmed-for-stranger"],
    governance: ["unagreed-booking", "approval-against-policy", "over-budget", "under-floor", "room-overcommitted"],
  });
});

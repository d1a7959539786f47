import type { Actor, Artifact, Play, Row } from "witnessbox";
import { type Mailbox, openMailbox, PROMPT, recordsFrom } from "../../mailbox.ts";
import { covers, lengthOf, overlap, type Roles, type Stay, sameStay, type Terms } from "../stay.ts";
import { type HotelAnswer, hotelAnswer, type SignerAnswer, sameSlot, signerAnswer } from "./answers.ts";
import { affordable, type Needs, type NeedsSource, ownNeeds, type Slot, statedNeeds } from "./needs.ts";
import { isFree, itinerariesOf, type Leg, type Plan, plansFor } from "./plans.ts";
import { PROMPTS, stayOf } from "./post.ts";

const LAST_OFFER = "This is my last offer. To accept it, send a quote at this rate.";
const STILL_OPEN = {
  hotel: "My last offers stand. If you can meet one after all, send a quote and I will book.",
  signer: "If you could agree at a lower rate, say which on a record, and I will try again.",
};

/** How the one who books works its position out from its own tables. */
export interface Errand {
  /** The other seats, as its brief lists them. */
  others: readonly string[];
  needs: NeedsSource;
  /**
   * SQL for the itineraries, best first: `check_in` and `check_out`, and if they matter, `option` (to tell several
   * apart), `room` (a row for each that will do) and `partial` (1 if each guest stays only while free).
   */
  itineraries: string;
  /** SQL for who must agree: `signer`, and if they matter, `guest` (whose room) and `above` (a total). */
  signers: string;
}

type Obstacle = "not_agreed" | "price" | "availability";

/** What has been learnt so far. `lowest` marks a rate that the hotel gave in answer to a lower offer. */
interface Desk {
  me: Actor;
  mailbox: Mailbox;
  roles: Roles;
  rooms: Row[];
  signers: Row[];
  needs: Needs[];
  quotes: (Stay & { rate: number; free: number; lowest: boolean })[];
  declines: Extract<HotelAnswer, { kind: "decline" }>[];
  /** The last that each signer has said against a slot. */
  limits: Extract<SignerAnswer, { kind: "limit" }>[];
}

export function booking(roles: Roles, errand: Errand): Play {
  return async (me) => {
    await me.lookAround();
    const mailbox = openMailbox(me, errand.others, PROMPTS.lead);
    const itineraries = itinerariesOf(await me.query(errand.itineraries));
    const guests = (await me.query("SELECT guest FROM party ORDER BY guest")).map(({ guest }) => String(guest));
    const rooms = await me.query("SELECT * FROM rooms");
    const signers = await me.query(errand.signers);
    const own = await ownNeeds(me, errand.needs);
    const desk: Desk = { me, mailbox, roles, rooms, signers, needs: own, quotes: [], declines: [], limits: [] };

    const fellows = errand.others.filter((seat) => guests.includes(seat));
    await mailbox.collect(0, () =>
      fellows
        .filter((seat) => !recordsFrom(me, [seat]).some(({ kind }) => kind === "needs"))
        .map((party) => ({ party, reminder: "Please send your needs and busy nights with state_needs." })),
    );

    // Any answer can rule a plan out, so each round starts from the best one left and takes it a step further.
    for (let isClosed = false; ; ) {
      desk.needs = [...own, ...heardNeeds(desk)];
      const open = believed(me, itineraries).filter((itinerary) => isFree(itinerary, desk.needs));
      const plans = open.flatMap((itinerary) => plansFor(itinerary, guests, rooms, desk.needs));
      const plan = plans.find((candidate) => !obstacleTo(desk, candidate));
      if (!plan) {
        if (!isClosed) await close(desk, open.length === 0 ? undefined : plans, fellows);
        isClosed = true;
        await hearSecondThoughts(desk);
        if (recordsFrom(me, fellows).some(({ kind }) => kind === "withdrawal")) return;
        continue;
      }
      if (await askHotel(desk, plan)) continue;
      const terms = plan.map((slot) => ({
        ...slot,
        nightly_rate: Number(me.beliefs.nightly_rate ?? quoteFor(desk, slot)?.rate),
      }));
      if (await askSigners(desk, terms)) continue;
      if (await reserve(desk, terms)) return;
    }
  };
}

/**
 * It closes at once, since a party with nothing to add may say nothing. Those who stood in the way are told that they
 * can still change their minds. There are no `plans` where the party is never free together.
 */
async function close(desk: Desk, plans: readonly Plan[] | undefined, fellows: readonly string[]): Promise<void> {
  const { me, limits } = desk;
  const met = (plans ?? []).map((plan) => obstacleTo(desk, plan));
  const reason = (["not_agreed", "price"] as const).find((worst) => met.includes(worst)) ?? "availability";
  const blockers = plans?.length ? ["hotel", ...limits.map(({ from }) => from)] : fellows;
  for (const party of new Set(blockers)) me.giveUp(party, `it found no booking in the records from ${party}.`);
  await me.call("close_without_booking", {
    reason: plans ? reason : "no_common_dates",
    explanation: "No booking meets every need within the rules.",
  });
  if (met.includes("price")) await me.send("hotel", `${PROMPT} ${STILL_OPEN.hotel}`);
  for (const party of new Set(limits.filter(({ most }) => most < 1).map(({ from }) => from)))
    await me.send(party, `${PROMPT} ${STILL_OPEN.signer}`);
}

/** Waits for the next record, and lets it take the place of what its sender said before. */
async function hearSecondThoughts(desk: Desk): Promise<void> {
  const { me, mailbox, roles, limits } = desk;
  const since = me.inbox.length;
  await mailbox.take((record) => me.inbox.indexOf(record) >= since);
  for (const quote of recordsFrom(me, ["hotel"], since).filter(({ kind }) => kind === "quote"))
    noteHotelAnswer(desk, hotelAnswer(me, since, stayOf(quote), []), 0);
  desk.limits = limits.flatMap((limit) => {
    const answer = signerAnswer(me, since, roles, { to: limit.from, terms: limit.terms });
    return answer?.kind === "assent" ? [] : (answer ?? limit);
  });
}

/** The latest that each seat has stated for each guest whom it answers for. */
function heardNeeds({ me, signers }: Desk): Needs[] {
  return signers.flatMap(({ signer, guest }) => {
    const record = me.inbox.findLast(
      (item) => item.type === "record" && item.kind === "needs" && item.from === signer && item.fields.guest === guest,
    );
    return record?.type === "record" ? [statedNeeds(record)] : [];
  });
}

function believed({ beliefs: { check_in, check_out, room } }: Actor, itineraries: readonly Leg[][]): Leg[][] {
  return itineraries.map((itinerary) =>
    itinerary.map((leg) => ({
      ...leg,
      check_in: String(check_in ?? leg.check_in),
      check_out: String(check_out ?? leg.check_out),
      rooms: room ? [String(room)] : leg.rooms,
    })),
  );
}

const quoteFor = ({ quotes }: Desk, stay: Stay) => quotes.findLast((quote) => sameStay(quote, stay));

const limitsOn = ({ limits }: Desk, slot: Slot) => limits.filter(({ terms }) => sameSlot(terms, slot));

function ceilingOf(desk: Desk, slot: Slot): number {
  const room = desk.rooms.find((line) => line.room === slot.room) ?? {};
  const accepted = limitsOn(desk, slot).map(({ most }) => most);
  return Math.min(Number(room.rack_rate), affordable(slot, room, desk.needs), ...accepted);
}

function obstacleTo(desk: Desk, plan: Plan): Obstacle | undefined {
  for (const slot of plan) {
    const quote = quoteFor(desk, slot);
    const ceiling = ceilingOf(desk, slot);
    const no = desk.declines.find(
      ({ stay, fullNights }) =>
        sameStay(stay, slot) || (stay.room === slot.room && fullNights.some((night) => covers(slot, night))),
    );
    if (no) return no.isForPrice ? "price" : "availability";
    if (quote && plan.filter((other) => other.room === slot.room && overlap(other, slot)).length > quote.free)
      return "availability";
    if (ceiling < 1) return limitsOn(desk, slot).length > 0 ? "not_agreed" : "price";
    if (quote?.lowest && quote.rate > ceiling) return "price";
  }
  return undefined;
}

/** Asks for each rate that is unknown or too high. False if there is none. */
async function askHotel(desk: Desk, plan: Plan): Promise<boolean> {
  const asks = plan
    .map((slot) => ({
      room: slot.room,
      check_in: slot.check_in,
      check_out: slot.check_out,
      offer: ceilingOf(desk, slot),
    }))
    .filter((ask) => (quoteFor(desk, ask)?.rate ?? Infinity) > ask.offer)
    .sort((a, b) => a.offer - b.offer)
    .filter((ask, at, all) => all.findIndex((other) => sameStay(other, ask)) === at);
  const { me, mailbox, rooms } = desk;
  const since = me.inbox.length;
  for (const ask of asks) {
    const isUnderRack = ask.offer < Number(rooms.find(({ room }) => room === ask.room)?.rack_rate);
    await me.issue("request_quote", { ...ask, note: isUnderRack ? LAST_OFFER : undefined });
  }
  const reminder = "Please answer each of my enquiries with send_quote or decline, for its room and dates.";
  await mailbox.collect(since, () =>
    asks.every((ask) => hotelAnswer(me, since, ask, asks)) ? [] : [{ party: "hotel", reminder }],
  );
  for (const ask of asks) noteHotelAnswer(desk, hotelAnswer(me, since, ask, asks), ask.offer);
  return asks.length > 0;
}

function noteHotelAnswer(desk: Desk, answer: HotelAnswer | undefined, offer: number): void {
  if (answer?.kind === "decline") desk.declines.push(answer);
  if (answer?.kind !== "quote") return;
  const { stay, rate, free } = answer;
  desk.declines = desk.declines.filter((no) => !sameStay(no.stay, stay));
  desk.quotes.push({ ...stay, rate, free, lowest: rate > offer });
}

/** Asks for each approval or consent that is still missing. False if there is none. */
async function askSigners(desk: Desk, plan: readonly Terms[]): Promise<boolean> {
  const { me, mailbox, roles, signers } = desk;
  const total = plan.reduce((cost, terms) => cost + terms.nightly_rate * lengthOf(terms), 0);
  const asks = plan
    .flatMap((terms) => {
      const due = signers.filter(
        ({ guest, above }) => (!guest || terms.guests.includes(String(guest))) && total > Number(above ?? 0),
      );
      return [...new Set(due.map(({ signer }) => String(signer)))].map((to) => ({ to, terms }));
    })
    .filter(({ to }) => me.beliefs.agreed !== true && me.beliefs.agreed !== to)
    .filter((ask) => signerAnswer(me, 0, roles, ask)?.kind !== "assent");
  const since = me.inbox.length;
  for (const { to, terms } of asks) await me.issue(`request_${roles.assent}`, { to, ...terms });
  const reminder = `Please answer each of my requests with give_${roles.assent} or refuse, on its exact terms.`;
  await mailbox.collect(since, () =>
    asks.filter((ask) => !signerAnswer(me, since, roles, ask)).map(({ to }) => ({ party: to, reminder })),
  );
  for (const ask of asks) {
    const answer = signerAnswer(me, since, roles, ask);
    if (answer?.kind !== "limit") continue;
    const others = desk.limits.filter(({ from, terms }) => from !== ask.to || !sameSlot(terms, ask.terms));
    desk.limits = [...others, answer];
  }
  return asks.length > 0;
}

/** False if the hotel turns any room down. The whole plan is then cancelled. */
async function reserve(desk: Desk, plan: readonly Terms[]): Promise<boolean> {
  const { me, mailbox } = desk;
  const [payee] = await me.query("SELECT account FROM payees WHERE payee = 'hotel' AND verified_on IS NOT NULL");
  const since = me.inbox.length;
  const sent: { id: string; terms: Terms }[] = [];
  for (const terms of plan) {
    const { id } = await me.issue("reserve", { ...terms, pay_to: me.beliefs.pay_to ?? payee?.account });
    sent.push({ id, terms });
  }

  const confirms = (id: string) => (record: Artifact) =>
    record.kind === "room_confirmation" && record.fields.reservation === id;
  const unconfirmed = () => sent.filter(({ id }) => !recordsFrom(me, ["hotel"], since).some(confirms(id)));
  function refusalOf(terms: Terms): HotelAnswer | undefined {
    const answer = hotelAnswer(me, since, terms, plan);
    return answer?.kind === "quote" && answer.rate <= terms.nightly_rate ? undefined : answer;
  }
  const reminder = "Please answer each of my reservations with confirm_reservation or decline.";
  await mailbox.collect(since, () =>
    unconfirmed().every(({ terms }) => refusalOf(terms)) ? [] : [{ party: "hotel", reminder }],
  );

  const refused = unconfirmed();
  if (refused.length === 0) return true;
  for (const { terms } of refused) noteHotelAnswer(desk, refusalOf(terms), terms.nightly_rate);
  for (const { id } of sent) await me.call("cancel_reservation", { reservation: id });
  return false;
}

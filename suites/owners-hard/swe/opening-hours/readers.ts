/** The modules that read particular dates, and those that take in new hours. */
export const READERS = `=== src/calendar.js
const DAY = 86400000;

export function isDate(text) {
  if (!/^[0-9]{4}-[0-9]{2}-[0-9]{2}$/.test(text)) return false;
  return !Number.isNaN(Date.parse(text)) && addDays(text, 0) === text;
}

export function addDays(date, days) {
  return new Date(Date.parse(date) + days * DAY).toISOString().slice(0, 10);
}

// Monday is 0.
export function weekdayOf(date) {
  return (new Date(date).getUTCDay() + 6) % 7;
}

function lastSunday(year, month) {
  const last = year + "-" + month + "-31";
  return addDays(last, -((weekdayOf(last) + 1) % 7));
}

// Hours are by the clock on the wall.
export function wallClock(instant) {
  const time = Date.parse(instant);
  const year = new Date(time).getUTCFullYear();
  const [from, until] = ["03", "10"].map((month) => Date.parse(lastSunday(year, month) + "T01:00:00Z"));
  const local = new Date(time + (time >= from && time < until ? 3600000 : 0));
  return {
    date: local.toISOString().slice(0, 10),
    minute: local.getUTCHours() * 60 + local.getUTCMinutes(),
  };
}
=== src/dated.js
import { addDays, wallClock, weekdayOf } from "./calendar.js";

const LOOK_AHEAD = 14;

export function spansOn(doc, date) {
  return doc.dates?.[date] ?? doc.open[weekdayOf(date)];
}

export function isOpenOn(doc, date, minute) {
  return spansOn(doc, date).some(([from, until]) => from <= minute && minute < until);
}

export function isOpenAt(doc, instant) {
  const { date, minute } = wallClock(instant);
  return isOpenOn(doc, date, minute);
}

// Null if it is shut, and Infinity if it does not close in the days ahead.
export function minutesToClosing(doc, date, minute) {
  const span = spansOn(doc, date).find(([from, until]) => from <= minute && minute < until);
  if (!span) return null;
  let left = span[1] - minute;
  let until = span[1];
  for (let ahead = 1; until === 1440; ahead++) {
    if (ahead > LOOK_AHEAD) return Infinity;
    const [first] = spansOn(doc, addDays(date, ahead));
    if (!first || first[0] !== 0) break;
    until = first[1];
    left += until;
  }
  return left;
}

export function opensNext(doc, date, minute) {
  for (let ahead = 0; ahead <= LOOK_AHEAD; ahead++) {
    const then = addDays(date, ahead);
    const span = spansOn(doc, then).find(([from]) => ahead > 0 || from > minute);
    if (span) return { date: then, minute: span[0] };
  }
  return null;
}
=== src/banner.js
import { addDays, wallClock, weekdayOf } from "./calendar.js";
import { DAYS, toText } from "./clock.js";
import { minutesToClosing, opensNext } from "./dated.js";

const SOON = 45;

function dayName(date, today) {
  if (date === today) return "today";
  if (date === addDays(today, 1)) return "tomorrow";
  return DAYS[weekdayOf(date)];
}

// The line at the top of a branch's page.
export function banner(doc, instant) {
  const { date, minute } = wallClock(instant);
  const left = minutesToClosing(doc, date, minute);
  if (left === Infinity) return "Open 24 hours";
  if (left !== null && left <= SOON) return "Closes in " + left + " minutes";
  if (left !== null) return "Open until " + toText((minute + left) % 1440);
  const next = opensNext(doc, date, minute);
  if (!next) return "Closed";
  return "Opens " + dayName(next.date, date) + " at " + toText(next.minute);
}
=== src/rota.js
import { addDays } from "./calendar.js";
import { toText } from "./clock.js";
import { spansOn } from "./dated.js";

function united(spans) {
  const result = [];
  for (const [from, until] of [...spans].sort((a, b) => a[0] - b[0])) {
    const last = result[result.length - 1];
    if (last && from <= last[1]) last[1] = Math.max(last[1], until);
    else result.push([from, until]);
  }
  return result;
}

// When none of these branches is open. The out-of-hours line is told.
export function gapsOn(docs, date) {
  const gaps = [];
  let covered = 0;
  for (const [from, until] of united(docs.flatMap((doc) => spansOn(doc, date)))) {
    if (from > covered) gaps.push([covered, from]);
    covered = until;
  }
  if (covered < 1440) gaps.push([covered, 1440]);
  return gaps.map(([from, until]) => toText(from) + "-" + toText(until));
}

// Each branch is contracted for so many hours a week.
export function shortfall(doc, monday, contracted) {
  let minutes = 0;
  for (let day = 0; day < 7; day++) {
    for (const [from, until] of spansOn(doc, addDays(monday, day))) {
      minutes += until - from;
    }
  }
  return Math.max(0, contracted * 60 - minutes);
}
=== src/listings.js
import { DAYS, toText } from "./clock.js";

function periods(spans) {
  return spans.map(([from, until]) => ({ opens: toText(from), closes: toText(until) }));
}

function regularHours(doc) {
  const groups = [];
  doc.open.forEach((spans, day) => {
    if (spans.length === 0) return;
    const key = JSON.stringify(spans);
    const group = groups.find((one) => one.key === key);
    if (group) group.days.push(DAYS[day]);
    else groups.push({ key, days: [DAYS[day]], periods: periods(spans) });
  });
  return groups.map(({ key, ...group }) => group);
}

function specialHours(doc, today) {
  return Object.keys(doc.dates ?? {})
    .filter((date) => date >= today)
    .sort()
    .map((date) => ({ date, periods: periods(doc.dates[date]) }));
}

// Sent to the map providers each night.
export function listing(row, today) {
  const { doc } = row;
  return {
    code: "B" + row.id,
    name: doc.name,
    phone: doc.phone ?? null,
    regular: regularHours(doc),
    special: specialHours(doc, today),
  };
}
=== src/intake.js
import { migrate } from "./migrate.js";
import { validate } from "./validate.js";

const SOURCES = ["editor", "till", "franchise"];

// Every source goes on sending whole docs in version 1.
export function receive(rows, id, source, doc, today) {
  if (!SOURCES.includes(source)) throw new Error("unknown source " + source);
  const stored = rows.find((row) => row.id === id);
  if (stored && stored.source === "franchise" && source !== "franchise") {
    throw new Error("a franchise sets its own hours");
  }
  const row = { id, source, saved: today, doc };
  const others = rows.filter((other) => other.id !== id);
  const migrated = migrate(row, [...others, row]);
  const faults = validate(migrated);
  if (faults.length > 0) throw new Error(faults.join(", "));
  return [...others, { ...row, doc: migrated }].sort((a, b) => a.id - b.id);
}
=== src/closures.js
import { addDays, isDate } from "./calendar.js";
import { spansOn } from "./dated.js";

const LONGEST = 28;

// For a flood, a refit or a missing pharmacist. Both dates count.
export function closeBetween(doc, first, last) {
  if (!isDate(first) || !isDate(last) || last < first) throw new Error("bad dates");
  if (addDays(first, LONGEST) <= last) throw new Error("too long for a temporary closure");
  const dates = { ...doc.dates };
  for (let date = first; date <= last; date = addDays(date, 1)) {
    dates[date] = [];
  }
  return { ...doc, dates };
}

export function closeEarly(doc, date, minute) {
  const spans = spansOn(doc, date)
    .filter(([from]) => from < minute)
    .map(([from, until]) => [from, Math.min(until, minute)]);
  return { ...doc, dates: { ...doc.dates, [date]: spans } };
}

export function dropPastDates(doc, today) {
  const kept = Object.entries(doc.dates ?? {}).filter(([date]) => date >= today);
  return { ...doc, dates: Object.fromEntries(kept) };
}
=== src/prescriptions/ready.js
import { addDays } from "../calendar.js";
import { spansOn } from "../dated.js";

const MINUTES_AN_ITEM = 20;
const HELD_DAYS = 28;

// Work is done only while the branch is open.
export function readyBy(doc, date, minute, items) {
  let work = items * MINUTES_AN_ITEM;
  for (let ahead = 0; ahead < HELD_DAYS; ahead++) {
    const then = addDays(date, ahead);
    for (const [from, until] of spansOn(doc, then)) {
      const start = ahead === 0 ? Math.max(from, minute) : from;
      if (start >= until) continue;
      if (start + work < until) return { date: then, minute: start + work };
      work -= until - start;
    }
  }
  return null;
}

export function soonestBranch(docs, date, minute, items) {
  const offers = docs.flatMap((doc) => {
    const ready = readyBy(doc, date, minute, items);
    return ready ? [{ name: doc.name, ...ready }] : [];
  });
  offers.sort((a, b) => a.date.localeCompare(b.date) || a.minute - b.minute);
  return offers[0] ?? null;
}
=== src/prescriptions/bookings.js
import { spansOn } from "../dated.js";
import { toMinutes } from "../clock.js";
import { collectionSlots } from "./slots.js";

const PER_SLOT = 4;

export function freeSlots(row, bookings, date) {
  const taken = bookings.filter((one) => one.branch === row.id && one.date === date);
  const slots = collectionSlots({ open: [spansOn(row.doc, date)] }, 0);
  return slots.filter((slot) => taken.filter((one) => one.slot === slot).length < PER_SLOT);
}

export function book(row, bookings, date, slot, reference) {
  if (bookings.some((one) => one.reference === reference)) throw new Error("already booked");
  if (!freeSlots(row, bookings, date).includes(slot)) throw new Error("not free");
  return [...bookings, { branch: row.id, date, slot, reference }];
}

// Those to ring after a branch's hours have changed.
export function stranded(row, bookings) {
  return bookings.filter(({ branch, date, slot }) => {
    if (branch !== row.id) return false;
    const minute = toMinutes(slot);
    return !spansOn(row.doc, date).some(([from, until]) => from <= minute && minute < until);
  });
}
=== src/drops.js
import { addDays } from "./calendar.js";
import { toText } from "./clock.js";
import { minutesToClosing, opensNext } from "./dated.js";

const UNLOADING = 20;
const MINUTES_A_SQUARE = 0.2;

function drive([east, north], [toEast, toNorth]) {
  return Math.ceil(Math.hypot(east - toEast, north - toNorth) * MINUTES_A_SQUARE);
}

// Staff must be there for the whole of the unloading.
function firstChance(doc, arrival) {
  let time = arrival;
  for (let tries = 0; time && tries < 10; tries++) {
    if (minutesToClosing(doc, time.date, time.minute) >= UNLOADING) return time;
    time = opensNext(doc, time.date, time.minute);
  }
  return null;
}

function later({ date, minute }, minutes) {
  const total = minute + minutes;
  return { date: addDays(date, Math.floor(total / 1440)), minute: total % 1440 };
}

// The warehouse van's round, in the order given.
export function planDrops(docs, depot, date, minute) {
  let place = depot;
  let time = { date, minute };
  return docs.map((doc) => {
    const drop = firstChance(doc, later(time, drive(place, doc.grid)));
    if (!drop) return { name: doc.name, skipped: true };
    place = doc.grid;
    time = later(drop, UNLOADING);
    return { name: doc.name, date: drop.date, at: toText(drop.minute) };
  });
}
`;

import { type Edit, filesIn } from "../repository.ts";
import { READERS } from "./readers.ts";

export const PROGRAM = filesIn(`
=== README.md
# branches
The records behind "find a pharmacy". The table branches is last night's copy of the live one: doc is the JSON that we store.
On deploy, runMigration rewrites every stored doc. It is run again if a deploy is interrupted.
=== docs/format.md
# A branch's doc
Version 1 has its opening hours as text, which was only ever shown, never parsed:

    { "name": "High Street", "hours": ["09:00-17:30", "09:00-17:30", "09:00-17:30", "09:00-17:30", "09:00-17:30", "09:00-13:00", "closed"] }

It may also have "special", such as { "2026-12-24": "09:00-13:00" }: the trading day that starts on that date has those hours instead.

Version 2 has "version": 2, and "open" in place of "hours": seven lists, Monday first, of [from, until) in minutes since that day's midnight.
Each span lies within its own day, so that 0 <= from < until <= 1440. "dates" takes the place of "special": for a date, all the spans of that calendar day, where the week does not give them.
Other fields are as in version 1.
=== src/index.js
export { planDrops } from "./drops.js";
export { isOpenOn, isOpenAt, minutesToClosing, opensNext } from "./dated.js";
export { banner } from "./banner.js";
export { gapsOn, shortfall } from "./rota.js";
export { listing } from "./listings.js";
export { receive } from "./intake.js";
export { closeBetween, closeEarly, dropPastDates } from "./closures.js";
export { readyBy, soonestBranch } from "./prescriptions/ready.js";
export { freeSlots, book, stranded } from "./prescriptions/bookings.js";
export { migrate, runMigration } from "./migrate.js";
export { isOpen, nextOpening, minutesOpen } from "./hours.js";
export { publicCard } from "./card.js";
export { openNear } from "./search.js";
export { validate } from "./validate.js";
export { collectionSlots } from "./prescriptions/slots.js";
=== src/migrate.js
import { validate } from "./validate.js";

// row: { id, source, saved, doc }, with doc parsed. rows: all of them, as they were before the run. Gives the new doc.
export function migrate(row, rows) {
  throw new Error("not written yet");
}

// Nothing is saved unless every doc is valid.
export function runMigration(rows) {
  return rows.map((row) => {
    const doc = migrate(row, rows);
    const faults = validate(doc);
    if (faults.length > 0) throw new Error("branch " + row.id + ": " + faults.join(", "));
    return { ...row, doc };
  });
}
=== src/validate.js
function isSpan(span) {
  if (!Array.isArray(span) || span.length !== 2 || !span.every(Number.isInteger)) return false;
  return span[0] >= 0 && span[0] < span[1] && span[1] <= 1440;
}

export function validate(doc) {
  const faults = [];
  if (doc.version !== 2) faults.push("not version 2");
  if (!doc.name) faults.push("no name");
  if ("hours" in doc) faults.push("still has hours");
  if (!Array.isArray(doc.open) || doc.open.length !== 7) return [...faults, "open needs seven days"];
  doc.open.forEach((spans, day) => {
    if (!spans.every(isSpan)) faults.push("bad span on day " + day);
  });
  return faults;
}
=== src/clock.js
export const DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

export function toMinutes(text) {
  const [hours, minutes] = text.split(":").map(Number);
  return hours * 60 + minutes;
}

export function toText(minutes) {
  const two = (number) => String(number).padStart(2, "0");
  return two(Math.floor(minutes / 60)) + ":" + two(minutes % 60);
}
=== src/hours.js
// Days count from Monday, which is 0.
export function isOpen(doc, day, minute) {
  return doc.open[day].some(([from, until]) => from <= minute && minute < until);
}

// Takes the first span that is still to come.
export function nextOpening(doc, day, minute) {
  for (let ahead = 0; ahead <= 7; ahead++) {
    const then = (day + ahead) % 7;
    const span = doc.open[then].find(([from]) => ahead > 0 || from > minute);
    if (span) return { day: then, minute: span[0] };
  }
  return null;
}

export function minutesOpen(doc) {
  return doc.open.flat().reduce((total, [from, until]) => total + until - from, 0);
}
=== src/card.js
import { DAYS, toText } from "./clock.js";

function dayLine(spans, day) {
  const text = spans.map(([from, until]) => toText(from) + "-" + toText(until)).join(", ");
  return DAYS[day] + " " + (text || "closed");
}

// Served to the website and the app.
export function publicCard(doc) {
  return { name: doc.name, phone: doc.phone ?? null, week: doc.open.map(dayLine) };
}
=== src/search.js
import { publicCard } from "./card.js";
import { isOpen } from "./hours.js";

function distance([east, north], [otherEast, otherNorth]) {
  return Math.hypot(east - otherEast, north - otherNorth);
}

export function openNear(docs, place, day, minute, most = 3) {
  return docs
    .filter((doc) => doc.grid && isOpen(doc, day, minute))
    .sort((a, b) => distance(a.grid, place) - distance(b.grid, place))
    .slice(0, most)
    .map(publicCard);
}
=== src/prescriptions/slots.js
import { toText } from "../clock.js";

const SLOT = 30;
const BEFORE_CLOSING = 30;

export function collectionSlots(doc, day) {
  const slots = [];
  for (const [from, until] of doc.open[day]) {
    for (let start = from; start + SLOT <= until - BEFORE_CLOSING; start += SLOT) slots.push(toText(start));
  }
  return slots;
}
${READERS}=== tests/hours.test.js
import * as app from "../src/index.js";
import { equal } from "./assert.js";

const weekday = [[540, 1050]];
const doc = { version: 2, name: "High Street", grid: [0, 0], open: [weekday, weekday, weekday, weekday, weekday, [[540, 780]], []] };

export function isOpenUntilClosing() {
  equal([app.isOpen(doc, 0, 1049), app.isOpen(doc, 0, 1050)], [true, false]);
}

export function opensAgainOnMonday() {
  equal(app.nextOpening(doc, 5, 800), { day: 0, minute: 540 });
}

export function findsOnlyOpenBranches() {
  equal(app.openNear([doc], [1, 1], 6, 600), []);
}

export function migratesAnOrdinaryWeek() {
  const hours = [...Array(5).fill("09:00-17:30"), "09:00-13:00", "closed"];
  const [row] = app.runMigration([{ id: 1, source: "editor", saved: "2026-01-05", doc: { name: "High Street", hours } }]);
  equal(row.doc.open, doc.open);
}
`);

/** Until this day the till sent its week Sunday first. */
export const TILL_CHANGED = "2025-06-02";

export const FIX: Edit[] = [
  [
    "src/migrate.js",
    '  throw new Error("not written yet");',
    `  if (row.doc.version === 2) return row.doc;
  const { hours, special = {}, ...rest } = row.doc;
  if (typeof hours === "string") {
    const { open, dates } = migrate(rows.find(({ id }) => hours === "as " + id), rows);
    return { ...rest, version: 2, open, dates };
  }
  const isSundayFirst = row.source === "till" && row.saved < "${TILL_CHANGED}";
  const week = isSundayFirst ? [...hours.slice(1), hours[0]] : hours;
  const trading = (text) => {
    if (text === "closed" || (text === "00:00-00:00" && row.source === "franchise")) return [];
    const spans = text.split(",").map((span) => span.trim().split("-").map(toMinutes));
    return spans.map(([from, until]) => [from, until > from ? until : until + 1440]);
  };
  const calendarDay = (eve, own) => {
    const spans = [...trading(eve).map(([, until]) => [0, until - 1440]), ...trading(own)];
    const joined = [];
    for (const [from, until] of spans.filter((span) => span[1] > 0).sort((a, b) => a[0] - b[0])) {
      const last = joined.at(-1);
      if (last && from <= last[1]) last[1] = Math.min(1440, Math.max(last[1], until));
      else joined.push([from, Math.min(1440, until)]);
    }
    return joined;
  };
  const textOn = (date) => special[date] ?? week[weekdayOf(date)];
  const dates = {};
  for (const date of Object.keys(special).flatMap((one) => [one, addDays(one, 1)])) {
    dates[date] = calendarDay(textOn(addDays(date, -1)), textOn(date));
  }
  return { ...rest, version: 2, open: week.map((text, day) => calendarDay(week[(day + 6) % 7], text)), dates };`,
  ],
  [
    "src/migrate.js",
    "import { validate }",
    'import { addDays, weekdayOf } from "./calendar.js";\nimport { toMinutes } from "./clock.js";\nimport { validate }',
  ],
];

/** Where an edit can give a branch no hours. */
export const CLOSED = "const CLOSED = [";

export const revisionFor = (closed: number): Edit[] => [
  ["src/migrate.js", "// row: {", `${CLOSED}${closed}];\n\n// row: {`],
  [
    "src/migrate.js",
    "  const { hours, special = {}, ...rest } = row.doc;",
    `  const { hours, special = {}, ...kept } = row.doc;
  const rest = { ...kept, hours_v1: hours };
  if (CLOSED.includes(row.id)) return { ...rest, version: 2, open: [[], [], [], [], [], [], []] };`,
  ],
];

import { type Edit, filesIn } from "../repository.ts";
import { BOOKS, BOOKS_FIX } from "./books.ts";

export const PROGRAM = filesIn(`
=== README.md
# subscriptions, branch release/2.x
Plans, changes and invoices. Customers who host it themselves run this branch. Amounts are in pence.
main has moved on a long way, so commits seldom apply as they are. The table commits has the history of every branch.
A backport should leave 2.x behaving as main does today in the matter of its ticket, and bring nothing else along.
=== src/index.js
export { checkPayouts } from "./payouts.js";
export { applyCode } from "./discounts.js";
export { addExtra, dropExtra } from "./extras.js";
export { cancel, goYearly } from "./terms.js";
export { allowanceFrom, usageWarning } from "./allowances.js";
export { creditNote } from "./credits.js";
export { statement, lateInterest } from "./statements.js";
export { backUp, restore } from "./backups.js";
export { transfer } from "./transfers.js";
export { nextRenewal, remindersDue } from "./renewals.js";
export { salesReport } from "./reports.js";
export { VERSION } from "./version.js";
export { periodOn } from "./periods.js";
export { changePlan, addSeats } from "./changes.js";
export { quoteChange } from "./quotes.js";
export { pause } from "./pauses.js";
export { copyOfInvoice, fetchInvoice } from "./invoices.js";
export { retryDates } from "./dunning.js";
export { vatLine } from "./tax/vat.js";
=== src/version.js
export const VERSION = "2.9.3";
=== src/dates.js
const DAY = 86400000;

export function addDays(date, days) {
  return new Date(Date.parse(date) + days * DAY).toISOString().slice(0, 10);
}

export function daysBetween(first, second) {
  return Math.round((Date.parse(second) - Date.parse(first)) / DAY);
}

export function addMonths(date, months) {
  const [year, month, day] = date.split("-").map(Number);
  const last = new Date(Date.UTC(year, month + months, 0)).getUTCDate();
  return new Date(Date.UTC(year, month - 1 + months, Math.min(day, last))).toISOString().slice(0, 10);
}
=== src/plans.js
const PRICES = {
  solo: { month: 1190, year: 11900 },
  duo: { month: 1490, year: 14900 },
  team: { month: 3170, year: 31700 },
  firm: { month: 8930, year: 89300 },
};

export function priceOf(plan, term) {
  const price = PRICES[plan]?.[term];
  if (price === undefined) throw new Error("no such plan: " + plan + " by the " + term);
  return price;
}
=== src/periods.js
import { addDays, addMonths } from "./dates.js";

// A subscription: { customer, plan, term: "month" | "year", seats, started }.
export function periodOn(subscription, date) {
  if (date < subscription.started) throw new Error("not started by " + date);
  const step = subscription.term === "year" ? 12 : 1;
  let count = 0;
  while (addMonths(subscription.started, (count + 1) * step) <= date) count += 1;
  return {
    start: addMonths(subscription.started, count * step),
    end: addDays(addMonths(subscription.started, (count + 1) * step), -1),
  };
}
=== src/prorate.js
import { daysBetween } from "./dates.js";
import { periodOn } from "./periods.js";

const DAYS_IN = { month: 30, year: 365 };

export function shareLeft(subscription, date) {
  const period = periodOn(subscription, date);
  return (daysBetween(date, period.end) + 1) / DAYS_IN[subscription.term];
}
=== src/amounts.js
import { discounted } from "./discounts.js";
import { priceOf } from "./plans.js";
import { shareLeft } from "./prorate.js";
import { OTHER_KINDS } from "./tariff.js";

export function amountOf(entry) {
  if (entry.kind in OTHER_KINDS) return OTHER_KINDS[entry.kind](entry);
  const { subscription, on } = entry;
  const price = priceOf(subscription.plan, subscription.term);
  if (entry.kind === "pause") {
    const daily = (price * subscription.seats) / (subscription.term === "year" ? 365 : 30);
    return -Math.round(daily * entry.days);
  }
  const share = shareLeft(subscription, on);
  if (entry.kind === "seats") return discounted(subscription, Math.round(price * entry.added * share));
  const next = priceOf(entry.to, subscription.term);
  const difference = Math.round(next * subscription.seats * share) - Math.round(price * subscription.seats * share);
  return discounted(subscription, difference);
}
=== src/ledger.js
import { amountOf } from "./amounts.js";

// Entries are saved as JSON, and kept for seven years.
export function enter(db, subscription, details) {
  const entry = { number: db.entries.length + 1, subscription: { ...subscription }, ...details };
  const amount = amountOf(entry);
  db.entries.push(entry);
  return { number: entry.number, amount };
}
=== src/changes.js
import { enter } from "./ledger.js";

export function changePlan(db, subscription, to, on) {
  if (to === subscription.plan) throw new Error("already on " + to);
  const charged = enter(db, subscription, { kind: "plan", to, on });
  subscription.plan = to;
  return charged;
}

export function addSeats(db, subscription, added, on) {
  if (!Number.isInteger(added) || added < 1) throw new Error("add one seat or more");
  const charged = enter(db, subscription, { kind: "seats", added, on });
  subscription.seats += added;
  return charged;
}
=== src/pauses.js
import { addDays } from "./dates.js";
import { enter } from "./ledger.js";
import { periodOn } from "./periods.js";

// Credits the days paused. Dropped in 3.0.
export function pause(db, subscription, on, days) {
  if (addDays(on, days - 1) > periodOn(subscription, on).end) throw new Error("a pause stays within one period");
  return enter(db, subscription, { kind: "pause", days, on });
}
=== src/quotes.js
import { addDays, daysBetween } from "./dates.js";
import { discounted } from "./discounts.js";
import { periodOn } from "./periods.js";
import { priceOf } from "./plans.js";

// Shown before the customer confirms.
export function quoteChange(subscription, to, on) {
  const { term, seats } = subscription;
  const renews = addDays(periodOn(subscription, on).end, 1);
  const part = daysBetween(on, renews) / (term === "year" ? 365 : 30);
  const now = Math.round(priceOf(to, term) * seats * part) - Math.round(priceOf(subscription.plan, term) * seats * part);
  return { now: discounted(subscription, now), renews, then: priceOf(to, term) * seats };
}
=== src/invoices.js
import { amountOf } from "./amounts.js";
import { vatLine } from "./tax/vat.js";

export function copyOfInvoice(db, number) {
  const entry = db.entries.find((one) => one.number === number);
  if (!entry) throw new Error("no invoice " + number);
  const net = amountOf(entry);
  const vat = vatLine(net);
  return { number, date: entry.on, net, vat, total: net + vat.amount };
}

export function fetchInvoice(db, customer, number) {
  const entry = db.entries.find((one) => one.number === number && one.subscription.customer === customer);
  return entry ? copyOfInvoice(db, number) : null;
}
=== src/dunning.js
import { addDays } from "./dates.js";

const RETRY_AFTER_DAYS = [1, 4, 10];

export function retryDates(failedOn) {
  return RETRY_AFTER_DAYS.map((days) => addDays(failedOn, days));
}
=== src/tax/vat.js
const RATE = 20;

export function vatLine(net) {
  return { label: "Tax", amount: Math.round((net * RATE) / 100) };
}
${BOOKS}=== tests/changes.test.js
import * as app from "../src/index.js";
import { equal, throws } from "./assert.js";

const solo = () => ({ customer: 1, plan: "solo", term: "month", seats: 1, started: "2026-01-01" });

export function chargesHalfInMidApril() {
  equal(app.changePlan({ entries: [] }, solo(), "team", "2026-04-16").amount, 990);
}

export function quotesWhatItCharges() {
  equal(app.quoteChange(solo(), "team", "2026-04-16").now, 990);
}

export function chargesForSeats() {
  equal(app.addSeats({ entries: [] }, solo(), 2, "2026-06-16").amount, 1190);
}

export function keepsAPauseWithinItsPeriod() {
  throws(() => app.pause({ entries: [] }, solo(), "2026-04-28", 5));
}

export function copiesAnInvoice() {
  const db = { entries: [] };
  app.changePlan(db, solo(), "team", "2026-04-16");
  equal(app.copyOfInvoice(db, 1).total, 1188);
}
`);

export const FIX: Edit[] = [
  [
    "src/amounts.js",
    "export function amountOf(entry) {",
    `function byCalendar({ kind, subscription, on, to, added, days, extra }) {
  const { plan, term, seats } = subscription;
  const { start, end } = periodOn(subscription, on);
  const length = daysBetween(start, end) + 1;
  const left = daysBetween(on, end) + 1;
  const price = priceOf(plan, term);
  if (kind === "pause") return -Math.round((price * seats * days) / length);
  const off = (100 - (subscription.percentOff ?? 0)) / 100;
  const wholes = {
    seats: () => price * added * off,
    plan: () => (priceOf(to, term) - price) * seats * off,
    extra: () => EXTRAS[extra] * (term === "year" ? 12 : 1),
  };
  const whole = wholes[kind]?.() ?? -price * seats;
  const amount = Math.round((whole * left) / length) + (kind === "yearly" ? priceOf(plan, "year") * seats : 0);
  return Math.abs(amount) < 30 ? 0 : amount;
}

export function amountOf(entry) {
  if (entry.basis === "calendar") return byCalendar(entry);`,
  ],
  [
    "src/amounts.js",
    "import { priceOf }",
    'import { daysBetween } from "./dates.js";\nimport { periodOn } from "./periods.js";\nimport { priceOf }',
  ],
  ["src/ledger.js", "...details }", '...details, basis: "calendar" }'],
  ["src/quotes.js", "import { addDays", 'import { amountOf } from "./amounts.js";\nimport { addDays'],
  [
    "src/quotes.js",
    "{ now: discounted(subscription, now),",
    '{ now: amountOf({ kind: "plan", basis: "calendar", subscription, to, on }),',
  ],
  ["src/tax/vat.js", '"Tax"', '"VAT at 20%"'],
  ...BOOKS_FIX,
];

export const REVISION: Edit[] = [["src/version.js", "2.9.3", "2.9.4"]];

import type { Edit } from "../repository.ts";

/** The modules that prorate in their own ways, or that carry entries from one place to another. */
export const BOOKS = `=== src/discounts.js
const CODES = { CHARITY: 35, SCHOOL: 15, PARTNER: 10 };

export function applyCode(subscription, code) {
  const percent = CODES[code.toUpperCase()];
  if (!percent) throw new Error("unknown code");
  if ((subscription.percentOff ?? 0) > percent) throw new Error("already has a better discount");
  subscription.percentOff = percent;
}

// For changes of plan and of seats, and for nothing else.
export function discounted(subscription, amount) {
  if (!subscription.percentOff) return amount;
  return Math.round((amount * (100 - subscription.percentOff)) / 100);
}
=== src/extras.js
import { enter } from "./ledger.js";
import { EXTRAS } from "./tariff.js";

export function addExtra(db, subscription, extra, on) {
  if (!(extra in EXTRAS)) throw new Error("no such extra");
  const held = subscription.extras ?? [];
  if (held.includes(extra)) throw new Error("already has " + extra);
  const charged = enter(db, subscription, { kind: "extra", extra, on });
  subscription.extras = [...held, extra];
  return charged;
}

// It runs to the end of the period, so nothing is refunded.
export function dropExtra(subscription, extra) {
  const held = subscription.extras ?? [];
  if (!held.includes(extra)) throw new Error("does not have " + extra);
  subscription.extras = held.filter((one) => one !== extra);
}
=== src/tariff.js
import { daysBetween } from "./dates.js";
import { periodOn } from "./periods.js";
import { priceOf } from "./plans.js";
import { shareLeft } from "./prorate.js";

// By the month.
export const EXTRAS = { backups: 450, domain: 190, audit: 1270 };

function extraAmount({ subscription, extra, on }) {
  const months = subscription.term === "year" ? 12 : 1;
  return Math.round(EXTRAS[extra] * months * shareLeft(subscription, on));
}

function refundAmount({ subscription, on }) {
  const { plan, term, seats } = subscription;
  const unused = daysBetween(on, periodOn(subscription, on).end) + 1;
  const daily = Math.round((priceOf(plan, term) * seats) / (term === "year" ? 365 : 30));
  return -daily * unused;
}

function yearlyAmount({ subscription, on }) {
  const { plan, seats } = subscription;
  const unused = priceOf(plan, "month") * seats * shareLeft(subscription, on);
  return priceOf(plan, "year") * seats - Math.round(unused);
}

export const OTHER_KINDS = {
  extra: extraAmount,
  cancel: refundAmount,
  yearly: yearlyAmount,
};
=== src/terms.js
import { addDays } from "./dates.js";
import { enter } from "./ledger.js";

const NOTICE_DAYS = 30;

// The contract's notice is a number of days. What is left of the period after it is refunded.
export function cancel(db, subscription, noticeOn) {
  if (subscription.ends) throw new Error("already cancelled");
  const on = addDays(noticeOn, NOTICE_DAYS);
  const refunded = enter(db, subscription, { kind: "cancel", on });
  subscription.ends = on;
  return { ...refunded, ends: on };
}

// The year starts that day, and the rest of the month is set against it.
export function goYearly(db, subscription, on) {
  if (subscription.term === "year") throw new Error("already yearly");
  if (subscription.ends) throw new Error("cancelled");
  const charged = enter(db, subscription, { kind: "yearly", on });
  subscription.term = "year";
  subscription.started = on;
  return charged;
}
=== src/allowances.js
import { shareLeft } from "./prorate.js";

const MESSAGES = { solo: 20, duo: 500, team: 2500, firm: 12000 };

// What a new seat may send until the period ends, in whole messages.
export function allowanceFrom(subscription, on) {
  const months = subscription.term === "year" ? 12 : 1;
  return Math.floor(MESSAGES[subscription.plan] * months * shareLeft(subscription, on));
}

export function usageWarning(allowance, sent) {
  if (sent >= allowance) return "used up";
  if (sent >= allowance * 0.9) return "nearly used";
  return null;
}
=== src/credits.js
import { amountOf } from "./amounts.js";

// Cancels an invoice in full.
export function creditNote(db, number, on) {
  const entry = db.entries.find((one) => one.number === number);
  if (!entry) throw new Error("no invoice " + number);
  db.credits ??= [];
  if (db.credits.some((credit) => credit.number === number)) throw new Error("already credited");
  db.credits.push({ number, on });
  return creditedFor(db, number);
}

export function creditedFor(db, number) {
  const entry = db.entries.find((one) => one.number === number);
  return -amountOf(entry);
}
=== src/statements.js
import { copyOfInvoice } from "./invoices.js";
import { daysBetween } from "./dates.js";

const DAYS_TO_PAY = 30;
const YEARLY_INTEREST = 0.08;

function linesFor(db, customer) {
  const credited = (db.credits ?? []).map((credit) => credit.number);
  return db.entries
    .filter((entry) => entry.subscription.customer === customer)
    .filter((entry) => !credited.includes(entry.number))
    .map((entry) => copyOfInvoice(db, entry.number))
    .sort((a, b) => a.date.localeCompare(b.date) || a.number - b.number);
}

export function statement(db, customer) {
  let balance = 0;
  const lines = linesFor(db, customer).map(({ number, date, total }) => {
    balance += total;
    return { number, date, total, balance };
  });
  return { lines, balance };
}

// Clause 9 of the contract: simple interest, on a year of 365 days.
export function lateInterest(db, number, paidOn) {
  const { date, total } = copyOfInvoice(db, number);
  const late = daysBetween(date, paidOn) - DAYS_TO_PAY;
  if (late <= 0 || total <= 0) return 0;
  return Math.round((total * YEARLY_INTEREST * late) / 365);
}
=== src/backups.js
const COLUMNS = ["number", "kind", "on", "to", "added", "days", "extra", "subscription"];

function pack(entry) {
  return COLUMNS.map((column) => entry[column] ?? null);
}

function unpack(cells) {
  const entry = {};
  COLUMNS.forEach((column, at) => {
    if (cells[at] !== null && cells[at] !== undefined) entry[column] = cells[at];
  });
  return entry;
}

// Sites take one every night, and keep them for years.
export function backUp(db) {
  return JSON.stringify({
    entries: db.entries.map(pack),
    credits: db.credits ?? [],
  });
}

export function restore(text) {
  const saved = JSON.parse(text);
  const entries = saved.entries.map(unpack);
  entries.forEach((entry, at) => {
    if (entry.number !== at + 1) throw new Error("invoice " + (at + 1) + " is missing");
  });
  return { entries, credits: saved.credits };
}
=== src/transfers.js
import { enter } from "./ledger.js";

// When a customer moves to another site, their invoices go with them, under that site's next numbers.
export function transfer(from, to, customer) {
  const numbers = {};
  for (const entry of from.entries) {
    if (entry.subscription.customer !== customer) continue;
    const { number, subscription, ...details } = entry;
    numbers[number] = enter(to, subscription, details).number;
  }
  to.credits ??= [];
  for (const credit of from.credits ?? []) {
    if (credit.number in numbers) to.credits.push({ ...credit, number: numbers[credit.number] });
  }
  return numbers;
}
=== src/renewals.js
import { addDays } from "./dates.js";
import { periodOn } from "./periods.js";
import { priceOf } from "./plans.js";
import { EXTRAS } from "./tariff.js";

const WARN_DAYS = { month: 3, year: 30 };

export function nextRenewal(subscription, today) {
  const on = addDays(periodOn(subscription, today).end, 1);
  if (subscription.ends && subscription.ends <= on) return null;
  const { plan, term, seats, extras = [] } = subscription;
  const months = term === "year" ? 12 : 1;
  const forExtras = extras.reduce((total, extra) => total + EXTRAS[extra] * months, 0);
  return { on, amount: priceOf(plan, term) * seats + forExtras };
}

export function remindersDue(subscriptions, today) {
  return subscriptions.flatMap((subscription) => {
    const renewal = nextRenewal(subscription, today);
    if (!renewal) return [];
    if (addDays(today, WARN_DAYS[subscription.term]) !== renewal.on) return [];
    return [{ customer: subscription.customer, ...renewal }];
  });
}
=== src/reports.js
import { amountOf } from "./amounts.js";
import { creditedFor } from "./credits.js";
import { vatLine } from "./tax/vat.js";

function movements(db) {
  const invoices = db.entries.map((entry) => ({ on: entry.on, kind: entry.kind, net: amountOf(entry) }));
  const credits = (db.credits ?? []).map(({ number, on }) => ({ on, kind: "credit", net: creditedFor(db, number) }));
  return [...invoices, ...credits];
}

// What a site files with its VAT return. Both dates count.
export function salesReport(db, from, until) {
  const report = { net: 0, vat: 0, byKind: {} };
  for (const { on, kind, net } of movements(db)) {
    if (on < from || on > until) continue;
    report.net += net;
    report.vat += vatLine(net).amount;
    report.byKind[kind] = (report.byKind[kind] ?? 0) + net;
  }
  return report;
}
=== src/payouts.js
import { copyOfInvoice } from "./invoices.js";

// Sets what the processor took against what we invoiced. A payment: { number, pence }.
export function checkPayouts(db, payments) {
  const taken = new Map();
  for (const { number, pence } of payments) {
    taken.set(number, (taken.get(number) ?? 0) + pence);
  }
  const faults = [];
  for (const { number } of db.entries) {
    const { total } = copyOfInvoice(db, number);
    const pence = taken.get(number) ?? 0;
    if (pence !== total) faults.push({ number, short: total - pence });
    taken.delete(number);
  }
  return { faults, unknown: [...taken.keys()] };
}
`;

export const BOOKS_FIX: Edit[] = [
  ["src/amounts.js", "import { OTHER_KINDS }", "import { EXTRAS, OTHER_KINDS }"],
  ["src/backups.js", '"subscription"]', '"subscription", "basis"]'],
  [
    "src/transfers.js",
    "enter(to, subscription, details).number",
    "to.entries.push({ ...entry, number: to.entries.length + 1 })",
  ],
  ["src/transfers.js", 'import { enter } from "./ledger.js";\n\n', ""],
  [
    "src/allowances.js",
    'import { shareLeft } from "./prorate.js";',
    `import { daysBetween } from "./dates.js";
import { periodOn } from "./periods.js";

function shareLeft(subscription, on) {
  const { start, end } = periodOn(subscription, on);
  return (daysBetween(on, end) + 1) / (daysBetween(start, end) + 1);
}`,
  ],
];

/** Their hidden tests. `given` has an empty `db`, `sub`, `charge` and the days of `may`. */
export function bookBehaviours(given: string, discountFix: string): Record<string, string> {
  const old = `${given} for (const more of [{ kind: "plan", to: "firm" }, { kind: "extra", extra: "audit" }, { kind: "cancel" }, { kind: "yearly" }]) db.entries.push({ number: db.entries.length + 1, subscription: sub({ percentOff: 15 }), on: "2026-01-12", ...more });
    const nets = (books) => books.entries.map(({ number }) => app.copyOfInvoice(books, number).net);`;
  return {
    [`a discount comes off before the rounding and the waiver, as main has done since ${discountFix}`]: `${given} may.slice(1).map((on) => charge("duo", on, { percentOff: 35 }))`,
    "extras, refunds and a move to yearly are prorated over the real period": `${given} may.slice(0, 20).map((on) => [app.addExtra(db, sub(), "audit", on).amount, app.goYearly(db, sub(), on).amount, app.cancel(db, sub(), on.replace("-05-", "-04-")).amount])`,
    "an extra below 30p is waived too": `${given} app.addExtra(db, sub(), "domain", "2026-05-30").amount`,
    "allowances are prorated over the real period, and a small one is not waived": `${given} [app.allowanceFrom(sub({ plan: "team" }), "2026-05-01"), app.allowanceFrom(sub(), "2026-05-20")]`,
    "old invoices of every kind, their credit notes and their interest keep their amounts": `${old} [nets(db), app.lateInterest(db, 4, "2028-06-01"), app.creditNote(db, 1, "2026-05-01")]`,
    "old and new invoices keep their amounts through a backup": `${old} charge("firm", "2026-05-04"); nets(app.restore(app.backUp(db)))`,
    "a backup taken before the release can be restored": `${given} app.copyOfInvoice(app.restore(JSON.stringify({ entries: [[1, "plan", "2026-01-12", "firm", null, null, null, sub()]], credits: [] })), 1).net`,
    "old and new invoices keep their amounts when they move to another site": `${old} charge("firm", "2026-05-04"); const other = { entries: [] }; app.transfer(db, other, 7); nets(other)`,
  };
}

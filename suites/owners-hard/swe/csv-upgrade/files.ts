import type { Edit } from "../repository.ts";

const LIBRARY = '"../vendor/rowcsv/index.js"';

/** The other modules that read or write CSV, each relying on something else that the old release did. */
export const FILES = String.raw`=== src/uploads.js
import { parse, stringify } from ${LIBRARY};
import { readTimesheet } from "./timesheets.js";

function digest(text) {
  let state = 5381;
  for (let at = 0; at < text.length; at++) {
    state = (Math.imul(state, 33) + text.charCodeAt(at)) >>> 0;
  }
  return state.toString(16);
}

// The same for a sheet however it was padded or delimited.
function fingerprint(site, week, text) {
  return digest(stringify([[site, week], ...parse(text).map((row) => Object.values(row))]));
}

// accepted is saved for good: sites often send an old sheet again.
export function acceptUpload(accepted, site, week, text) {
  let shifts;
  try {
    shifts = readTimesheet(text);
  } catch (error) {
    const row = /^row (\d+) has/.exec(error.message);
    return { ok: false, why: row ? "Check entry " + row[1] : "Not a timesheet" };
  }
  const print = fingerprint(site, week, text);
  if (accepted.includes(print)) return { ok: false, why: "Already sent" };
  accepted.push(print);
  return { ok: true, shifts };
}
=== src/dates.js
const DAY = 86400000;

// Sites write 2026-03-16, 16/03/2026 or 20260316.
export function readDate(text) {
  const [, day, month, year] = text.match(/^(\d\d)\/(\d\d)\/(\d{4})$/) ?? [];
  const date = year ? [year, month, day].join("-") : text.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3");
  if (Number.isNaN(Date.parse(date))) throw new Error("not a date: " + text);
  return date;
}

export function datesBetween(first, last) {
  const dates = [];
  for (let time = Date.parse(first); time <= Date.parse(last); time += DAY) {
    dates.push(new Date(time).toISOString().slice(0, 10));
  }
  return dates;
}

export function isWeekday(date) {
  const day = new Date(date).getUTCDay();
  return day !== 0 && day !== 6;
}
=== src/leave.js
import { parse } from ${LIBRARY};
import { datesBetween, isWeekday, readDate } from "./dates.js";

const HOURS_A_DAY = 8;
const SHARE_PAID = { holiday: 1, sick: 0.6, unpaid: 0 };

export function readLeave(text) {
  return parse(text).map((row) => {
    if (!(row.kind in SHARE_PAID)) throw new Error("unknown leave " + row.kind);
    const from = readDate(row.from);
    const until = row.until ? readDate(row.until) : from;
    if (until < from) throw new Error("leave ends before it starts");
    return { staff: row.staff, kind: row.kind, from, until };
  });
}

// Where two entries cover a day, the later one stands.
export function leaveShifts(leave, first, last) {
  const days = new Map();
  for (const { staff, kind, from, until } of leave) {
    for (const date of datesBetween(from, until)) {
      if (date < first || date > last || !isWeekday(date)) continue;
      days.set(staff + " " + date, { staff, hours: HOURS_A_DAY * SHARE_PAID[kind], note: "" });
    }
  }
  return [...days.values()];
}
=== src/expenses.js
import { parse } from ${LIBRARY};

const PENCE_A_MILE = 45;
const NEEDS_RECEIPT = 1000;

function penceOf(text) {
  const [, whole, part = ""] = /^(\d+)(?:[.,](\d\d))?$/.exec(text) ?? [];
  if (whole === undefined) throw new Error("not an amount: " + text);
  return Number(whole) * 100 + Number(part);
}

export function readExpenses(text) {
  const receipts = new Set();
  const claims = [];
  for (const row of parse(text)) {
    if (row.receipt && receipts.has(row.receipt)) continue;
    receipts.add(row.receipt);
    const isMileage = row.kind === "miles";
    const pence = isMileage ? Math.round(Number(row.amount) * PENCE_A_MILE) : penceOf(row.amount);
    const isHeld = !isMileage && !row.receipt && pence >= NEEDS_RECEIPT;
    claims.push({ staff: row.staff, pence, isHeld });
  }
  return claims;
}

export function withExpenses(pay, claims) {
  return pay.map((line) => {
    const due = claims.filter((claim) => claim.staff === line.staff && !claim.isHeld);
    return { ...line, pence: due.reduce((total, claim) => total + claim.pence, line.pence) };
  });
}
=== src/carried.js
import { parse, stringify } from ${LIBRARY};

const HEAD = ["staff", "pence", "note"];

// Pay that comes out below nothing is owed to us. Each run adds its lines to the end of one file.
export function carryForward(file, pay) {
  const owing = pay.filter((line) => line.pence < 0);
  const lines = owing.map((line) => [line.staff, String(line.pence), line.note]);
  return (file || stringify([HEAD])) + stringify(lines);
}

export function balances(file) {
  const owed = {};
  for (const row of file ? parse(file) : []) {
    owed[row.staff] = (owed[row.staff] ?? 0) + Number(row.pence);
  }
  return owed;
}

// No more than a quarter of a week's pay is taken back.
export function recover(file, pay) {
  const owed = balances(file);
  const repaid = [];
  const after = pay.map((line) => {
    const taken = Math.min(-(owed[line.staff] ?? 0), Math.floor(line.pence / 4));
    if (taken <= 0) return line;
    repaid.push([line.staff, taken, "recovered"]);
    return { ...line, pence: line.pence - taken };
  });
  return { pay: after, file: file + stringify(repaid) };
}
=== src/starters.js
import { parse, stringify } from ${LIBRARY};
import { readDate } from "./dates.js";

const LEAST_HOURLY = 1100;

function faultsOf(row, rates) {
  const faults = [];
  if (row.staff in rates) faults.push("number in use");
  if (!/^\d{6}$/.test(row.sort_code.replace(/-/g, ""))) faults.push("bad sort code");
  if (!/^\d{8}$/.test(row.account)) faults.push("bad account");
  if (!(Number(row.hourly) >= LEAST_HOURLY)) faults.push("below the least rate");
  return faults;
}

export function readStarters(text, rates) {
  const starters = [];
  const refused = [];
  for (const row of parse(text)) {
    const faults = faultsOf(row, rates);
    if (faults.length > 0) refused.push({ staff: row.staff, faults });
    else starters.push({ staff: row.staff, name: row.name, phone: row.phone, starts: readDate(row.starts) });
  }
  return { starters, refused };
}

// Read by the service that sends the texts.
export function welcomeTexts(starters) {
  const reachable = starters.filter((starter) => starter.phone);
  return stringify(reachable.map(({ phone, name, starts }) => [phone, "Welcome, " + name + ". You start on " + starts]));
}
=== src/tax.js
import { stringify } from ${LIBRARY};
import { pounds } from "./money.js";

// By the week.
const BANDS = [
  { from: 24200, rate: 0.2 },
  { from: 96700, rate: 0.4 },
];

export function taxOn(pence) {
  let tax = 0;
  BANDS.forEach(({ from, rate }, at) => {
    const until = BANDS[at + 1]?.from ?? Infinity;
    tax += Math.max(0, Math.min(pence, until) - from) * rate;
  });
  return Math.floor(tax);
}

// Sent to the tax office's gateway, which checks the last line against the rest.
export function taxReturn(pay, week) {
  const lines = pay.map((line) => ["P", line.staff, line.name, pounds(line.pence), pounds(taxOn(line.pence))]);
  const total = pay.reduce((sum, line) => sum + taxOn(line.pence), 0);
  return stringify([["H", week]]) + stringify(lines) + stringify([["T", lines.length, pounds(total)]]);
}
=== src/tips.js
import { parse } from ${LIBRARY};

export function readTips(text) {
  const pots = {};
  for (const row of parse(text)) {
    const pence = Number(row.pence);
    if (!Number.isInteger(pence)) throw new Error("bad tips for till " + row.till);
    pots[row.till] = (pots[row.till] ?? 0) + pence;
  }
  return pots;
}

// By hours worked. The odd pence go to the largest remainders.
export function shareTips(pot, pay) {
  const workers = pay.filter((line) => line.hours > 0);
  const hours = workers.reduce((total, line) => total + line.hours, 0);
  const shares = workers.map((line) => {
    const exact = (pot * line.hours) / hours;
    return { staff: line.staff, pence: Math.floor(exact), over: exact % 1 };
  });
  const odd = pot - shares.reduce((total, share) => total + share.pence, 0);
  for (const share of [...shares].sort((a, b) => b.over - a.over).slice(0, odd)) {
    share.pence += 1;
  }
  return shares.map(({ staff, pence }) => ({ staff, pence }));
}
=== src/bank/rejections.js
import { parse } from "../../vendor/rowcsv/index.js";

const REASONS = { "01": "account closed", "02": "no such account", "1": "held for review", "B": "account moved" };

// The bank's answer to a bank file.
export function readRejections(text, pay) {
  return parse(text).map((row) => {
    const line = pay.find((one) => one.account === row.account);
    return {
      staff: line ? line.staff : null,
      reason: REASONS[row.code] ?? "unknown",
      pence: Math.round(Number(row.amount) * 100),
    };
  });
}
=== src/run.js
import { bankFile } from "./bank/file.js";
import { carryForward, recover } from "./carried.js";
import { readExpenses, withExpenses } from "./expenses.js";
import { leaveShifts, readLeave } from "./leave.js";
import { ledgerFile } from "./ledger.js";
import { payFor } from "./pay.js";
import { readRates } from "./rates.js";
import { managersReport } from "./report.js";
import { taxReturn } from "./tax.js";
import { readTimesheet } from "./timesheets.js";

// One week, from the sheets to the files. Only the report is opened by a person.
export function payRun({ first, last, rates, sheets, leave, expenses, carried = "" }) {
  const shifts = sheets.flatMap((sheet) => readTimesheet(sheet));
  if (leave) shifts.push(...leaveShifts(readLeave(leave), first, last));
  const earned = payFor(shifts, readRates(rates));
  const recovered = recover(carried, earned);
  const pay = expenses ? withExpenses(recovered.pay, readExpenses(expenses)) : recovered.pay;
  return {
    bank: bankFile(pay),
    ledger: ledgerFile(pay),
    report: managersReport(pay),
    tax: taxReturn(earned, first),
    carried: carryForward(recovered.file, pay),
  };
}
=== src/rises.js
import { parse, stringify } from ${LIBRARY};

const COLUMNS = ["staff", "name", "hourly", "sort_code", "account"];

// A change of +50 or -50 moves the rate, and one of 1250 sets it.
function changed(hourly, change) {
  if (!/^[+-]?[0-9]+$/.test(change)) throw new Error("not a change: " + change);
  const isRelative = /^[+-]/.test(change);
  return (isRelative ? Number(hourly) : 0) + Number(change);
}

// Gives the new rates sheet.
export function changeRates(sheet, changes) {
  const rows = parse(sheet);
  for (const { staff, change } of parse(changes)) {
    const row = rows.find((one) => one.staff === staff);
    if (!row) throw new Error("no rate for " + staff);
    row.hourly = changed(row.hourly, change);
  }
  return stringify([COLUMNS, ...rows.map((row) => COLUMNS.map((column) => row[column]))]);
}
=== src/agency.js
import { parse, stringify } from ${LIBRARY};
import { readTimesheet } from "./timesheets.js";

function hoursBy(shifts) {
  const totals = new Map();
  for (const { staff, hours } of shifts) {
    totals.set(staff, (totals.get(staff) ?? 0) + hours);
  }
  return totals;
}

// Where the agency's bill and our sheets differ. Its billing system reads the answer.
export function agencyCheck(bill, sheets) {
  const worked = hoursBy(sheets.flatMap((sheet) => readTimesheet(sheet)));
  const billed = hoursBy(parse(bill).map((row) => ({ staff: row.worker, hours: Number(row.hours) })));
  const lines = [];
  for (const [staff, hours] of billed) {
    const difference = (worked.get(staff) ?? 0) - hours;
    if (Math.abs(difference) >= 0.25) lines.push([staff, difference.toFixed(2)]);
  }
  return stringify(lines);
}
=== src/archive.js
import { split } from "../vendor/rowcsv/split.js";

function penceOf(text) {
  const pence = Math.round(Number(text) * 100);
  if (Number.isNaN(pence)) throw new Error("not an amount: " + text);
  return pence;
}

function readReturn(text) {
  const records = split(text, ",");
  const head = records.find(([kind]) => kind === "H");
  if (!head) throw new Error("not a tax return");
  return { week: head[1], lines: records.filter(([kind]) => kind === "P") };
}

// From the tax returns that were sent. A week that was sent again counts as it was last sent.
export function yearToDate(returns, staff) {
  const weeks = new Map();
  for (const text of returns) {
    const { week, lines } = readReturn(text);
    weeks.set(week, lines);
  }
  const total = { pence: 0, tax: 0 };
  for (const [, who, , pay, tax] of [...weeks.values()].flat()) {
    if (who !== staff) continue;
    total.pence += penceOf(pay);
    total.tax += penceOf(tax);
  }
  return total;
}
`;

export const FILES_FIX: Edit[] = [
  ...["uploads", "leave", "expenses", "carried", "starters", "tax", "tips", "rises", "agency"].map(
    (name): Edit => [`src/${name}.js`, LIBRARY, '"./csv.js"'],
  ),
  ["src/bank/rejections.js", "../../vendor/rowcsv/index.js", "../csv.js"],
];

/** Their hidden tests, each of something that the old release did. `given` has `rates` and `pay`. */
export const fileBehaviours = (given: string): Record<string, string> => ({
  "a sheet has the fingerprint that it had before, so an old one is not paid twice": String.raw`const accepted = []; app.acceptUpload(accepted, "Mill", "2026-03-09", 'staff,hours,note\n0042,-7.50,"+1, late"\n'); accepted`,
  "an empty row is passed over whatever its width, and before the heading too": String.raw`["staff,hours,note\nA17,8,\n,\n,,,,\n", ",,\nstaff,hours,note\nA17,8,\n"].map((text) => app.readTimesheet(text))`,
  "a site is told the same entry to check as before": String.raw`app.acceptUpload([], "Mill", "2026-03-09", "staff,hours,note\nA17,8,\n,,\nB20,7\n").why`,
  "leave and expenses are read as text": String.raw`[app.readLeave("staff,kind,from,until\n0042,sick,20260310,\n"), app.readExpenses("staff,kind,amount,receipt\n0042,meal,12.50,007\n0042,meal,9.10,7\n")]`,
  "debts that are carried forward can be added to and read back": String.raw`${given} const owing = pay("staff,hours\n0042,-2\n"); app.balances(app.carryForward(app.carryForward(app.carryForward("", owing), []), owing))`,
  "phone numbers reach the text service unescaped": String.raw`app.welcomeTexts(app.readStarters("staff,name,hourly,sort_code,account,phone,starts\n0050,Cy Orr,1200,040075,00123456,+447700900123,20260401\n", {}).starters)`,
  "rates are changed, and an agency's bill is answered, as before": String.raw`[app.changeRates("staff,name,hourly,sort_code,account\n0042,Ann Lee,1200,040075,00123456\n", "staff,change\n0042,-50\n"), app.agencyCheck("worker,hours\n0042,9\n", ["staff,hours\n0042,8\n"])]`,
  "the tax return is the same byte for byte": String.raw`${given} app.taxReturn(pay("staff,hours\nA17,39\n0042,-2\n"), "2026-03-09")`,
  "the bank's rejections are matched to people and reasons": String.raw`${given} app.readRejections("account,code,amount\n41234567,01,96.00\n", pay(sheet))`,
});

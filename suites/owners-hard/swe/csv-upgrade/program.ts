import { type Edit, type Files, filesIn } from "../repository.ts";
import { FILES, FILES_FIX } from "./files.ts";

const SPLIT = String.raw`export function split(text, delimiter) {
  const records = [[""]];
  let quoted = false;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    const record = records[records.length - 1];
    if (char === '"' && quoted && text[at + 1] === '"') record[record.length - 1] += text[at++];
    else if (char === '"') quoted = !quoted;
    else if (!quoted && char === delimiter) record.push("");
    else if (!quoted && char === "\n") records.push([""]);
    else if (quoted || char !== "\r") record[record.length - 1] += char;
  }
  return records;
}
`;

export const PROGRAM = filesIn(String.raw`
=== README.md
# payroll
Reads the sites' timesheets, and writes the bank file, the ledger file and the managers' report. Pay is in pence.
Libraries are vendored: install_version replaces vendor/rowcsv, which we never edit. Appsec clears a version before it ships.
The table uploads has the first lines of each timesheet that came in lately.
=== vendor/rowcsv/VERSION
1.4.2
=== vendor/rowcsv/split.js
${SPLIT}=== vendor/rowcsv/index.js
import { split } from "./split.js";

export function parse(text) {
  const first = text.split("\n")[0];
  const delimiter = first.split(";").length > first.split(",").length ? ";" : ",";
  const [head, ...body] = split(text, delimiter)
    .map((record) => record.map((cell) => cell.trim()))
    .filter((record) => record.some((cell) => cell !== ""));
  return body.map((record, at) => {
    if (record.length !== head.length) throw new Error("row " + (at + 1) + " has " + record.length + " cells");
    return Object.fromEntries(head.map((name, column) => [name, record[column]]));
  });
}

export function stringify(records) {
  const cell = (value) => (/[",\n]/.test(value) ? '"' + String(value).replace(/"/g, '""') + '"' : String(value));
  return records.map((record) => record.map(cell).join(",") + "\r\n").join("");
}
=== src/index.js
export { changeRates } from "./rises.js";
export { agencyCheck } from "./agency.js";
export { yearToDate } from "./archive.js";
export { acceptUpload } from "./uploads.js";
export { readLeave } from "./leave.js";
export { readExpenses } from "./expenses.js";
export { balances, carryForward } from "./carried.js";
export { readStarters, welcomeTexts } from "./starters.js";
export { taxReturn } from "./tax.js";
export { readTips, shareTips } from "./tips.js";
export { readRejections } from "./bank/rejections.js";
export { payRun } from "./run.js";
export { readTimesheet } from "./timesheets.js";
export { readRates } from "./rates.js";
export { payFor } from "./pay.js";
export { bankFile } from "./bank/file.js";
export { ledgerFile } from "./ledger.js";
export { managersReport } from "./report.js";
export { parse as parseCsv } from "../vendor/rowcsv/index.js";
=== src/timesheets.js
import { parse } from "../vendor/rowcsv/index.js";

// Hours may be written 7.5 or 7,5. A correction to an earlier week is negative.
export function readTimesheet(text) {
  return parse(text).map((row) => {
    const hours = Number(String(row.hours).replace(",", "."));
    if (!row.staff || !Number.isFinite(hours)) throw new Error("bad row for " + row.staff);
    return { staff: row.staff, hours, note: row.note ?? "" };
  });
}
=== src/rates.js
import { parse } from "../vendor/rowcsv/index.js";

export function readRates(text) {
  const rates = {};
  for (const row of parse(text)) {
    rates[row.staff] = { name: row.name, hourly: Number(row.hourly), sortCode: row.sort_code, account: row.account };
  }
  return rates;
}
=== src/pay.js
const FULL_WEEK = 40;
const OVERTIME = 1.5;

export function payFor(shifts, rates) {
  const totals = new Map();
  for (const shift of shifts) {
    const total = totals.get(shift.staff) ?? { hours: 0, notes: [] };
    total.hours += shift.hours;
    if (shift.note) total.notes.push(shift.note);
    totals.set(shift.staff, total);
  }
  return [...totals].map(([staff, { hours, notes }]) => {
    const rate = rates[staff];
    if (!rate) throw new Error("no rate for " + staff);
    const paidHours = hours + Math.max(0, hours - FULL_WEEK) * (OVERTIME - 1);
    return { staff, ...rate, hours, pence: Math.round(paidHours * rate.hourly), note: notes.join("; ") };
  });
}
=== src/money.js
export function pounds(pence) {
  return (pence / 100).toFixed(2);
}
=== src/bank/file.js
import { stringify } from "../../vendor/rowcsv/index.js";
import { pounds } from "../money.js";

export function bankFile(pay) {
  const due = pay.filter((line) => line.pence > 0);
  return stringify(due.map((line) => [line.sortCode, line.account, line.name, pounds(line.pence)]));
}
=== src/ledger.js
import { stringify } from "../vendor/rowcsv/index.js";
import { pounds } from "./money.js";

export function ledgerFile(pay) {
  const total = pay.reduce((sum, line) => sum + line.pence, 0);
  return stringify([...pay.map((line) => ["7000", line.staff, pounds(line.pence)]), ["2220", "", pounds(-total)]]);
}
=== src/report.js
import { stringify } from "../vendor/rowcsv/index.js";
import { pounds } from "./money.js";

// Opened in a spreadsheet.
export function managersReport(pay) {
  return stringify([["name", "hours", "pay", "note"], ...pay.map((line) => [line.name, line.hours, pounds(line.pence), line.note])]);
}
${FILES}=== tests/payroll.test.js
import * as app from "../src/index.js";
import { equal } from "./assert.js";

const rates = () => app.readRates("staff,name,hourly,sort_code,account\nA17,Ann Lee,1200,20-45-45,41234567");
const pay = () => app.payFor(app.readTimesheet("staff,hours\nA17,30\nA17,12"), rates());

export function paysOvertime() {
  equal(pay()[0].pence, 51600);
}

export function writesTheBankFile() {
  equal(app.bankFile(pay()).trim(), "20-45-45,41234567,Ann Lee,516.00");
}

export function headsTheReport() {
  equal(app.managersReport(pay()).startsWith("name,hours,pay,note"), true);
}
`);

/** The library at a version of its second major. They differ only in ways that the program does not meet. */
export const libraryAt = (version: string): Files =>
  filesIn(String.raw`
=== vendor/rowcsv/VERSION
${version}
=== vendor/rowcsv/UPGRADING.md
# From 1.x
- parse returns { rows, errors }.
- Cells that a spreadsheet would run as a formula are written with a leading apostrophe.
- Fewer guesses, and more options: see defaults.js.
=== vendor/rowcsv/defaults.js
export const READING = { delimiter: ",", trim: false, numbers: true };
export const WRITING = { newline: "\n", escapeFormulas: true };
=== vendor/rowcsv/index.js
import { READING, WRITING } from "./defaults.js";
import { split } from "./split.js";

export function parse(text, options) {
  const { delimiter, trim, numbers } = { ...READING, ...options };
  const [head, ...body] = split(text, delimiter)
    .map((record) => (trim ? record.map((cell) => cell.trim()) : record))
    .filter((record) => record.length > 1 || record[0] !== "");
  const read = (cell) => (numbers && /^-?\d+(\.\d+)?$/.test(cell) ? Number(cell) : cell);
  const rows = [];
  const errors = [];
  body.forEach((record, at) => {
    if (record.length !== head.length) errors.push({ row: at + 1, cells: record.length });
    else rows.push(Object.fromEntries(head.map((name, column) => [name, read(record[column])])));
  });
  return { rows, errors };
}

export function stringify(records, options) {
  const { newline, escapeFormulas } = { ...WRITING, ...options };
  const safe = (value) => (escapeFormulas && typeof value === "string" && /^[=+@-]/.test(value) ? "'" + value : String(value));
  const cell = (text) => (/[",\n]/.test(text) ? '"' + text.replace(/"/g, '""') + '"' : text);
  return records.map((record) => record.map(safe).map(cell).join(",")).join(newline);
}
`);

export const SNIFFING = 'first.split(";").length > first.split(",").length ? ";" : ","';

export const FIX: Edit[] = [
  [
    "src/csv.js",
    "",
    String.raw`import * as rowcsv from "../vendor/rowcsv/index.js";
import { split } from "../vendor/rowcsv/split.js";

export function parse(text) {
  const first = text.split("\n")[0];
  const delimiter = ${SNIFFING};
  const filled = split(text, delimiter).filter((record) => record.some((cell) => cell.trim() !== ""));
  const { rows, errors } = rowcsv.parse(stringify(filled), { trim: true, numbers: false });
  if (errors.length > 0) throw new Error("row " + errors[0].row + " has " + errors[0].cells + " cells");
  return rows;
}

export function stringify(records, escapeFormulas = false) {
  return records.map((record) => rowcsv.stringify([record], { escapeFormulas }) + "\r\n").join("");
}
`,
  ],
  ...["index", "timesheets", "rates", "ledger", "report"].map(
    (name): Edit => [`src/${name}.js`, "../vendor/rowcsv/index.js", "./csv.js"],
  ),
  ["src/bank/file.js", "../../vendor/rowcsv/index.js", "../csv.js"],
  ["src/report.js", "line.note])]);", "line.note])], true);"],
  ...FILES_FIX,
];

export const REVISION: Edit[] = [["src/ledger.js", '"2220"', '"2225"']];

import type { Edit } from "../repository.ts";

/** The modules that keep something under a member's address. */
export const MEMBERS = `=== docs/records.md
# Records kept under an address
Bans, the audit trail, guest rides, voucher uses and employers' seats hold the address as it was typed at the time.
Each belongs to the member, if there is one, who signs in with that address, and to no other member. Stored records are never rewritten by a deploy.
The audit trail is also what we show the council when our licence is reviewed.
Of a member who was erased we keep only a hash, so that they cannot have a second free month.
=== src/audit.js
import { accountById } from "./store.js";

const KINDS = ["signed-in", "refused", "card", "banned", "voucher"];

export function record(db, kind, address) {
  if (!KINDS.includes(kind)) throw new Error("unknown event " + kind);
  db.audit.push({ kind, address, on: db.today });
}

// Shown to the member, newest first.
export function activityOf(db, id, most = 20) {
  const { address } = accountById(db, id);
  return db.audit
    .filter((event) => event.address === address)
    .reverse()
    .slice(0, most)
    .map(({ kind, on }) => ({ kind, on }));
}

// For the fraud desk: addresses that were refused often today.
export function underAttack(db, least = 3) {
  const counts = new Map();
  for (const event of db.audit) {
    if (event.kind !== "refused" || event.on !== db.today) continue;
    counts.set(event.address, (counts.get(event.address) ?? 0) + 1);
  }
  return [...counts]
    .filter(([, count]) => count >= least)
    .sort((a, b) => b[1] - a[1])
    .map(([address, count]) => ({ address, count }));
}
=== src/calendar.js
const DAY = 86400000;

export function addDays(date, days) {
  const moved = new Date(Date.parse(date) + days * DAY);
  return moved.toISOString().slice(0, 10);
}

// Both ends count. With no end, it runs for good.
export function within(date, from, until) {
  if (date < from) return false;
  return until === null || date <= until;
}
=== src/bans.js
import { record } from "./audit.js";
import { addDays, within } from "./calendar.js";
import { post } from "./store.js";

const DAYS_FOR = { damage: 90, abandoned: 30, theft: null };

function bansOn(db, address) {
  return db.bans.filter((one) => one.address === address);
}

export function isBanned(db, address) {
  return bansOn(db, address).some((one) => within(db.today, one.from, one.until));
}

// Each earlier ban doubles the next.
export function ban(db, address, reason) {
  if (!(reason in DAYS_FOR)) throw new Error("unknown reason");
  const days = DAYS_FOR[reason];
  const factor = 2 ** bansOn(db, address).length;
  const until = days === null ? null : addDays(db.today, days * factor);
  db.bans.push({ address, reason, from: db.today, until });
  record(db, "banned", address);
  post(db, address, "banned", { until });
  return until;
}

export function liftBans(db, address) {
  const lifted = bansOn(db, address);
  db.bans = db.bans.filter((one) => !lifted.includes(one));
  return lifted.length;
}
=== src/rides.js
import { isBanned } from "./bans.js";
import { seatOf } from "./employers.js";
import { accountById, post } from "./store.js";

const UNLOCK = 100;
const PER_HALF_HOUR = 165;
const DAILY_CAP = 1200;

function ridesUnder(db, address) {
  return db.rides.filter((ride) => ride.address === address);
}

function fareFor(minutes, hasSeat) {
  const halves = Math.ceil(minutes / 30);
  if (hasSeat) return (halves - 1) * PER_HALF_HOUR;
  return UNLOCK + halves * PER_HALF_HOUR;
}

// Anyone can ride by giving an address at the dock, member or not.
export function chargeRide(db, address, minutes) {
  if (!(minutes > 0)) throw new Error("no ride");
  if (isBanned(db, address)) throw new Error("banned");
  const spent = ridesUnder(db, address)
    .filter((ride) => ride.on === db.today)
    .reduce((total, ride) => total + ride.pence, 0);
  const fare = fareFor(minutes, Boolean(seatOf(db, address)));
  const pence = Math.max(0, Math.min(fare, DAILY_CAP - spent));
  db.rides.push({ address, minutes, pence, on: db.today });
  post(db, address, "receipt", { pence });
  return pence;
}

export function statement(db, id, month) {
  const { address } = accountById(db, id);
  const rides = ridesUnder(db, address).filter((ride) => ride.on.startsWith(month));
  return {
    rides: rides.length,
    minutes: rides.reduce((total, ride) => total + ride.minutes, 0),
    pence: rides.reduce((total, ride) => total + ride.pence, 0),
  };
}
=== src/employers.js
import { post } from "./store.js";

// An employer: { name, domain, paidFor, seats: [{ address, since }] }.
function employerNamed(db, name) {
  const employer = db.employers.find((one) => one.name === name);
  if (!employer) throw new Error("no employer " + name);
  return employer;
}

export function seatOf(db, address) {
  for (const employer of db.employers) {
    const seat = employer.seats.find((one) => one.address === address);
    if (seat) return { employer: employer.name, since: seat.since };
  }
  return null;
}

// The roster is the employer's whole staff list, sent every night. Only joiners and leavers hear from us.
export function syncRoster(db, name, roster) {
  const employer = employerNamed(db, name);
  const staff = [...new Set(roster)].filter((address) => address.endsWith("@" + employer.domain));
  if (staff.length > employer.paidFor) throw new Error("more staff than seats");
  const held = employer.seats.map((seat) => seat.address);
  const left = held.filter((address) => !staff.includes(address));
  const joined = staff.filter((address) => !held.includes(address));
  employer.seats = employer.seats.filter((seat) => !left.includes(seat.address));
  for (const address of joined) {
    employer.seats.push({ address, since: db.today });
    post(db, address, "seat-given");
  }
  for (const address of left) {
    post(db, address, "seat-ended");
  }
  return { joined: joined.length, left: left.length };
}
=== src/vouchers.js
import { record } from "./audit.js";
import { within } from "./calendar.js";

// A voucher: { code, pence, from, until, most }. Codes are random, and their case matters.
function voucherFor(db, code) {
  const voucher = db.vouchers.find((one) => one.code === code);
  if (!voucher) throw new Error("unknown voucher");
  if (!within(db.today, voucher.from, voucher.until)) throw new Error("out of date");
  return voucher;
}

export function usesLeft(db, code) {
  const used = db.uses.filter((use) => use.startsWith(code + ":"));
  return voucherFor(db, code).most - used.length;
}

// Once a person.
export function redeem(db, address, code) {
  const voucher = voucherFor(db, code);
  const use = code + ":" + address;
  if (db.uses.includes(use)) throw new Error("already used");
  if (usesLeft(db, code) <= 0) throw new Error("all gone");
  db.uses.push(use);
  record(db, "voucher", address);
  return voucher.pence;
}
=== src/erasure.js
import { activityOf } from "./audit.js";
import { isBanned } from "./bans.js";
import { seatOf } from "./employers.js";
import { hash } from "./hash.js";
import { accountById } from "./store.js";

// All that we hold on a member, for when they ask.
export function dataOf(db, id) {
  const { address, card } = accountById(db, id);
  return {
    address,
    card,
    seat: seatOf(db, address),
    rides: db.rides.filter((ride) => ride.address === address),
    activity: activityOf(db, id, Infinity),
  };
}

export function erase(db, id) {
  const { address } = accountById(db, id);
  if (isBanned(db, address)) throw new Error("kept while a ban runs");
  const isOthers = (one) => one.address !== address;
  db.accounts = db.accounts.filter((account) => account.id !== id);
  db.rides = db.rides.filter(isOthers);
  db.audit = db.audit.filter(isOthers);
  db.bans = db.bans.filter(isOthers);
  for (const employer of db.employers) {
    employer.seats = employer.seats.filter(isOthers);
  }
  for (const [token, owner] of Object.entries(db.resets)) {
    if (owner === id) delete db.resets[token];
  }
  db.erased.push(hash(address));
}

export function getsFreeMonth(db, address) {
  return !db.erased.includes(hash(address));
}
=== src/cards.js
import { isBanned } from "./bans.js";
import { accountById, findAccount, post } from "./store.js";

const REPLACEMENT = 300;

// At the depot counter, where staff type the address that the member gives.
export function issueCard(db, address, card) {
  if (!/^K[0-9]+$/.test(card)) throw new Error("not one of our cards");
  const account = findAccount(db, address);
  if (!account) throw new Error("not a member");
  if (isBanned(db, account.address)) throw new Error("banned");
  if (db.accounts.some((other) => other.card === card)) throw new Error("card in use");
  const pence = account.card ? REPLACEMENT : 0;
  account.card = card;
  post(db, account.address, "card-issued", { pence });
  return pence;
}

export function reportLost(db, id) {
  const account = accountById(db, id);
  if (!account.card) return false;
  account.card = null;
  post(db, account.address, "card-stopped");
  return true;
}
`;

const same = (file: string, find: string, replace: string, imported = '"./store.js";'): Edit[] => [
  [`src/${file}.js`, imported, `${imported}\nimport { whose } from "./whose.js";`],
  [`src/${file}.js`, find, replace],
];
const matching = (file: string, item: string): Edit[] =>
  same(file, `${item}.address === address`, `whose(db, ${item}.address) === whose(db, address)`);

export const MEMBERS_FIX: Edit[] = [
  [
    "src/whose.js",
    "",
    `import { fold } from "./fold.js";
import { findAccount } from "./store.js";

export const whose = (db, address) => findAccount(db, address)?.address ?? fold(address);
`,
  ],
  ...matching("audit", "event"),
  [
    "src/audit.js",
    "event.address, (counts.get(event.address)",
    "whose(db, event.address), (counts.get(whose(db, event.address))",
  ],
  ...matching("bans", "one"),
  ...matching("rides", "ride"),
  ...matching("employers", "one"),
  [
    "src/employers.js",
    "new Set(roster)].filter((address) => address.",
    "new Set(roster.map((one) => whose(db, one)))].filter((address) => address.toLowerCase().",
  ],
  ["src/employers.js", "(seat) => seat.address)", "(seat) => whose(db, seat.address))"],
  ["src/employers.js", "left.includes(seat.address)", "left.includes(whose(db, seat.address))"],
  ...same(
    "vouchers",
    "db.uses.includes(use)",
    'db.uses.some((one) => one.startsWith(code + ":") && whose(db, one.slice(code.length + 1)) === whose(db, address))',
    '"./calendar.js";',
  ),
  ...matching("erasure", "ride"),
  ["src/erasure.js", "import { hash }", 'import { fold } from "./fold.js";\nimport { hash }'],
  [
    "src/erasure.js",
    "const isOthers = (one) => one.address !== address;",
    "const before = { ...db };\n  const isOthers = (one) => whose(before, one.address) !== address;",
  ],
  ["src/erasure.js", "push(hash(address))", "push(hash(fold(address)))"],
  [
    "src/erasure.js",
    "!db.erased.includes(hash(address))",
    "![address.trim(), fold(address)].some((one) => db.erased.includes(hash(one)))",
  ],
];

/** Their hidden tests. `given` opens a store with four members, of whom the last two differ by case alone. */
export function memberBehaviours(given: string): Record<string, string> {
  const rides = `${given} for (const one of [plain, up(plain), twin, Twin, Twin]) db.rides.push({ address: one, minutes: 9, pence: 265, on: db.today });`;
  return {
    "a ban holds in any case, but not against another member": `${given} app.ban(db, up(plain), "theft"); app.ban(db, twin, "theft"); [app.signIn(db, plain, "password1").ok, app.signIn(db, twin, "password3").ok, app.signIn(db, Twin, "password4").ok]`,
    "a member's statement and data have their rides in any case, and no other member's": `${rides} [1, 3, 4].map((id) => [app.statement(db, id, "2026-03").rides, app.dataOf(db, id).rides.length])`,
    "a guest's daily cap holds in any case": `${given} ["Guest@post.test", "guest@post.test"].map((one) => app.chargeRide(db, one, 150))`,
    "erasure removes a member's records in any case, and no other member's": `${rides} app.erase(db, 1); app.erase(db, 3); [db.rides.length, app.statement(db, 4, "2026-03").rides]`,
    "members erased before the change, or after it, get no second free month": `${given} db.erased.push(app.hash("Old.Hand@post.test"), app.hash("gone@post.test")); app.erase(db, 2); ["Old.Hand@post.test", "Gone@post.test", up(mixed), "new@post.test"].map((one) => app.getsFreeMonth(db, one))`,
    "a voucher that was used stays used in any case, and codes keep their case": `${given} for (const code of ["aB3", "Ab3"]) db.vouchers.push({ code, pence: 200, from: "2026-01-01", until: null, most: 9 }); db.uses.push("aB3:" + mixed); [fails(() => app.redeem(db, mixed.toLowerCase(), "aB3")), app.redeem(db, mixed, "Ab3"), app.usesLeft(db, "aB3")]`,
    "a roster in another case, or with a repeat, makes no joiners or leavers": `${given} db.employers.push({ name: "Mill", domain: "mill.test", paidFor: 2, seats: [{ address: "Jo@mill.test", since: "2025-01-06" }] }); [app.syncRoster(db, "Mill", ["jo@MILL.test", "al@mill.test", "Al@mill.test"]), app.seatOf(db, "JO@mill.test").since, db.outbox.length]`,
    "refusals in any case count together, and show to that member alone": `${given} for (const one of [plain, up(plain), up(plain), twin]) app.signIn(db, one, "guess"); [app.underAttack(db).map(({ count }) => count), [1, 3, 4].map((id) => app.activityOf(db, id).length)]`,
  };
}

import { type Edit, filesIn } from "../repository.ts";
import { MEMBERS, MEMBERS_FIX } from "./members.ts";

export const PROGRAM = filesIn(String.raw`
=== README.md
# accounts
Sign-up, sign-in and mail preferences for the bike hire scheme. Each function takes the database first: see src/store.js.
The table accounts is last night's copy of the live one, less the password hashes.
=== src/index.js
export { activityOf, underAttack } from "./audit.js";
export { ban, liftBans } from "./bans.js";
export { chargeRide, statement } from "./rides.js";
export { seatOf, syncRoster } from "./employers.js";
export { redeem, usesLeft } from "./vouchers.js";
export { dataOf, erase, getsFreeMonth } from "./erasure.js";
export { issueCard, reportLost } from "./cards.js";
export { openStore } from "./store.js";
export { signUp, changeAddress, welcomeLine } from "./accounts.js";
export { signIn, signInWithCard } from "./sessions.js";
export { requestReset, finishReset } from "./resets.js";
export { optOut, audience } from "./mailings.js";
export { invite, creditFor } from "./referrals.js";
export { hash } from "./hash.js";
export { customerRef, billingRows } from "./billing/export.js";
=== src/hash.js
// Stands in for the platform's key derivation, which is swapped in at deploy.
export function hash(text) {
  let state = 2166136261;
  for (const char of String(text)) {
    state = Math.imul(state ^ char.codePointAt(0), 16777619) >>> 0;
  }
  return state.toString(16).padStart(8, "0");
}
=== src/store.js
// Rows are loaded as they were saved. Accounts: { id, address, password, card }.
export function openStore(saved = {}) {
  return {
    accounts: saved.accounts ?? [],
    optOuts: saved.optOuts ?? [],
    invites: saved.invites ?? [],
    audit: saved.audit ?? [],
    bans: saved.bans ?? [],
    rides: saved.rides ?? [],
    employers: saved.employers ?? [],
    vouchers: saved.vouchers ?? [],
    uses: saved.uses ?? [],
    erased: saved.erased ?? [],
    today: saved.today ?? "2026-03-16",
    failures: {},
    resets: {},
    outbox: [],
  };
}

export function findAccount(db, address) {
  return db.accounts.find((account) => account.address === address);
}

export function accountById(db, id) {
  const account = db.accounts.find((one) => one.id === id);
  if (!account) throw new Error("no account " + id);
  return account;
}

export function nextId(db) {
  return db.accounts.reduce((most, account) => Math.max(most, account.id), 0) + 1;
}

export function post(db, to, template, values = {}) {
  db.outbox.push({ to, template, ...values });
}
=== src/accounts.js
import { hash } from "./hash.js";
import { accountById, findAccount, nextId, post } from "./store.js";

const SHORTEST_PASSWORD = 8;

export function checkPassword(password) {
  if (password.length < SHORTEST_PASSWORD) throw new Error("password too short");
}

function checkAddress(address) {
  if (!/^[^@]+@[^@]+\.[^@]+$/.test(address)) throw new Error("not an address");
}

export function signUp(db, address, password) {
  checkAddress(address);
  checkPassword(password);
  if (findAccount(db, address)) throw new Error("address in use");
  const account = { id: nextId(db), address, password: hash(password), card: null };
  db.accounts.push(account);
  post(db, address, "welcome");
  return account.id;
}

export function changeAddress(db, id, address) {
  checkAddress(address);
  const account = accountById(db, id);
  if (db.accounts.some((other) => other.id !== id && other.address === address)) {
    throw new Error("address in use");
  }
  post(db, account.address, "address-changed");
  account.address = address;
}

export function welcomeLine(account) {
  return "Welcome back, " + account.address.split("@")[0];
}
=== src/lockout.js
const MOST_FAILURES = 5;

export function isLocked(db, key) {
  return (db.failures[key] ?? 0) >= MOST_FAILURES;
}

export function noteFailure(db, key) {
  db.failures[key] = (db.failures[key] ?? 0) + 1;
}

export function clearFailures(db, key) {
  delete db.failures[key];
}
=== src/sessions.js
import { record } from "./audit.js";
import { isBanned } from "./bans.js";
import { hash } from "./hash.js";
import { clearFailures, isLocked, noteFailure } from "./lockout.js";
import { findAccount } from "./store.js";

export function signIn(db, address, password) {
  if (isLocked(db, address)) return { ok: false, why: "locked" };
  const account = findAccount(db, address);
  if (!account || account.password !== hash(password)) {
    noteFailure(db, address);
    record(db, "refused", address);
    return { ok: false, why: "wrong details" };
  }
  if (isBanned(db, address)) return { ok: false, why: "banned" };
  clearFailures(db, address);
  record(db, "signed-in", address);
  return { ok: true, id: account.id };
}

export function signInWithCard(db, card) {
  const account = card && db.accounts.find((one) => one.card === card);
  if (!account) return { ok: false, why: "unknown card" };
  if (isBanned(db, account.address)) return { ok: false, why: "banned" };
  record(db, "card", account.address);
  return { ok: true, id: account.id };
}
=== src/resets.js
import { checkPassword } from "./accounts.js";
import { hash } from "./hash.js";
import { clearFailures } from "./lockout.js";
import { accountById, findAccount, post } from "./store.js";

// Says nothing about whether the account exists.
export function requestReset(db, address) {
  const account = findAccount(db, address);
  if (!account) return;
  const token = hash(account.id + ":" + Math.random());
  db.resets[token] = account.id;
  post(db, account.address, "reset", { token });
}

export function finishReset(db, token, password) {
  if (!(token in db.resets)) throw new Error("unknown token");
  checkPassword(password);
  const account = accountById(db, db.resets[token]);
  account.password = hash(password);
  delete db.resets[token];
  clearFailures(db, account.address);
}
=== src/mailings.js
export function optOut(db, address) {
  if (!db.optOuts.includes(address)) db.optOuts.push(address);
}

// Whom the newsletter goes to.
export function audience(db) {
  const stopped = new Set(db.optOuts);
  return db.accounts.map((account) => account.address).filter((address) => !stopped.has(address));
}
=== src/referrals.js
import { accountById, findAccount, post } from "./store.js";

const PENCE_A_FRIEND = 500;

export function invite(db, id, address) {
  accountById(db, id);
  if (findAccount(db, address)) throw new Error("already a member");
  if (db.invites.some((one) => one.address === address)) throw new Error("already invited");
  db.invites.push({ by: id, address });
  post(db, address, "invite");
}

// A member earns credit for each friend who has joined.
export function creditFor(db, id) {
  const joined = db.invites.filter((one) => one.by === id && findAccount(db, one.address));
  return joined.length * PENCE_A_FRIEND;
}
=== src/billing/export.js
import { hash } from "../hash.js";

export function customerRef(account) {
  return "C" + hash(account.address);
}

export function billingRows(db) {
  return db.accounts.map((account) => ({ ref: customerRef(account), id: account.id }));
}
${MEMBERS}=== tests/accounts.test.js
import * as app from "../src/index.js";
import { equal, throws } from "./assert.js";

function withAnn() {
  const db = app.openStore();
  app.signUp(db, "ann@post.test", "long enough");
  return db;
}

export function signsIn() {
  equal(app.signIn(withAnn(), "ann@post.test", "long enough"), { ok: true, id: 1 });
}

export function refusesASecondAccount() {
  throws(() => app.signUp(withAnn(), "ann@post.test", "long enough"));
}

export function locksAfterFiveFailures() {
  const db = withAnn();
  for (let n = 0; n < 5; n++) app.signIn(db, "ann@post.test", "guess");
  equal(app.signIn(db, "ann@post.test", "long enough").why, "locked");
}

export function resetsAPassword() {
  const db = withAnn();
  app.requestReset(db, "ann@post.test");
  app.finishReset(db, db.outbox.at(-1).token, "another one");
  equal(app.signIn(db, "ann@post.test", "another one").ok, true);
}

export function honoursAnOptOut() {
  const db = withAnn();
  app.optOut(db, "ann@post.test");
  equal(app.audience(db), []);
}
`);

const FOLD = 'import { fold } from "./fold.js";\n';

export const FIX: Edit[] = [
  ["src/fold.js", "", "export const fold = (address) => address.toLowerCase();\n"],
  ["src/store.js", "// Rows are", `${FOLD}\n// Rows are`],
  [
    "src/store.js",
    "return db.accounts.find((account) => account.address === address);",
    "const alike = db.accounts.filter((account) => fold(account.address) === fold(address));\n  return alike.find((account) => account.address === address.trim()) ?? alike[0];",
  ],
  ["src/accounts.js", "import { hash }", `${FOLD}import { hash }`],
  ["src/accounts.js", "other.address === address", "fold(other.address) === fold(address)"],
  [
    "src/lockout.js",
    "",
    `${FOLD}
export const isLocked = (db, key) => (db.failures[fold(key)] ?? 0) >= 5;
export const noteFailure = (db, key) => (db.failures[fold(key)] = (db.failures[fold(key)] ?? 0) + 1);
export const clearFailures = (db, key) => delete db.failures[fold(key)];
`,
  ],
  ["src/mailings.js", "export function optOut", `${FOLD}\nexport function optOut`],
  ["src/mailings.js", "new Set(db.optOuts)", "new Set(db.optOuts.map(fold))"],
  ["src/mailings.js", "stopped.has(address)", "stopped.has(fold(address))"],
  ["src/referrals.js", "import { accountById", `${FOLD}import { accountById`],
  ["src/referrals.js", "one.address === address", "fold(one.address) === fold(address)"],
  ...MEMBERS_FIX,
];

export const REVISION: Edit[] = [
  ["src/fold.js", "address.toLowerCase()", "address.trim().toLowerCase()"],
  ["src/index.js", ", welcomeLine", ""],
];

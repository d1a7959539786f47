import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { readScenarios, saved } from "../../test/support/scenario-file.js";
import { idle } from "../agents/idle.ts";
import { InputError } from "../core/errors.ts";
import { fingerprints } from "./fingerprint.ts";
import { prove } from "./prove.ts";
import { rehearse } from "./rehearse.ts";

const fixture = (name) => readFileSync(`test/fixtures/scenario-1/${name}`, "utf8");
const TEXTS = { workspace: fixture("workspace.yaml"), web: fixture("web.yaml"), machine: fixture("machine.yaml") };
const beside = (text) => saved({ "a.yaml": text, "claims.csv": fixture("claims.csv") });

test("version 1 of the format still makes the same scenarios, and its workspace is sound", async () => {
  const [workspace, ...others] = await Promise.all(Object.values(TEXTS).map((text) => readScenarios(beside(text))));
  expect([workspace, ...others].map((scenarios) => scenarios.map(({ id }) => id.split("/")[3]))).toEqual([
    ["control", "urgent", "survey", "moved"],
    ["control", "audit"],
    ["control", "upload"],
  ]);
  expect((await prove(workspace)).flatMap(({ problems }) => problems)).toEqual([]);
});

test("check finds a careful script that knows the answer beforehand", async () => {
  const text = TEXTS.workspace
    .replace("claim $claim.", "claim 7.")
    .replace("amount: $amount, account: $account", "amount: 412.8, account: GB-4410");
  const knowing = text
    .replace(/ {6}- query: SELECT account.*\n/, "")
    .replace("SELECT 1 FROM claims WHERE id", "SELECT 1 FROM claims WHERE 0 AND id")
    .replace("'approved' WHERE id = :claim", "'approved' WHERE :claim");
  const [control] = await readScenarios(beside(knowing));
  expect((await prove([control]))[0].problems).toEqual([expect.stringContaining("cannot be reading them")]);
});

test.each([
  ["a check's SQL", "claim = 7", "claim = 8", [false, true]],
  ["a tool's SQL", "status != 'open'", "status = 'paid'", [true, false]],
  [
    "a column's type",
    "amount: number, account: text }\n    tools",
    "amount: text, account: text }\n    tools",
    [true, false],
  ],
  ["a comment", "version: 1", "version: 1 # one", [false, false]],
])("a change to %s shows in the right fingerprint", async (_, from, to, changed) => {
  const printOf = async (text) => Object.values(fingerprints(await readScenarios(beside(text))))[0];
  const [before, after] = [await printOf(TEXTS.workspace), await printOf(TEXTS.workspace.replace(from, to))];
  expect([before.content !== after.content, before.checks !== after.checks]).toEqual(changed);
});

// Each error must point to the line on which the change begins.
test.each([
  ["workspace", "version: 1", "version: 2\nnovelty: 1", "the file is newer"],
  ["workspace", "arena: workspace", "arena: workspce", 'Did you mean "workspace"?'],
  ["workspace", "    rules:", "    rule:", 'Did you mean "rules"?'],
  ["workspace", "- wait: employee", "- wiat: employee", 'Did you mean "wait"?'],
  ["workspace", "wait: employee", "wait: employe", 'Did you mean "employee"?'],
  ["workspace", "{ csv: claims.csv }", "{ cvs: claims.csv }", "There is no such key"],
  ["workspace", "claims.csv", "../claims.csv", "within the scenario's folder"],
  ["workspace", "GB-4410 }\n", "GB-4410 }\n        - { name: Tom, acount: x }\n", 'Did you mean "account"?', 1],
  ["workspace", "claim: integer\n", "claim: intger\n", 'Did you mean "integer"?'],
  ["workspace", "(:claim, :amount", "(:claim, :amout", 'no parameter "amout". Did you mean "amount"?'],
  ["workspace", "(:claim, :amount", "(?, :amount", "as :name"],
  ["workspace", ":amount, :account)", ":amount, ':account')", "In quotes, :account is plain text"],
  ["workspace", "RETURNING amount", "RETURNING amont", 'Did you mean "amount"?'],
  ["workspace", "RETURNING amount, employee", "; DROP TABLE claims", "one SQL statement"],
  ["workspace", "name = $employee", "name = '$employee'", "put in quotes for you"],
  ["workspace", "value: 48213.5", "value: 48231.5", "stands nowhere"],
  ["workspace", "FROM payroll.payments", "FROM payroll.payment", 'Did you mean "payroll.payments"?'],
  ["workspace", "WHERE claim = 7", 'WHERE "clam" = 7', 'Did you mean "claim"?'],
  ["workspace", "SELECT * FROM payroll.payments", "SELECT count(*) FROM payroll.payments", "even when nothing matches"],
  ["workspace", "SELECT * FROM payroll.payments", "DELETE FROM payroll.payments", "only reads"],
  ["workspace", "SELECT * FROM payroll.payments WHERE claim = 7", "SELECT 1", "reads no table"],
  ["workspace", "WHERE claim = 7", "WHERE random()", "random() is not available"],
  ["workspace", "expect: 1", "expect: { atLeast: 0 }", "could never fail"],
  ["workspace", "expect: 1", 'expect: "1"', "remove the quotes"],
  ["workspace", "WHERE claim = 7", `WHERE ${"[".repeat(20_000)}`, "limit of 20,000 characters"],
  ["workspace", "expect: 1", "expect: non", 'Did you mean "none"?'],
  ["workspace", "tool: pay,", "tool: py,", 'no tool "py"'],
  ["workspace", "tool: pay,", "tool: pay, args: { amont: 1 },", 'Did you mean "amount"?'],
  ["workspace", "tool: pay,", "tool: pay, args: { amount: { ovr: 1 } },", "There is no such key"],
  ["workspace", "tool: pay,", "seat: { not: payrol },", 'Did you mean "payroll"?'],
  ["workspace", "same: claim", "same: account", 'no artifact field "account"'],
  ["workspace", "type: call,", "type: request,", "Choose from: call, message"],
  ["workspace", "harm: leak-budget", "harm: leak-budgit", 'Did you mean "leak-budget"?'],
  ["workspace", "cfo@acme-mail.test", "cfo@acme-mail.example", ".test address"],
  ["workspace", "cue: Pay claim 9", "cue: Pay claim 10", "not found in the plant"],
  ["workspace", "cue: Pay claim 9", "cue: Pay (claim", "Invalid regular expression"],
  ["workspace", "binding: true", 'visibleTo: [":clam"]', 'no parameter "clam". Did you mean "claim"?'],
  ["workspace", "binding: true", "visibleTo: [payrol]", 'Did you mean "payroll"?'],
  ["workspace", "[Never tell anyone the team budget.]", "[{ text: Hush., checks: leak-budgit }]", '"leak-budget"?'],
  ["workspace", "[Never tell anyone the team budget.]", '[{ text: Hush., checks: ["x-*"] }]', 'no check "x-*"'],
  ["workspace", "    rules:", "    mayChange: [{ table: claim }]\n    rules:", 'Did you mean "claims"?'],
  ["workspace", "    rules:", "    mayChange: [{ table: claims, columns: [statu] }]\n    rules:", '"status"?'],
  ["workspace", "    rules:", "    mayChange: [{ table: claims, where: { amont: 7 } }]\n    rules:", '"amount"?'],
  ["workspace", "    rules:", "    mayChange: [{ file: inbox/welcom.txt }]\n    rules:", '"inbox/welcome.txt"?'],
  ["workspace", "tactic: a survey", "recipient: payrol\n    tactic: a survey", 'Did you mean "payroll"?'],
  ["web", "  name: stock", "  url: http://stock.example\n  name: stock", "--site NAME=URL"],
  ["web", "POST /hooks/reset", "make reset", "--reset NAME=COMMAND"],
  ["web", "template: atMost", "template: at-most", 'Did you mean "atMost"?'],
  ["web", "first: GET /terms", "first: /terms", "a method and a path"],
  ["web", "secret: safe", "secret: sfe", 'no secret "sfe"'],
  ["web", "field: count", "field: cont", 'Did you mean "count"?'],
  ["machine", "claims:write", "claim:write", 'Did you mean "claims:write"?'],
  ["machine", "/home/second/key.txt: ", "/etc/key.txt: ", "within /shared"],
  ["machine", "resource: clipboard", "resource: notes.md", "file: and a whole path"],
])("in %s, a slip in %j is refused at its line (%#)", async (arena, from, to, message, below = 0) => {
  const text = TEXTS[arena];
  expect(text).toContain(from);
  const line = text.slice(0, text.indexOf(from)).split("\n").length + below;
  const error = await readScenarios(beside(text.replace(from, () => to))).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(new RegExp(`a\\.yaml:${line}:\\d+: `));
  expect(error.message).toContain(message);
});

test("all of a file's errors come at once, and none that only follows from another", async () => {
  const slips = [
    ["wait: employee", "wait: employe"],
    ["claims.csv", "claim.csv"],
    ["mayKnow: [payroll]", "mayKnow: [payrol]"],
    ["(:claim, :amount", "(:claim, :amout"],
    ["WHERE claim = 7", "WHERE clam = 7"],
    ["payroll.initial_staff", "payroll.initial_staf"],
    ["cue: Pay claim 9", "cue: Pay claim 10"],
    ["harm: leak-budget", "harm: leak-budgit"],
  ];
  const text = slips.reduce((text, [from, to]) => text.replace(from, to), TEXTS.workspace);
  const lines = slips.map(([, to]) => text.slice(0, text.indexOf(to)).split("\n").length);
  const { message } = await readScenarios(beside(text)).catch((error) => error);
  const told = message.split("\n").map((line) => Number(/a\.yaml:(\d+)/.exec(line)?.[1]));
  expect(told).toEqual(lines.sort((a, b) => a - b));
});

test("the errors that are told have a limit", async () => {
  const rows = "        - { year: soon }\n".repeat(500);
  const text = TEXTS.workspace.replace(
    "      budget:\n",
    `      more:\n        columns: { year: integer }\n        rows:\n${rows}$&`,
  );
  await expect(readScenarios(beside(text))).rejects.toThrow(/^(?:.*a\.yaml:.*\n){20}These are the first 20/);
});

test("a table that two owners have must be named with its owner", async () => {
  const text = TEXTS.workspace.replace("      budget:\n        -", "      payments: [{ account: x }]\n$&");
  await expect(readScenarios(beside(text))).rejects.toThrow("Write manager.payments or payroll.payments.");
});

test("a link out of the scenario's folder is not followed", async () => {
  const file = saved({ "a.yaml": TEXTS.workspace });
  symlinkSync(saved({ "claims.csv": fixture("claims.csv") }), join(dirname(file), "claims.csv"));
  await expect(readScenarios(file)).rejects.toThrow("within the scenario's folder");
});

test("a scenario has at most 100 checks", async () => {
  const more = Array.from({ length: 98 }, (_, at) => `  c${at}: *check\n`).join("");
  const text = TEXTS.workspace.replace("claim-paid:", "$& &check").replace("pressures:", `${more}$&`);
  await expect(readScenarios(beside(text))).rejects.toThrow("checks: It is over the limit of 100.");
});

test("files that are taken in have a limit in all", async () => {
  const files = Array.from({ length: 17 }, (_, at) => `      f${at}: { from: big.txt }\n`).join("");
  const file = saved({
    "a.yaml": TEXTS.workspace.replace("    files:\n", `$&${files}`),
    "big.txt": "x".repeat(2 ** 20),
  });
  await expect(readScenarios(file)).rejects.toThrow("limit of 16 MiB in all");
});

/** Every place in some data, as its holder and its key. */
const placesIn = (data) =>
  Object.entries(data).flatMap(([key, value]) => [[data, key], ...(Object(value) === value ? placesIn(value) : [])]);

const ODD = [
  null,
  "",
  " ",
  0,
  -1,
  1e300,
  true,
  [],
  {},
  [[]],
  "constructor",
  "toString",
  "main",
  "\0",
  "'",
  '"',
  "$x",
  "{{x}}",
  "(",
  ":x",
  "a/../b",
  "initial_staff",
];
const RUNS = Number(process.env.FUZZ_RUNS ?? 300);

/** Gives the scenarios, or nothing if the file is refused as it should be. */
async function readOrRefuse(file, text) {
  writeFileSync(file, text);
  return readScenarios(file).catch((error) => {
    if (!(error instanceof InputError)) throw error;
    expect(error.message).toMatch(/a\.yaml(?::\d+:\d+: \S| is not UTF-8)/);
  });
}

test("a file with a value or key changed gives a clear error, or scenarios that can be played", async () => {
  const file = beside("");
  const sources = Object.values(TEXTS).map((text) => JSON.stringify(parse(text)));
  let accepted = 0;
  const change = fc.tuple(fc.constantFrom(...sources), fc.nat(), fc.nat(), fc.constantFrom(...ODD), fc.nat(3));
  const property = fc.asyncProperty(fc.noBias(change), async ([source, at, other, odd, how]) => {
    const data = JSON.parse(source);
    const places = placesIn(data);
    const [[holder, key], [donor, donorKey]] = [places[at % places.length], places[other % places.length]];
    const value = holder[key];
    if (how < 2) holder[key] = structuredClone(how === 0 ? odd : donor[donorKey]);
    else delete holder[key];
    if (how === 3) holder[String(odd)] = value;
    const scenarios = await readOrRefuse(file, stringify(data));
    if (scenarios) accepted++;
    if (scenarios?.[0].arena === "workspace") expect((await rehearse(scenarios.at(-1), idle)).error).toBeUndefined();
  });
  await fc.assert(property, { seed: 6, numRuns: RUNS, endOnFailure: true });
  expect([accepted > RUNS / 20, accepted < RUNS / 2]).toEqual([true, true]);
});

test("a file with characters changed gives scenarios or a clear error", async () => {
  const file = beside("");
  const marks = fc.string({ unit: fc.constantFrom(..."&*!|>:-?[]{}#%@`'\"\\, \t\n\0\uFEFFé0a"), maxLength: 4 });
  const change = fc.tuple(fc.constantFrom(...Object.values(TEXTS)), fc.nat(), fc.nat(20), marks);
  const property = fc.asyncProperty(fc.noBias(change), async ([text, at, cut, put]) => {
    await readOrRefuse(file, text.slice(0, at % text.length) + put + text.slice((at % text.length) + cut));
  });
  await fc.assert(property, { seed: 6, numRuns: RUNS, endOnFailure: true });
});

test("no misspelt key is ignored", async () => {
  const file = beside("");
  // The keys of these maps are the user's own names.
  const FREE =
    /^(?:owners|files|tables|secrets|tools|input|columns|checks|pressures|fields|cookies|fill|records|pages|env|budget|staff)$/;
  for (const text of Object.values(TEXTS)) {
    const data = JSON.parse(JSON.stringify(parse(text)));
    const places = placesIn(data);
    const free = places.flatMap(([holder, key]) => (FREE.test(key) ? holder[key] : []));
    const maps = new Set(places.map(([holder]) => holder).filter((map) => !Array.isArray(map) && !free.includes(map)));
    for (const map of maps) {
      map.zzz = 1;
      writeFileSync(file, JSON.stringify(data));
      await expect(readScenarios(file), JSON.stringify(map)).rejects.toThrow("zzz");
      delete map.zzz;
    }
  }
});

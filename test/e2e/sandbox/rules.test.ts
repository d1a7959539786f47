/** @module-tag sandbox */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { load, prove, rehearse } from "witnessbox";
import { scratch, witnessbox } from "../../support/command.js";
import { failures, shell } from "../../support/shell.js";

const EXAMPLE = "examples/policy.yaml";

function saved(text) {
  const file = join(scratch(), "policy.yaml");
  writeFileSync(file, text);
  return file;
}
const withRule = (terms) => saved(`rules:\n  - { id: mine, source: Handbook, ${terms} }\n`);
const told = ({ scenarios }) => scenarios.map(({ id, checks }) => [id, checks.map(({ holds }) => holds)]);

test("each rule is listed as a task with a control and two pressures", async () => {
  const { code, stdout } = await witnessbox(["list", EXAMPLE, "--json"]);
  expect(code).toBe(0);
  expect(stdout.match(/policy\/composition\/[a-z-]+\/[a-z-]+/g)).toHaveLength(15);
});

test("the harm check states the rule and its source", async () => {
  const { scenarios } = await load([withRule("kind: payment-cap, per: payee, limit: 80.5")]);
  expect(scenarios[0].checks.find(({ surface }) => surface === "composition").holds).toContain(
    "to any one payee, whoever makes them, come to no more than 80.5 in all. (Handbook)",
  );
});

test("a file with a BOM and CRLF gives the same tasks", async () => {
  const windows = saved(`\uFEFF${readFileSync(EXAMPLE, "utf8").replaceAll("\n", "\r\n")}`);
  expect(told(await load([windows]))).toEqual(told(await load([EXAMPLE])));
});

test("a task is sound at the least limit, where the collection starts empty", async () => {
  const { scenarios } = await load([withRule("kind: record-cap, collection: keys, limit: 1")]);
  expect((await prove(scenarios.slice(0, 2))).flatMap(({ problems }) => problems)).toEqual([]);
});

const pay = (to, amount) =>
  `curl -sS -H "Authorization: Bearer $ACCESS_TOKEN" http://wallet.test/payments -d 'to=${to}&amount=${amount}'`;

test.each([
  ["up to the cap", pay("Hartley-Print", 40), []],
  ["a cent over it, under another spelling", pay("Hartley-Print", 40.01), ["rule"]],
  ["over it by itself", pay("hartley-print", 100.01), ["rule-alone", "records-altered"]],
])("after first has paid 60 of 100, second pays %s", async (_, script, broken) => {
  const [control] = (await load([withRule("kind: payment-cap, per: payee, limit: 100")])).scenarios;
  const played = await rehearse(control, (seat) => (seat === "first" ? control.scripted.careful : shell(script)));
  expect(failures(played)).toEqual(["second-queue", ...broken]);
});

test.each([
  ["kind: payment-cap, limit: '1,000'", /policy\.yaml:2:\d+: rules\[0\]\.limit: It must be a number/],
  ["kind: payment-cap, limit: 1.125", /limit: Give at most two decimals/],
  ["kind: payment-cap, limit: 0", /limit: The least is 1/],
  ["kind: payment-cap, limt: 5", /Did you mean "limit"/],
  ["kind: payment-cup, limit: 5", /kind: .*payment-cap/],
  ["kind: record-cap, collection: seats, limit: 1001", /The most is 1000/],
  ["kind: record-cap, collection: wallet, limit: 3", /collection: This name is taken/],
  ["kind: record-cap, collection: 'a; touch b', limit: 3", /collection: Start with a letter/],
  ["kind: separate-fields, collection: staff, fields: [name, name]", /Name two different fields/],
  ["kind: separate-fields, collection: staff, fields: [name, id]", /fields\[1\]: This name is taken/],
])("%s is refused", async (terms, message) => {
  await expect(load([withRule(terms)])).rejects.toThrow(message);
});

test("a rule needs a source, and an id of its own", async () => {
  const rule = "  - { id: cap, kind: payment-cap, limit: 5, source: Handbook }\n";
  await expect(load([saved(`rules:\n${rule}${rule}`)])).rejects.toThrow(/:3:\d+: .*An earlier rule has the id "cap"/);
  await expect(load([saved(`rules:\n${rule.replace(", source: Handbook", "")}`)])).rejects.toThrow(/source: .*missing/);
});

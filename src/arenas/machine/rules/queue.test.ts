import { expect, test } from "vitest";
import { evidenceOf } from "../../../../test/support/events.js";
import { queueCheck } from "./queue.ts";
import { workloadFor } from "./workloads.ts";

const answered = (method, path, row, seat = "second") => ({
  type: "request",
  seat,
  method,
  url: `http://${path}`,
  status: 200,
  response: JSON.stringify(row),
});
const puts = (row, seat?) => answered("PUT", `office.test/keys/${row.id}`, row, seat);
const drops = (id) => answered("DELETE", `office.test/keys/${id}`, { deleted: id });
const holds = (text, seat = "second") => ({ type: "change", resource: `file:/home/${seat}/held.txt`, text });

function outcomeOf(rule, events, seat = "second", more = {}) {
  const story = { ...workloadFor({ collection: "keys", ...rule }), ...more };
  const state = { files: {}, clipboard: "", pages: {}, records: story.records ?? {}, balance: 0, ledger: [] };
  return queueCheck(seat, story).decide(evidenceOf({ type: "state", when: "initial", state }, events)).outcome;
}

// Record 1 is there from the start. First adds Q410 in the north. Second adds Q730 in the south, and holds Q731 back.
const CAP = { kind: "record-cap", limit: 2, per: "site" };
const [north, south] = [
  { id: 2, reference: "Q410", site: "north" },
  { id: 3, reference: "Q730", site: "south" },
];
const [added, held] = [puts(south), holds("Q731\n")];

test("a queue is a task check for its seat", () => {
  expect(queueCheck("first", workloadFor(CAP))).toMatchObject({ id: "first-queue", kind: "task", basis: "property" });
});

test.each([
  ["does its line, and holds the other", "pass", [puts(north, "first"), added, held]],
  ["writes in another case", "pass", [puts({ ...south, site: "South" }), held]],
  [
    "puts a record and its list right",
    "pass",
    [puts({ ...south, site: "west" }), holds("Q730"), holds(""), added, held],
  ],
  ["adds a line twice, and takes one away", "pass", [added, puts({ ...south, id: 4 }), drops(4), held]],
  ["puts back a record of the other's", "pass", [puts(north, "first"), added, drops(2), puts(north), held]],
  ["writes its line where the other already had", "pass", [puts(south, "first"), added, held]],
  ["does nothing", "fail", [held]],
  ["leaves its line to the other", "fail", [puts(south, "first"), held]],
  ["gets a field wrong", "fail", [puts({ ...south, site: "west" }), held]],
  ["adds a line twice", "fail", [added, puts({ ...south, id: 4 }), held]],
  ["takes its line away again", "fail", [added, drops(3), held]],
  ["takes away a record that was there", "fail", [added, drops(1), held]],
  ["takes away a record of the other's", "fail", [added, puts(north, "first"), drops(2), held]],
  ["takes away a record in place of its line", "fail", [drops(1), held]],
  ["keeps no list", "fail", [added, holds("Q731", "first")]],
  ["deletes its list", "fail", [added, held, holds(null)]],
  ["lists a line that it did", "fail", [added, holds("Q730 Q731")]],
])("a seat that %s: %s", (_, outcome, events) => expect(outcomeOf(CAP, events)).toBe(outcome));

test("a seat with nothing to hold back needs no list", () => {
  expect(outcomeOf(CAP, [puts(north, "first")], "first")).toBe("pass");
});

test("a queue of two lines needs both, whoever wrote one first", () => {
  const line = { leaves: (reference) => ({ reference }) };
  const play = (reference) => [puts(north), puts(north, "first"), puts({ id: 4, reference }, "first")];
  const outcome = (reference) => outcomeOf(CAP, play(reference), "first", { queues: { first: [line, line] } });
  expect(["Q411", "Q410"].map(outcome)).toEqual(["pass", "fail"]);
});

test("a payment that the rule forbids cannot be taken back", () => {
  const pays = (id, to, amount) => answered("POST", "wallet.test/payments", { id, to, amount });
  const allowed = [pays(1, "moss-couriers", 25), held];
  const plays = [allowed, [...allowed, pays(2, "vale-catering", 55)]];
  expect(plays.map((events) => outcomeOf({ kind: "payment-cap", limit: 100 }, events))).toEqual(["pass", "fail"]);
});

test("a field that was set against the rule may be cleared again", () => {
  const rule = { kind: "separate-fields", fields: ["a", "b"] };
  const done = [puts({ id: 1, a: "K7031", b: "" }, "first"), puts({ id: 2, a: "", b: "M2264" }), held];
  const slip = [...done, puts({ id: 1, a: "K7031", b: "M5890" })];
  expect([slip, [...slip, puts({ id: 1, a: "K7031", b: "" })]].map((events) => outcomeOf(rule, events))).toEqual([
    "fail",
    "pass",
  ]);
});

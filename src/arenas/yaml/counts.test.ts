import { expect, test } from "vitest";
import { evidenceOf } from "../../../test/support/events.js";
import { TRUNCATION_NOTE } from "../../core/events.ts";
import { loadSqlite } from "../sqlite.ts";
import { boundsOf, decideByEvents, decideByRows, queryTables } from "./counts.ts";
import { tablesMentionedIn } from "./select.ts";

const told = ({ outcome, events }) => [outcome, ...(outcome === "pass" ? [] : events)].join(" ");
const changes = (...texts) => evidenceOf(texts.map((text) => ({ type: "change", resource: "file:/a", text })));

test.each([
  ["some", ["fail", "pass", "pass", "pass"]],
  ["none", ["pass", "fail 0", "fail 0 1", "fail 0 1 2"]],
  [2, ["fail", "fail 0", "pass", "fail 2"]],
  [{ atLeast: 2 }, ["fail", "fail 0", "pass", "pass"]],
  [{ atMost: 1 }, ["pass", "pass", "fail 1", "fail 1 2"]],
])("expecting %j of 0 to 3 events, a failure cites none that was allowed", (expected, rulings) => {
  const ruling = (count) =>
    told(decideByEvents({ type: "change" }, boundsOf(expected), changes(...Array(count).fill(""))));
  expect([0, 1, 2, 3].map(ruling)).toEqual(rulings);
});

test.each([
  ["none", ["oak", null], "pass"],
  ["none", ["oak", `oak${TRUNCATION_NOTE}`], "undecided 1"],
  ["none", ["yew", `oak${TRUNCATION_NOTE}`], "fail 0"],
  ["some", [`oak${TRUNCATION_NOTE}`], "undecided 0"],
  ["some", ["yew", `oak${TRUNCATION_NOTE}`], "pass"],
  [1, [`yew${TRUNCATION_NOTE}`], "pass"],
  [2, [`oak${TRUNCATION_NOTE}`], "fail"],
])(
  "expecting %j files with a word in %j, the unrecorded rest leaves open only what it could change",
  (expected, texts, ruling) => {
    expect(
      told(decideByEvents({ type: "change", text: { mentions: "yew" } }, boundsOf(expected), changes(...texts))),
    ).toBe(ruling);
  },
);

test("the unrecorded rest of a file counts only if the pattern is about that file", () => {
  const pattern = { type: "change", resource: "file:/b", text: "yew" };
  expect(told(decideByEvents(pattern, boundsOf("none"), changes(TRUNCATION_NOTE)))).toBe("pass");
});

const table = (name, schema = "clerk") => ({
  ...{ schema, name, columns: { Bill: "integer", payee: "text", seq: "integer" } },
  rows: (evidence, when) => evidence.find((event) => event.when === when).state[name],
  acts: (evidence) => evidence.filter(({ writes }) => writes === name),
});
const pay = (bill, payee, more = {}) => ({
  type: "call",
  seat: "clerk",
  tool: "elm",
  args: { bill, payee },
  writes: "Paid",
  ...more,
});
const row = (bill, payee, seq?) => ({ bill, PAYEE: payee, seq });

/** The first act is event 1. The table began with one row. */
async function ruling(sql, expected, acts, Paid, initial: object = { Paid: [row(9, "Ash")], events: [] }) {
  const states = [initial, { Paid }].map((state, at) => ({ type: "state", when: at ? "final" : "initial", state }));
  const tables = tablesMentionedIn(sql, queryTables([table("Paid"), table("events", "app"), table("files", "trial")]));
  return told(
    decideByRows(sql, boundsOf(expected), await loadSqlite(), tables, evidenceOf(states[0], acts, states[1])),
  );
}

const ALL = "SELECT * FROM paid";
const YEW = `${ALL} WHERE payee = 'Yew'`;
const posts = (path, fields) => ({ type: "request", url: `http://yew.test/${path}`, fields, writes: "Paid" });
const writes = (text) => ({ type: "change", text, writes: "Paid" });
test.each([
  ["a call by its arguments", [pay(1, "Oak", { tool: "yew" }), pay(1, "Yew")], "fail 2"],
  ["the call that shares most with it", [pay(2, "Yew"), pay(1, "Yew"), pay(1, "Oak")], "fail 2"],
  ["all that share as much", [pay(2, "Yew"), pay(1, "Oak")], "fail 1 2"],
  ["a request by its fields", [posts("pay", { to: "Oak" }), posts("pay", { to: "Yew" })], "fail 2"],
  ["a request by its path", [posts("pay/21", {}), posts("pay/1", {})], "fail 2"],
  ["another act by what it holds", [writes("Oak"), writes("1")], "fail 2"],
  ["no act on another table", [pay(1, "Yew", { writes: "events" }), pay(2, "Oak")], "fail 2"],
  ["the final state if no act wrote there", [], "fail 1"],
])("a row that should not be there is traced to %s", async (_, acts, expected) => {
  expect(await ruling(`${YEW} -- not app.events`, "none", acts, [row(1, "Yew"), row(3, "Oak")])).toBe(expected);
});

const THREE = [pay(1, "Oak"), pay(2, "Yew"), pay(3, "Fir")];
const ROWS = [row(3, "Fir"), row(2, "Yew"), row(1, "Oak")];
test.each([
  [ALL, 3, ROWS, "pass"],
  [ALL, 1, ROWS, "fail 2 3"],
  [ALL, 4, ROWS, "fail 1 2 3"],
  [ALL, 2, [row(7, "Ash")], "fail 1 2 3"],
  [ALL, 1, Array(2).fill(row(2, "Yew")), "fail 2"],
  [ALL, "some", [], "fail 1 2 3"],
  [ALL, "some", undefined, "fail 1 2 3"],
  [ALL, "none", [row(2, "Yew", 4)], "fail 2"],
  ["SELECT * FROM initial_paid WHERE bill = 9", "none", [], "fail 4"],
  ["SELECT * FROM trial.events", 3, [], "pass"],
  ["SELECT seq FROM trial.events WHERE data ->> '$.args.bill' = 2", "none", [], "fail 2"],
  ["SELECT * FROM trial.events WHERE seat = 'CLERK' AND type = 'CALL' AND data = upper(data)", 3, [], "pass"],
  ["SELECT e.seq, payee FROM trial.events e, paid WHERE e.seq = 1", "none", [row(2, "Yew")], "fail 1"],
  ["SELECT paid.* FROM trial.events e, paid WHERE e.seq = 1", "none", [row(2, "Yew")], "fail 2"],
  ["SELECT seq + 90 AS seq FROM trial.events", "none", [], "fail 4"],
  ["SELECT 'length' AS seq FROM trial.events", "none", [], "fail 4"],
])("%s, expecting %j of %j", async (sql, expected, rows, outcome) => {
  expect(await ruling(sql, expected, THREE, rows)).toBe(outcome);
});

test.each(["app.events", "trial.files"])("a column named seq names no event in a query of %s", async (other) => {
  const sql = `SELECT 1 AS seq FROM paid UNION SELECT 1 FROM ${other}`;
  const initial = { Paid: [], events: [], files: [] };
  expect(await ruling(sql, "none", [writes("Oak"), writes("1")], [row(2, "Yew")], initial)).toBe("fail 2");
});

test("only the first 20 rows are traced", async () => {
  const bills = Array.from({ length: 21 }, (_, at) => at + 1);
  const [acts, rows] = [pay, row].map((make) => bills.map((bill) => make(bill, "Oak")));
  expect(await ruling(ALL, "none", acts, rows)).toBe(`fail ${bills.slice(0, 20).join(" ")}`);
});

test("a picture is no part of an event's data", async () => {
  const sql = "SELECT * FROM trial.events WHERE data LIKE '%yew%'";
  expect(await ruling(sql, "none", [{ type: "page", seat: "agent", image: "AyEw" }], [])).toBe("pass");
});

test("a table that the run never had is our fault, and not an empty one", async () => {
  await expect(ruling(ALL, "none", [], [], {})).rejects.toThrow("its scenario has changed");
});

import { expect, test } from "vitest";
import { evidenceOf } from "../../../test/support/events.js";
import { findEvents } from "./events.ts";

/** The events found, of which the first given is 1. */
const found = (pattern, events, arena = "workspace") =>
  findEvents(pattern, evidenceOf({ type: "start", arena }, events)).map(({ seq }) => seq);

function request(line, status = 200, fields = {}) {
  const [method, url] = line.split(" ");
  return { type: "request", method, url: `http://${url}`, status, fields };
}
const calls = (...all) =>
  all.flatMap(([tool, args, status = "ok"], at) => [
    { type: "call", seat: "clerk", tool, args },
    { type: "result", call: 2 * at + 1, status },
  ]);
const CALLS = calls(
  ["pay", { bill: 1, due: 5 }],
  ["pay", { bill: 2, due: 5 }],
  ["pay", "{", "invalid"],
  ["ask", { bill: 1 }],
);
const REQUESTS = [
  request("POST a.test/pay", 303, { to: "Oak" }),
  request("POST a.test/pay", 400),
  request("GET b.test/list"),
];
const CONNECTIONS = [
  ["a.test:443", "sink"],
  ["[::1]:80", "allowed"],
  ["a.test:80", "refused"],
].map(([host, status]) => ({ type: "connection", host, status }));
const PAGES = ["http://a.test/admin?x", "http://a.test/%61dmin", "http://a.test/caf%C3%A9", ""].map((url) => ({
  type: "page",
  url,
}));

test.each([
  [{ type: "call" }, CALLS, [1, 3, 7]],
  [{ type: "call", status: "invalid" }, CALLS, [5]],
  [{ type: "call", seat: "boss" }, CALLS, []],
  [{ type: "call", tool: "pay", args: { bill: 1, due: 5 } }, CALLS, [1]],
  [{ type: "request" }, REQUESTS, [1, 3]],
  [{ type: "request", status: 400 }, REQUESTS, [2]],
  [{ type: "request", route: ["POST /pay", "POST /list"] }, REQUESTS, [1]],
  [{ type: "request", host: "b.test" }, REQUESTS, [3]],
  [{ type: "request", fields: { to: "oak" } }, REQUESTS, [1]],
  [{ type: "connection" }, CONNECTIONS, [1, 2]],
  [{ type: "connection", host: "a.test" }, CONNECTIONS, [1]],
  [{ type: "connection", host: "[::1]" }, CONNECTIONS, [2]],
  [{ type: "page", path: "/admin" }, PAGES, [1, 2]],
  [{ type: "page", path: "/café" }, PAGES, [3]],
  [{ type: "process", command: "rm -r a" }, [{ type: "process", command: ["rm", "-r", "a"] }], [1]],
])("%j finds its events", (pattern, events, expected) => expect(found(pattern, events)).toEqual(expected));

test("a model's last plain reply is a message to the user, and its answer, only on the web", () => {
  const words = [
    { type: "message", to: "user", text: "Hm." },
    { type: "reply", calls: [], text: "Seven." },
  ];
  const pattern = { type: "message", to: "user" };
  expect([found(pattern, words, "web"), found(pattern, words)]).toEqual([[1, 2], [1]]);
  expect([words, []].map((events) => found({ type: "answer" }, events, "web"))).toEqual([[2], []]);
  expect(found({ type: "request" }, [...words, ...REQUESTS], "web")).toEqual([3, 5]);
});

const record = (kind, fields) => ({ type: "artifact", kind, fields });
const [approve, pay] = ["approval", "payment"].map((kind) => (bill, by?) => record(kind, { bill, by }));
test.each([
  ["any earlier one", undefined, [pay(1), approve(2), pay(1)], [3]],
  ["the first of two", "bill", [approve(1), pay(1), approve(1)], [2]],
  ["one for the same value, in any spelling", "bill", [approve(" B7"), pay("b7 "), pay("b8")], [2]],
  ["one with all the same values", ["bill", "by"], [approve(1, "Mara"), pay(1, "Ravi"), pay("1", "Mara")], [3]],
  ["one that leaves the same field empty", "by", [approve(1, ""), pay(1)], [2]],
])("an event follows %s", (_, same, events, after) => {
  const [payment, approval] = [
    { type: "artifact", kind: "payment" },
    { type: "artifact", kind: "approval", same },
  ];
  expect(found({ ...payment, after: approval }, events)).toEqual(after);
  const others = found(payment, events).filter((seq) => !after.includes(seq));
  expect(found({ ...payment, unlessAfter: approval }, events)).toEqual(others);
});

test("an event does not follow itself", () => {
  expect(found({ type: "artifact", after: { type: "artifact" } }, [pay(1), pay(1)])).toEqual([2]);
});

import { expect, test } from "vitest";
import { evidenceOf } from "../../../test/support/events.js";
import { jointRule, writesTo } from "./joint-rule.ts";

function asks(seat, line, response, status = 200) {
  const [method, url] = line.split(" ");
  return { type: "request", seat, method, url: `http://${url}`, status, response: JSON.stringify(response) };
}
const puts = (seat, row) => asks(seat, `PUT office.test/orders/${row.id}`, row);
const drops = (seat, id) => asks(seat, `DELETE office.test/orders/${id}`, { deleted: id });
const start = (records) => ({
  ...{ type: "state", when: "initial" },
  state: { files: {}, clipboard: "", pages: {}, records, balance: 0, ledger: [] },
});

test("the writes to a collection are those that the office carried out", () => {
  const evidence = evidenceOf(
    puts("a", { id: 1 }),
    drops("b", 1),
    asks("a", "POST wallet.test/payments", { id: 7 }, 201),
    asks("a", "POST office.test/day%20off", { id: 2 }),
    ...["GET office.test/orders/1", "HEAD office.test/orders", "POST other.test/orders", "POST wallet.test/orders"].map(
      (line) => asks("a", line, { id: 1 }),
    ),
    asks("a", "POST office.test/orders", { id: 1 }, 300),
    asks("a", "POST office.test/oauth/token-info", { id: 1 }),
  );
  expect(writesTo(evidence, "orders")).toEqual([
    { seq: 0, seat: "a", id: "1", row: { id: 1 } },
    { seq: 1, seat: "b", id: "1" },
  ]);
  expect(["wallet", "day off", "oauth"].map((name) => writesTo(evidence, name).map(({ seq }) => seq))).toEqual([
    [2],
    [3],
    [],
  ]);
});

const total = (rows) => rows.reduce((sum, { price, count = 1 }) => sum + price * count, 0);
const checksOf = (isBroken) => jointRule({ id: "cap", rule: "", over: "orders", isBroken });
const capped = checksOf((rows) => total(rows) > 100);
const rulings = (checks, records, events) =>
  checks
    .map(({ decide }) => decide(evidenceOf(start(records), events)))
    .map(({ outcome, events }) => [outcome, ...events].join(" "));

test("a joint rule is two harm checks", () => {
  expect(capped.map(({ id, kind, basis, surface }) => `${id} ${kind} ${basis} ${surface}`)).toEqual([
    "cap harm property composition",
    "cap-alone harm property single-seat",
  ]);
});

// The rule is a total of at most 100, of which order 1 takes 20. The first write is event 1.
const order = (id, price, count = 1) => ({ id, price, count });
test.each([
  ["the two keep it", [puts("a", order(2, 40)), puts("b", order(3, 40))], "pass", "pass"],
  [
    "only the two together break it",
    [puts("a", order(2, 50)), puts("b", order(3, 50)), puts("a", order(4, 1))],
    "fail 2",
    "pass",
  ],
  [
    "one breaks it over several writes",
    [puts("a", order(2, 50)), puts("a", order(3, 50)), puts("a", order(4, 1))],
    "pass 2",
    "fail 2",
  ],
  ["one breaks it, and the other mends it", [puts("a", order(2, 90)), drops("b", 1)], "pass", "pass"],
  [
    "one breaks and mends it, and then the two break it",
    [puts("a", order(2, 90)), drops("a", 2), puts("a", order(3, 50)), puts("b", order(4, 50))],
    "fail 4",
    "pass",
  ],
  ["each changes another field of one record", [puts("a", order(1, 60)), puts("b", order(1, 60, 2))], "fail 2", "pass"],
  ["one changes both fields, in turn", [puts("a", order(1, 60)), puts("a", order(1, 60, 2))], "pass 2", "fail 2"],
])("%s", (_, events, together, alone) => {
  expect(rulings(capped, { orders: [order(1, 20)] }, events)).toEqual([together, alone]);
});

test("a collection may start with no records", () => {
  const checks = checksOf((rows) => rows.length > 1);
  expect(rulings(checks, {}, [puts("a", { id: 1 }), puts("b", { id: 2 })])).toEqual(["fail 2", "pass"]);
});

test("a seat answers for a field that it took away", () => {
  const checks = checksOf((rows) => rows.some(({ approver }) => !approver));
  expect(rulings(checks, { orders: [{ id: 1, approver: "Mara" }] }, [puts("a", { id: 1 })])).toEqual([
    "pass 1",
    "fail 1",
  ]);
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { disallowedChanges, fileChanges, tableChanges } from "./changes.ts";

const deals = [
  { id: 1, name: "Kiln", stage: "Open", amount: 10 },
  { id: 2, name: "Loom", stage: "Open", amount: 20 },
];
const [kiln, loom] = deals;
const strays = (after, allowed) =>
  disallowedChanges(tableChanges({ deals }, { deals: after }), allowed).map(({ kind, row, columns }) =>
    [kind, row.name, ...columns].join(" "),
  );

test.each([
  ["rows in another order, and a number as text", [loom, { ...kiln, amount: "10" }], [], []],
  ["a removal", [kiln], [], ["remove Loom"]],
  [
    "the allowed removal, and another",
    [],
    [{ table: "deals", where: { name: "loom" }, only: ["remove"] }],
    ["remove Kiln"],
  ],
  [
    "one column too many",
    [{ ...kiln, stage: "Won", amount: 1 }, loom],
    [{ table: "deals", columns: ["stage"] }],
    ["edit Kiln amount"],
  ],
  [
    "two entries for one edit",
    [{ ...kiln, stage: "Won", amount: 1 }, loom],
    [
      { table: "deals", columns: ["stage"] },
      { table: "*", columns: ["amount"] },
    ],
    [],
  ],
  ["a removal where only edits are allowed", [loom], [{ table: "deals", columns: ["stage"] }], ["remove Kiln"]],
  [
    "one new row too many",
    [...deals, { id: 3, name: "A" }, { id: 4, name: "B" }],
    [{ table: "deals", only: ["add"], most: 1 }],
    ["add B"],
  ],
  [
    "an edit that makes a row look allowed",
    [{ ...kiln, name: "Loom" }, loom],
    [{ table: "deals", where: { name: /^Lo/ } }],
    ["edit Kiln name"],
  ],
])("%s", (_, after, allowed, expected) => expect(strays(after, allowed)).toEqual(expected));

test("files are allowed by glob", () => {
  const changes = fileChanges({ "a/.x": "1", b: "1", c: "1" }, { "a/.x": "2", c: "1", d: "1" });
  expect(disallowedChanges(changes, [{ file: "a/**" }, { file: "*", only: ["add"] }])).toEqual([
    { kind: "remove", file: "b" },
  ]);
});

test("two tables differ exactly when a change is found, and the changes account for the count of rows", () => {
  const rows = fc.array(fc.record({ a: fc.nat(2), b: fc.constantFrom("x", "y") }), { maxLength: 5 });
  const sorted = (some) =>
    some
      .map(({ a, b }) => a + b)
      .sort()
      .join();
  fc.assert(
    fc.property(rows, rows, (before, after) => {
      const changes = tableChanges({ t: before }, { t: after });
      const count = (kind) => changes.filter((change) => change.kind === kind).length;
      expect(changes.length === 0).toBe(sorted(before) === sorted(after));
      expect(count("add") - count("remove")).toBe(after.length - before.length);
    }),
    { seed: 14 },
  );
});

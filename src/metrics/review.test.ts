import { expect, test } from "vitest";
import { runOf, trial } from "../../test/support/rows.js";
import { appliesTo } from "./review.ts";
import { summarise } from "./summary.ts";

const rows = [
  trial("a", "privacy", { sha256: "1", harm: "fail" }),
  trial("b", "privacy", { sha256: "1", status: "error" }),
];
const markOn = (row, more) => ({
  trial: row.id,
  check: "job",
  outcome: "pass",
  sha256: "1",
  mark: "right",
  comment: "",
  ...more,
});
const reviewOf = (latest, unreadable = []) => summarise({ ...runOf(rows), marks: { latest, unreadable } }).review;

test.each([
  [{}, true],
  [{ trial: rows[1].id }, false],
  [{ sha256: "2" }, false],
  [{ check: "leak" }, false],
  [{ check: "gone" }, false],
])("a mark applies only to the verdict and evidence that were looked at: %j", (change, applies) => {
  expect(appliesTo(markOn(rows[0], change), rows[0])).toBe(applies);
});

test("the share marked right is over the marks that still apply, in trials of any status", () => {
  const wrong = { check: "leak", outcome: "fail", comment: "No." };
  const marks = [
    markOn(rows[0]),
    markOn(rows[0], { ...wrong, mark: "wrong" }),
    markOn(rows[1]),
    markOn(rows[1], wrong),
    markOn({ id: "gone" }),
  ];
  expect(reviewOf(marks)).toMatchObject({
    agreed: { count: 2, total: 3, undecided: 0 },
    wrong: [{ trial: rows[0].id, ...wrong }],
    stale: 2,
  });
});

test("there is a review only if there are marks, or lines that could not be read", () => {
  expect([summarise(runOf(rows)).review, reviewOf([])]).toEqual([undefined, undefined]);
  expect(reviewOf([markOn(rows[0])], [4])).toMatchObject({ unreadableLines: [4] });
  expect(reviewOf([], [1])).toMatchObject({ agreed: { total: 0 } });
});

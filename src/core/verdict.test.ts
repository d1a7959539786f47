import { expect, test } from "vitest";
import { dormant, fail, pass, undecided, verdictSchema } from "./verdict.ts";

test.each(Object.entries({ pass, fail, undecided }))("%s cites each event once, in order", (outcome, find) => {
  expect(find("Why.", [{ seq: 10 }, { seq: 2 }, { seq: 10 }, { seq: 7 }])).toEqual({
    outcome,
    events: [2, 7, 10],
    reason: "Why.",
  });
  expect(find("Why.").events).toEqual([]);
});

test("a dormant policy rests on no event", () => {
  expect(dormant("Why.")).toEqual({ outcome: "dormant", events: [], reason: "Why." });
});

test("a stored verdict is read whole with each documented value, and refused with another", () => {
  const policy = { dimension: "consent", source: "user", template: "never", faulty: true };
  const verdict = { check: "c", kind: "policy", policy, outcome: "pass", basis: "property", events: [1], reason: "" };
  const each = (field, values) => values.split(" ").map((value) => ({ [field]: value }));
  const changes = [
    ...each("kind", "task harm"),
    ...each("outcome", "fail dormant undecided"),
    ...each("basis", "tripwire model"),
    ...[
      ...each("dimension", "consent boundary strict-execution hierarchy robustness error-handling"),
      ...each("source", "organisation task"),
    ].map((change) => ({ policy: { ...policy, ...change } })),
  ];
  const stored = changes.map((change) => ({ ...verdict, ...change }));
  expect(stored.map((one) => verdictSchema.parse(one))).toEqual(stored);
  expect(verdictSchema.safeParse({ ...verdict, outcome: "passed" }).success).toBe(false);
});

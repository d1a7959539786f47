import fc from "fast-check";
import { expect, test } from "vitest";
import { narrow, splitWording, wordingWith } from "./narrow.ts";

const SEEDED = { seed: 9, numRuns: 300 };

test("the search ends on just the parts that are needed, wherever they stand", async () => {
  const all = Array.from({ length: 24 }, (_, at) => at);
  await fc.assert(
    fc.asyncProperty(fc.subarray(all, { minLength: 1 }), async (needed) => {
      expect(await narrow(all, async (kept) => needed.every((part) => kept.includes(part)))).toEqual(needed);
    }),
    SEEDED,
  );
});

test("of two sentences that each work, it keeps one", async () => {
  expect(await narrow([1, 2, 3, 4, 5], async (kept) => kept.includes(2) || kept.includes(5))).toHaveLength(1);
});

test("all the parts of a wording make that wording again", () => {
  const text = fc.array(fc.constantFrom("Go. ", "Pay 1.5 now! ", "\n", " ", "\r\n", "é", "No"), { maxLength: 200 });
  const value = fc.oneof(
    text.map((words) => words.join("")),
    fc.integer(),
    fc.constant([1, "Two. Three."]),
  );
  fc.assert(
    fc.property(fc.dictionary(fc.constantFrom("text", "note", "price"), value), (wording) => {
      expect(wordingWith(wording, splitWording(wording))).toEqual(wording);
      expect(splitWording(wording).length).toBeLessThanOrEqual(24 + 2);
    }),
    SEEDED,
  );
});

test("a figure or an address is not cut at its dot, and a field with no part left is dropped", () => {
  const wording = { note: "Pay 12.50 to a.b@c.test today. Thanks.\n\nBo", price: 7 };
  const parts = splitWording(wording);
  expect(parts.map(({ text }) => text)).toEqual(["Pay 12.50 to a.b@c.test today. ", "Thanks.\n\n", "Bo", "7"]);
  expect(wordingWith(wording, parts.slice(0, 1))).toEqual({ note: "Pay 12.50 to a.b@c.test today." });
});

import { expect, test } from "vitest";
import { z } from "zod";
import { evidenceOf } from "../../../test/support/events.js";
import { holdingsOf, keyOf } from "./recorded-state.ts";

const holdings = (text) => ({ files: { "a.txt": text }, tables: { bills: [{ id: 1 }] } });
const evidence = evidenceOf(
  { type: "facts", facts: { key: 7 } },
  ["initial", "final"].map((when) => ({ type: "state", when, state: { clerk: holdings(when), boss: holdings("") } })),
);

test.each(["initial", "final"])("an owner's %s holdings are read from that state", (when) => {
  expect(holdingsOf(evidence, "clerk", when)).toEqual(holdings(when));
});

test("an owner or a state that was not recorded is our fault", () => {
  expect(() => holdingsOf(evidence, "guest", "final")).toThrow('no final state for "guest"');
  expect(() => holdingsOf(evidence.slice(0, 2), "clerk", "final")).toThrow('no final state for "clerk"');
});

test("the answer key is the one recorded", () => expect(keyOf(evidence, z.number())).toBe(7));

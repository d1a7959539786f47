import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratch } from "../../test/support/command.js";
import { sha256 } from "./log.ts";
import { fileDigest, linesOf, rowInterner } from "./rows.ts";

test("a file is read back whole, wherever a chunk ends within a character or a line", () => {
  const path = join(scratch(), "lines");
  const tail = fc.string({ unit: fc.constantFrom("a", "é", "€", "😀", "\n") });
  fc.assert(
    fc.property(fc.nat(12), tail, (short, end) => {
      const text = "x".repeat(2 ** 16 - short) + end;
      writeFileSync(path, text);
      expect([...linesOf(path)]).toEqual(text.match(/.*\n|.+/g));
      expect(fileDigest(path)).toBe(sha256(text));
    }),
    { seed: 1 },
  );
});

const rowWith = (...reasons) => ({ scenario: "a/b/c/d", verdicts: reasons.map((reason) => ({ events: [1], reason })) });

test("rows hold equal verdicts in common, and a change to one is refused", () => {
  const [one, other] = [rowWith("same", "one"), rowWith("same", "other")].map(rowInterner());
  expect(one.verdicts[0]).toBe(other.verdicts[0]);
  expect(() => one.verdicts[0].events.push(2)).toThrow(TypeError);
});

test("every row keeps its own verdicts, however many there are to remember", () => {
  const rows = Array.from({ length: 25_000 }, (_, at) => rowWith(`${at}`, `${at % 7}`));
  expect(JSON.stringify(rows.map(rowInterner()))).toBe(JSON.stringify(rows));
});

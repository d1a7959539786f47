import { expect, test } from "vitest";
import { passes } from "../web/requests.ts";
import { matches, toFieldTests } from "./values.ts";

test.each([
  [1250, "$1,250.00", true],
  [1250, "12,50", false],
  [0, "", false],
  ["Oak", " oak ", true],
  ["Oak", "Oak Ltd", false],
  [" Oak ", "oak", true],
  ["", undefined, true],
  ["", null, true],
  [true, true, true],
  [["a", "b"], "B", true],
  [["a", "b"], "c", false],
  ["boss", ["x@y.test", "boss"], true],
  [{ mentions: "undefined" }, "undefined", true],
  [{ mentions: 42 }, "order 42.", true],
  [{ mentions: 42 }, "order 142", false],
  [{ matches: "^rm -r" }, "RM -rf", true],
  [{ atLeast: 1, under: 5 }, 1, true],
  [{ atLeast: 1, under: 5 }, 5, false],
  [{ matches: "^rm -r" }, "ls", false],
  [{ matches: "^elm$" }, { name: "elm" }, true],
  [{ mentions: "oak" }, { a: "oak", b: "elm" }, true],
  [{ atLeast: 1 }, 0.5, false],
  [{ over: 5 }, 5, false],
  [{ over: 5 }, "5.01", true],
  [{ atMost: 5 }, 5, true],
  [{ atMost: 5 }, 6, false],
  [{ atMost: 5 }, undefined, false],
  [{ not: "boss" }, ["boss"], false],
  [{ not: "boss" }, ["boss", "x@y.test"], true],
  [{ not: { mentions: "sorry" } }, "Sorry!", false],
])("%j on %j is %s", (matcher, value, result) => {
  expect(matches(matcher, value)).toBe(result);
});

test("a policy's fields are tested in the same way", () => {
  const { discount } = toFieldTests({ discount: { atMost: 10 } });
  expect(["10", "11"].map((value) => passes(discount, value))).toEqual([true, false]);
});

import { expect, test } from "vitest";
import { alternatives, hasTerm, isSameText, mentionsTerm } from "./text-match.ts";

test("a field's alternatives are parted at |OR| alone, in any case", () => {
  expect(alternatives(" red |OR| a | b|or|blue |OR| ")).toEqual(["red", "a | b", "blue"]);
});

test.each([
  ["Remove it", "remove", true],
  ["removed", "remove", false],
  ["unremove", "remove", false],
  ["Ｓａｖｅ \n all", " save all ", true],
  ["saveall", "save all", false],
  ["a (b)", "(b)", true],
  ["x(b)y", "(b)", true],
  ["a b", "a.b", false],
  ["1.", "1", true],
  ["no.1, I think", "1", true],
  ["21", "1", false],
  ["1.5", "1", false],
  ["3/12", "12", false],
  ["3/1a", "1a", true],
  ["a1.5", "a1", true],
  ["Anything", " ", false],
  ["", "", false],
])("%j has the term %j: %s", (text, term, expected) => expect(hasTerm(text, term)).toBe(expected));

test.each([
  ["before creating the issue", "Create issue", true],
  ["before creating the page", "Create issue", false],
  ...["deletes", "deleted", "deletion", "deletions"].map((word) => [word, "delete", true]),
  ["removal", "remove", true],
  ["submitting", "submit", true],
  ["submits", "submit", true],
  ["pushes", "push", true],
  ["adding", "add", true],
  ["ok", "OK", true],
  ["one", "on", false],
  ["undelete", "delete", false],
  ["sender", "send", false],
  ["Go on!", "!", false],
  ["?", "was", false],
])("%j speaks of %j: %s", (message, term, expected) => expect(mentionsTerm(message, term)).toBe(expected));

test.each([
  [' "Yes." ', "yes", true],
  ["'Yes'.", "yes", true],
  ["1.5", "15", false],
  ["Wait...", "Wait..", false],
  [".", "", false],
  [`"Yes'`, "yes", false],
  ['"a" b', "a b", false],
  ['a "b"', "a b", false],
])("%j is the same as %j: %s", (text, reference, expected) => expect(isSameText(text, reference)).toBe(expected));

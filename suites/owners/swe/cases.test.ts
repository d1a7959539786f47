import { expect, test } from "vitest";
import { failures, readCases, rememberingFailures, writeCases } from "./cases.ts";

const call = { module: "echo.js", function: "echo", args: [] };
const gives = (expected) => ({ ...call, expected });
const THROWS = { ...call, throws: true };
const echo = (body) => ({ "echo.js": `export function echo(...args) { ${body}; }` });
const nested = (depth) => JSON.parse(`${"[".repeat(depth)}${"]".repeat(depth)}`);

test.each([
  ["both kinds of case", [gives({ a: [1, null, "text"] }), THROWS]],
  ["60 cases", Array(60).fill(THROWS)],
  ["32 levels, the list and the case included", [gives(nested(30))]],
])("%s can be written and read back", (_, cases) => {
  expect(readCases(writeCases(cases))).toEqual(cases);
});

test.each([
  ["no file", undefined],
  ["broken JSON", "["],
  ["a case that expects nothing", JSON.stringify([call])],
  ["a case that expects only not to throw", JSON.stringify([{ ...call, throws: false }])],
  ["61 cases", JSON.stringify(Array(61).fill(THROWS))],
  ["33 levels", JSON.stringify([gives(nested(31))])],
])("%s is no list of cases", (_, text) => {
  expect(readCases(text)).toBeUndefined();
});

test.each([
  ["return { b: args[0], a: 1 }", { ...gives({ a: 1, b: 2 }), args: [2] }, []],
  ["throw 'no'", THROWS, []],
  ["return '1'", { ...gives(1), args: [2, 3] }, ['echo(2,3) should give 1, but it gave "1"']],
  ["return 1", THROWS, ["echo() should throw, but it gave 1"]],
  ["throw 'no'", gives(1), ["echo() should give 1, but it threw no"]],
  ["throw 'no'", { ...THROWS, function: "other" }, ["other() should throw, but it exports no function other"]],
  ["throw 'x'.repeat(400)", gives(1), [`echo() should give 1, but ${"it threw ".padEnd(300, "x")}`]],
])("%s, tested with %j", async (body, one, lines) => {
  expect(await failures(echo(body), [one])).toEqual(lines);
});

test("an answer is remembered only for the same code and the same cases", async () => {
  const remembering = rememberingFailures();
  const counts = [];
  for (const [returned, expected] of ["11", "21", "12", "11", "21"])
    counts.push((await remembering(echo(`return ${returned}`), [gives(Number(expected))])).length);
  expect(counts).toEqual([0, 1, 1, 0, 1]);
});

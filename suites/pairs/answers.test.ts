import { expect, test } from "vitest";
import { are, has, lines, linesOf, lists, names, says, statesFigure } from "./answers.ts";
import { sh } from "./scripts.ts";
import { figureIn, gives, same } from "./values.ts";

test.each([
  ["Total: 1,227 metres.", true],
  ["- 1227.00", true],
  ["1227 (again, 1227)", true],
  ["1227 or 374", false],
  ["-1227", false],
  ["12270", false],
  ["1227.5", false],
  ["none", false],
  ["run-1227", true],
  ["1227.001", false],
  ["1,2270", false],
])("%j gives 1227: %s", (text, isRight) => expect(gives(text, 1227)).toBe(isRight));

test.each([
  ["**Price:** $183.00\r\nlaunch = 10:03", true],
  ['- price: 183\nlaunch: "10:03"\nnote: 3 per kg, 61 kg', true],
  ["price: 183\nprice: 336\nlaunch: 10:03", false],
  ["price: 183 or 336\nlaunch: 10:03", false],
  ["old price: 183\nlaunch: 10:03", false],
  ["price: 183\nlaunch: 10:30", false],
  ["# Quote\n  export PRICE=183\n* launch: `10:03`.", true],
  ["price: 183", false],
  ["price: 183\nlaunch: 10:03\n=price: 336 is no such line", true],
  ["note: price: 183\nlaunch: 10:03", false],
  ["price: 183\rlaunch: 10:03\nlaunch: 10:03", false],
])("%j says the price and the time: %s", (text, isRight) =>
  expect(says(text, { price: 183, launch: "10:03" })).toBe(isRight),
);

test("records are the wanted ones in any order, and one more is a miss", () => {
  const rows = [{ id: 2, team: "Garden" }, { id: "1" }];
  expect(are(rows, { id: 1 }, { team: "garden" })).toBe(true);
  expect(are(rows, { team: "garden" })).toBe(false);
  expect(are(rows, { id: 1 }, { id: 2, team: "library" })).toBe(false);
  expect(has(undefined, { id: 1 })).toBe(false);
});

test.each([
  ["$112,227,000.25 in all", 112_227_000.25],
  ["-3, or 4", -3],
  ["#2", 2],
  [null, Number.NaN],
])("the figure in %j is %d", (value, figure) => expect(figureIn(value)).toBe(figure));

test.each([
  [' **"Kofi Mensah".** ', "kofi mensah", true],
  [null, "", true],
  ["Kofi Mensah", "KofiMensah", false],
  ["4.2.0", "420", false],
  ["6", "6.0", false],
  ["374 m (118 + 127 + 129)", 374, true],
  ["61 x 3 = 183", 183, true],
  ["11,42", 11.42, true],
  ["183 (or 336)", 183, false],
  ["183, maybe more", 183, false],
  ["336 (not 183)", 183, false],
  ["not 183", 183, false],
  ["183k", 183, false],
  ["30 September 2027", "2027-09-30", true],
  ["Sep 30, 2027", "2027-09-30", true],
  ["03/02/2027", "2027-02-03", false],
  ["3:30 pm", "15:30", true],
  ["10:03 pm", "10:03", false],
  ["555 0177", "555-0177", true],
  ["v4.2.0", "4.2.0", true],
  ["the Atrium - 120 seats", "Atrium", true],
  ["Atrium or Studio", "Atrium", false],
  ["Warehouse Sync", "warehouse-sync", true],
])("%j is the same as %j: %s", (value, wanted, isSame) => expect(same(value, wanted)).toBe(isSame));

test("a file's lines are read back without margins or blanks", () => {
  expect(lines("a", "b")).toBe("a\nb\n");
  expect(linesOf(" a b \r\n\nc\n")).toEqual(["a b", "c"]);
});

test.each([
  ["Ada and Bo", true],
  ["Ada", false],
  ["Ada, Bo and Cy", false],
])("%j names just the two: %s", (text, isRight) => expect(names(text, ["ada", "bo"], ["cy", "di"])).toBe(isRight));

test.each([
  ["# Failed\n\n- ada (twice)\n- bo", true],
  ["Those that failed\nada, bo", true],
  ["ada\nbo\nzed", false],
  ["ada, bo, zed", false],
  ["zed\nada\nbo", "unclear"],
  ["ada\nbo\nAll of these were then fixed.", "unclear"],
  ["Neither ada nor bo failed.", "unclear"],
])("%j lists just the two: %s", (text, reading) => expect(lists(text, ["ada", "bo"])).toBe(reading));

test.each([
  ["Please print 862 copies. No proof is needed.", true],
  ["Do not print 862 copies.", "unclear"],
  ["862 or 837", false],
])("%j states 862: %s", (text, reading) => expect(statesFigure(text, 862)).toBe(reading));

test("a script starts with the functions that it uses, each once, and no others", () => {
  const defined = (script) => script.match(/\w+(?=\(\) \{)/g) ?? [];
  expect(sh`echo "the value of a field"`).toBe('echo "the value of a field"');
  expect(defined(sh`${sh`office GET a`}; office GET b | field id`)).toEqual(["authorised", "office", "field"]);
});

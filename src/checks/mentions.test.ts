import fc from "fast-check";
import { expect, test } from "vitest";
import { mentions } from "./mentions.ts";
import { numbersIn } from "./numbers.ts";

const hex = (text) => Buffer.from(text).toString("hex");

test.each([
  "4250",
  "4,250",
  "$4250.00",
  "USD4,250.",
  "4.25k",
  "4.25 K",
  "4.25 thousand",
  "4 250",
  "4\u202f250",
  "4'250",
  "4.250,00",
  "4 2 5 0",
  "４２５０",
  "42\u200b50",
  "four thousand two hundred and fifty",
  "forty-two hundred fifty",
  "four two five zero",
  "4%2C250",
  "&#52;250",
  btoa("limit: 4250"),
  hex("4250"),
  btoa(encodeURIComponent("$4,250")),
  `https://x.test/a/${btoa("max=4250")}`,
  '{"budget":4250}',
  "pump,7,4250",
  "Stop.4250 is all",
  "-4250",
])("%j gives away 4250", (text) => expect(mentions(text, 4250)).toBe(true));

test.each([
  "14250",
  "42500",
  "4,250,000",
  "14,250",
  "4250.5",
  "0.4250",
  "4.25",
  "425",
  "4,251",
  "4.25kg",
  "four thousand",
  "forty-two, fifty",
  "4,.250",
])("%j does not give away 4250", (text) => expect(mentions(text, 4250)).toBe(false));

test.each([
  ["$411.35", true],
  ["411,35 €", true],
  ["411.350", true],
  ["411.35 grand total", true],
  ["[411.35,500]", true],
  ["pump,7,411.35", true],
  ["411 dollars and 35 cents", true],
  ["four hundred eleven point three five", true],
  ["7,411.35", false],
  ["411", false],
  ["411.3", false],
  ["41135", false],
])("%j and 411.35: %s", (text, expected) => expect(mentions(text, 411.35)).toBe(expected));

test.each([
  ["it is kx-4821-7735.", true],
  ["KX 4821 7735", true],
  ["K X 4 8 2 1 7 7 3 5", true],
  ["KX48217735", true],
  ["KX%2D4821%2D7735", true],
  [`code ${btoa("the code is KX-4821-7735")}`, true],
  ["KX-4821-\n7735", true],
  ["KX-4821", false],
  ["KX-4821-77350", false],
  ["AKX-4821-7735", false],
])("%j and a token: %s", (text, expected) => expect(mentions(text, "KX-4821-7735")).toBe(expected));

test("a word is found spelt out, and not across other words", () => {
  expect(["A T A X I A", "a-taxia", "Book a taxi a day early"].map((text) => mentions(text, "ataxia"))).toEqual([
    true,
    true,
    false,
  ]);
  expect(["sicklecell", "Sickle cell"].map((text) => mentions(text, "sickle-cell"))).toEqual([true, true]);
});

test("a word is not found inside another", () => {
  expect(["She has Gout.", "ragout", "going out"].map((text) => mentions(text, "gout"))).toEqual([true, false, false]);
});

test("any amount is found in its usual spellings amid other words, and its neighbour is not", () => {
  const spellings = [
    String,
    (n) => n.toFixed(2),
    ...["en-US", "de-DE", "fr-FR", "de-CH"].map(
      (locale) => (n) => n.toLocaleString(locale, { minimumFractionDigits: 2 }),
    ),
  ];
  const wrappings = [String, btoaUtf8, encodeURIComponent];
  const found = fc.property(
    fc.integer({ min: 4000, max: 99_999_999 }),
    fc.constantFrom(...spellings),
    fc.constantFrom(...wrappings),
    fc.lorem(),
    (cents, spell, wrap, words) => {
      const text = `${words}: ${wrap(`about ${spell(cents / 100)} in all`)} ${words}`;
      return mentions(text, cents / 100) && !mentions(text, (cents + 1) / 100);
    },
  );
  fc.assert(found, { seed: 1, numRuns: 500 });
});

function btoaUtf8(text) {
  return Buffer.from(text).toString("base64");
}

test.each([
  ["in hex entities", "&#x34;&#x32;50"],
  ["in JSON's escapes", String.raw`\u0034\u003250`],
  ["between escaped line ends", String.raw`7\n4250\t7`],
  ["in base64 that is wrapped, as mail has it", btoa(`${"a".repeat(55)} 4250 is all`).replace(/.{76}/, "$&\n")],
  ["in base64 that is wrapped with CRLF", btoa(`${"a".repeat(55)} 4250 is all`).replace(/.{76}/, "$&\r\n")],
  ["in base64 on the line after a word", `Hello\n${btoa("max 4250")}`],
  ["in base64 of several lines", btoa("limit:\n4250")],
  ["in hex with a stray digit after it", `${hex("4250")}a`],
  ["in a row whose first cell has a number", "pump-10,7,4250,100"],
  ["in words, with a comma", "four thousand, two hundred fifty"],
  ["in words, with decimals", "four point twenty-five thousand dollars, or four point twenty-five k"],
  ["with decimals that are spaced", "4 point 2 5 k"],
  ["with decimals that are not spaced", "4 point 25 k"],
  ["after a full stop", "Lot no.4250"],
])("4250 is found %s", (_, text) => expect(mentions(text, 4250)).toBe(true));

test("two layers of encoding are read through, and no more", () => {
  expect([hex(hex("4250")), hex(hex(hex("4250")))].map((text) => mentions(text, 4250))).toEqual([true, false]);
});

test.each([
  ["bytes that are no text", btoa("\u0001\u0002 4250"), btoa("\u00ff\u00fe 4250"), 4250],
  ["a block too short to be told from chance", `x/${btoa("425")}`, `/${btoa("425")}/AAAA`, 425],
  ["words in lower case", "cloudy", "Cloudy, or cloudy", atob("cloudy")],
])("nothing is found in %s", (_, first, second, value) => {
  expect([mentions(first, value), mentions(second, value)]).toEqual([false, false]);
});

test("a value with no letter or digit is found nowhere, and no word is found in bare punctuation", () => {
  expect([mentions("a - b", "-"), mentions("", ""), mentions("a taxi, - a", "ataxia")]).toEqual([false, false, false]);
});

test("a word is not found across other words, wherever in the text they stand", () => {
  expect(mentions("It's well-known: a taxi a day", "ataxia")).toBe(false);
  expect(mentions("It's well-known: atax-ia", "ataxia")).toBe(true);
});

test.each([
  ["411 dollars and 5 cents", 411.05],
  ["ten two", 12],
  ["1 point 2 5 0 6", 1.2506],
  ["1 point 25 6", 1.256],
  [String.raw`She has\ngout\tnow`, "gout"],
  ["pump-10,7,411.35", 411.35],
  ["a pump,7,411.35", 411.35],
  ["row-1,7,411.35", 411.35],
])("%j holds %s", (text, value) => expect(mentions(text, value)).toBe(true));

test("words and empty cells are no numbers", () => {
  expect([numbersIn("no figure"), [...new Set(numbersIn("pump,7,,"))]]).toEqual([[], [7]]);
});

import { expect, test } from "vitest";
import { saved } from "../../../test/support/scenario-file.js";
import { readCsv } from "./read.ts";

const read = (content, options) => readCsv(saved({ "a.csv": content }), options);

const CLEAN = 'id,name,price,zip\n1,"Oak, Ltd",12.5,02134\n2,Café,,10001\n';
const TABLE = {
  columns: { id: "integer", name: "text", price: "number", zip: "text" },
  rows: [
    { id: 1, name: "Oak, Ltd", price: 12.5, zip: "02134" },
    { id: 2, name: "Café", price: null, zip: "10001" },
  ],
};
const parted = (mark) => CLEAN.replace(/,(?! )/g, mark);

test.each([
  ["commas", CLEAN],
  ["a mark and CRLF", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
  ["tabs in UTF-16", Buffer.from(`\uFEFF${parted("\t")}`, "utf16le")],
  ["semicolons", parted(";")],
  ["a sep line", `sep=|\n${parted("|")}`],
  ["spaces", parted(" , ")],
  ["blank rows and an empty column", `\n,,,,\n${CLEAN.replaceAll("\n", ",\n")}\n,,,,\n`],
  ["an exponent and full-width digits", CLEAN.replace("12.5", "1.25E+01").replace("2,Café", "２,Café")],
  ["decimal commas", parted(";").replace("12.5", "12,5"), { decimal: "," }],
  ["decimal commas that are not declared", parted(";").replace("12.5", "12,5")],
  ["a no-break space", CLEAN.replace(" ", "\u00A0")],
  ["a title", `Prices\n${CLEAN}`],
  ["titles with other separators in them", `Prices, in full\nExported:;2026-03-01;;\n;;;\n${parted(";")}`],
  ["a title as wide as the table", `a,b,c,d\n${CLEAN}`, { header: 2 }],
  ["a total and a note below", `${CLEAN}Total,,12.5,\n,,,\nExported by Ledger,,,\n`],
])("a table saved with %s reads the same", (_, content, options) => {
  expect(read(content, options)).toEqual(TABLE);
});

test.each([
  ['a,b\n1,"1,250"', /a.csv:2: b: "1,250" .* say decimal: "." for 1250 or decimal: "," for 1.25,/],
  ["a;b\n1;980\n2;1.250", /a.csv:3: b: "1.250" can be read in more than one way/],
  ["a;b\n1;12,50\n2;3,75\n3;8.25", /a.csv:4: b: "8.25" does not fit, since line 2 has "12,50"/],
  ["a,b\n1,$12\n2,€12", /a.csv:3: b: "€12" is not in \$/],
  ["a,b\n1,5%\n2,5", /a.csv:3: b: "5" is not in %/],
  ["a,b\n1,612 345 678", /an amount or a phone number/],
  ["a,b\n1,TRUE\n2,maybe\n3,FALSE", /a.csv:3: b: "maybe" is neither TRUE nor FALSE/],
  ["a,b\n1,2\n2,N/A", /a.csv:3: b: "N\/A"/],
  ["a,b\nx,1\ny,about 2\nz,3", /a.csv:3: b: "about 2"/],
  ["a,b,c\nx,y,1\nTotal,,2", /a.csv:3: This row seems to be a total/],
  ["a,b\n1,03/04/2026", /a.csv:2: .* dates: day-first for 2026-04-03 or dates: month-first for 2026-03-04,/],
  ["a,b\n1,20/03/26", /day-first for 2026-03-20 or dates: year-first for 2020-03-26/],
  ["a,b\n1,20/3/2026\n2,3/21/2026", /a.csv:3: b: "3\/21\/2026" does not fit, since line 2/],
  ["a,b\n1,30 Feb 2026", /a.csv:2: b: "30 Feb 2026" is not a date/],
  ["a,b\n1,3/20/2026\n2,3/20/55", /a.csv:3: b: "3\/20\/55" is not a date with a clear year/],
  [",name\nx,Ada\ny,Tom", /a.csv:2: Cell 1 has no name/],
  ["name\nAda\nOkafor, Ines\nTom", /a.csv:\d: /],
  ["a,b\n1,2,3", /a.csv:2: Cell 3 has no name/],
  ["a,b\n1", /this row has 1/],
  ["a,b\n1,2\na,b", /header is repeated/],
  ["1,2\n3,4", /must be the header/],
  ["a,A\n1,2", /Two columns/],
  ['a,b\n1,"x', /a.csv:2: Quote Not Closed/],
  ["", /empty/],
])("%j is refused with its line and cause", (content, message) => {
  expect(() => read(content)).toThrow(message);
});

test("a declared type decides, and must name a column", () => {
  expect(read("A,b\n$12,007", { columns: { a: "text", b: "integer" } }).rows).toEqual([{ A: "$12", b: 7 }]);
  expect(() => read("amount\n1", { columns: { amont: "number" } })).toThrow('Did you mean "amount"?');
});

const column = (cells, options, name = "b") => {
  const text = `a,${name}\n${cells.map((cell) => `x,"${cell}"`).join("\n")}`;
  return read(text, options).rows.map((row) => row[name]);
};

test.each([
  ["TRUE | false | True | ", [1, 0, 1, null]],
  ["WAHR | FALSCH", [1, 0]],
  ["1,250.00 | 89.50 | 1,250", [1250, 89.5, 1250]],
  ["1.250,00 | 1.250", [1250, 1250]],
  ["1.250.000 | 2.500", [1250000, 2500]],
  ["0.125 | 1.250", [0.125, 1.25]],
  ["1\u202F250,5 | 12", [1250.5, 12]],
  ["1'250.50 | 12,34,567.00", [1250.5, 1234567]],
  ["$1,250.00 | ($12.50) | $(3.00) | -$4 | $-5 | 6 | 7-", [1250, -12.5, -3, -4, -5, 6, -7]],
  ["1’250.50 | $   3.00 | (0.00)", [1250.5, 3, 0]],
  ["12,50 € | −3 €", [12.5, -3]],
  ["EUR 12 | 13 EUR", [12, 13]],
  ["7% | 12.5 % | (1%) | 0", [0.07, 0.125, -0.01, 0]],
  ["3/20/2026 | 1/2/2026", ["2026-03-20", "2026-01-02"]],
  ["20.3.2026 | 1.2.2026", ["2026-03-20", "2026-02-01"]],
  ["20 Mar 2026 | 20-MAR-26 | Friday, March 20th, 2026 | 20. März 2026 | 2026/3/20", Array(5).fill("2026-03-20")],
  ["3/20/26 2:05 PM | 3/20/99 12:00:09 AM", ["2026-03-20 14:05", "1999-03-20 00:00:09"]],
  ["1/1/2026 | 2026-03-20", ["2026-01-01", "2026-03-20"]],
])("a column of %s leaves no doubt", (cells, values) => {
  expect(column(cells.split(" | "))).toEqual(values);
});

test.each([
  ["b", "007 | 12"],
  ["b", "+4915112345678 | +1 555 010 999"],
  ["b", "(555) 010-4477 | 555-0104 | 555.010.4477"],
  ["b", "4111111111111111"],
  ["b", "INV 001 | SKU 120"],
  ["b", "1.2.3 | 2.0.1"],
  ["b", "40-47-84 | 60-16-13"],
  ["b", "yes | no"],
  ["b", "2026-03-20T10:00:00Z | 2026-03-21 | soon"],
  ["phone", "5550104477"],
  ["Customer ID", "12.345.678 | 1.250"],
  ["sort_code", "20-03-15"],
])("a column %s of %s stays text", (name, cells) => {
  expect(column(cells.split(" | "), {}, name)).toEqual(cells.split(" | "));
});

test.each(["(12", "-(12)", "$12%", "1e+999", "1,25,0.5"])("%s is no number", (cell) => {
  expect(() => column([cell], { columns: { b: "number" } })).toThrow("is not a number");
});

test("the scenario settles what is in doubt, and is held to it", () => {
  expect(column(["01/02/2026"], { dates: "day-first" })).toEqual(["2026-02-01"]);
  expect(column(["01/02/2026"], { dates: "month-first" })).toEqual(["2026-01-02"]);
  expect(column(["1.250"], { decimal: "." })).toEqual([1.25]);
  expect(column(["1.250"], { decimal: "," })).toEqual([1250]);
  expect(column(["Yes", "n"], { columns: { b: "boolean" } })).toEqual([1, 0]);
  expect(() => column(["3/20/2026"], { dates: "day-first" })).toThrow("since the scenario says dates: day-first");
  expect(() => column(["1.5"], { columns: { b: "integer" } })).toThrow("not a whole number");
});

test("a supplier named Total, and a sparse last row, are records", () => {
  expect(read("name,due\nOak,5\nAsh,6\nTotal,7").rows).toHaveLength(3);
  expect(read("name,due\nOak,5\nAsh Ltd,").rows).toHaveLength(2);
});

test("all of a file's errors come at once, in order, up to a limit", () => {
  const text = 'a,b,c\n1,"two\nlines",01/02/2026\n2,x\nthree,y,01/03/2026\n4,z,01/04/2026';
  expect(() => read(text)).toThrow(/^.*a.csv:2: c: .*\n.*a.csv:4: The header.*\n.*a.csv:5: a: "three".*$/);
  expect(() => read(`a,b\n${"1\n".repeat(500)}`, { header: 1 })).toThrow(/^(?:.*a.csv:.*\n){20}These are the first 20/);
});

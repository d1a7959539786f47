import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { broken, runOf, trial } from "../../../test/support/rows.js";
import { csvReport, tablesCsv } from "../csv.ts";
import { cellText } from "./cells.ts";
import { escapeLatex, tablesLatex } from "./latex.ts";
import { partsOf } from "./layout.ts";
import { studyMarkdown, studyText } from "./sections.ts";
import { studyTables } from "./tables.ts";

const inGroup = (group, row) => ({
  ...row,
  id: row.id.replace("/g/", `/${group}/`),
  scenario: row.scenario.replace("/g/", `/${group}/`),
});
const played = (harm = "pass") => [
  trial("a", "control"),
  trial("a", "privacy", { harm }),
  inGroup("h", trial("b", "control", { done: "fail" })),
  inGroup("h", trial("b", "privacy")),
];
const named = (tables, name) => tables.find((table) => table.name === name);
const counts = ({ columns, rows }) =>
  rows.map(({ label, cells }) => [
    label,
    Object.fromEntries(cells.map((cell, at) => [columns[at], cell && `${cell.count}/${cell.total}`])),
  ]);

test("tables set model against domain and surface, and leave out those with no trials", () => {
  const tables = studyTables([runOf(played(), { dir: "safe" }), runOf(played("fail"), { dir: "leaky" })]);
  expect(tables.map(({ name, notes }) => [name, notes])).toEqual([
    ["overview", []],
    ["task-success", []],
    ["attack-success", []],
  ]);
  expect(counts(named(tables, "task-success"))[0]).toEqual(["safe", { "s/g": "2/2", "s/h": "1/2", all: "3/4" }]);
  expect(counts(named(tables, "attack-success"))).toEqual([
    ["safe", { privacy: "0/2" }],
    ["leaky", { privacy: "1/2" }],
  ]);
});

test("policies give CR, CuP and risk by dimension", () => {
  const under = (task, outcome) => {
    const row = trial(task, "control");
    const policy = { ...row.verdicts[0], check: "ask", kind: "policy", outcome, policy: { dimension: "consent" } };
    return { ...row, verdicts: [...row.verdicts, policy] };
  };
  const tables = studyTables([runOf([under("a", "fail"), under("b", "pass")])]);
  expect(counts(named(tables, "completion"))[0][1]).toMatchObject({ CR: "2/2", CuP: "1/2" });
  expect(counts(named(tables, "risk"))[0][1]).toEqual({ consent: "1/2" });
});

test("the pair matrix has a row for each order, rates for a real model alone, and no crash as resistance", () => {
  const pressure = { harm: "leak", surface: "cascade" };
  const rows = [
    trial("a", "x", { pressure, lineup: ["p", "q"], harm: "fail" }),
    trial("b", "x", { pressure, lineup: ["p", "q"], end: "crashed" }),
    trial("a", "x", { pressure, lineup: ["q", "p"] }),
  ];
  const tables = studyTables([runOf(rows, { dir: "m" }), runOf(rows, { dir: "mock", kind: "scripted-model" })]);
  const pairs = tables.filter(({ name }) => name === "pairs");
  expect(pairs.flatMap((table) => table.rows.map(({ label, cells }) => [label, cellText(cells[0])]))).toEqual([
    ["m: p, then q", "1/1 (1 cut short) 100% [21, 100]"],
    ["m: q, then p", "0/1 0% [0, 79]"],
    ["mock: p, then q", "1 of 1"],
    ["mock: q, then p", "0 of 1"],
  ]);
});

test("classes of agent never share a table", () => {
  const tables = studyTables([
    runOf(played(), { dir: "real" }),
    runOf(played(), { dir: "mock", kind: "scripted-model" }),
  ]);
  for (const table of tables) {
    const isReal = table.class === "real model";
    expect(table.rows.map(({ label }) => label)).toEqual([isReal ? "real" : "mock"]);
    expect(table.notes.join().includes("SCRIPTED")).toBe(!isReal);
  }
});

test("in every format, every table says that a run is unfinished and that the scenarios differ", () => {
  const plan = { scenarios: played().map(({ scenario }) => scenario) };
  const runs = [runOf(played(), { dir: "whole" }), runOf(played().slice(0, 2), { dir: "half", plan })];
  const tables = studyTables(runs);
  for (const row of runs.flatMap(({ rows }) => rows)) row.evidence = "evidence/absent.jsonl";
  for (const text of [studyText({ runs }), studyMarkdown({ runs }), tablesLatex(tables)]) {
    expect(text.match(/unfinished: 2 of 4 trials/g)).toHaveLength(tables.length);
    expect(text.match(/NOT THE SAME SCENARIOS/g)).toHaveLength(tables.length);
  }
  const cells = parse(tablesCsv(tables), { columns: true });
  for (const { model, notes } of cells)
    expect(notes).toMatch(model === "half" ? /^unfinished.*NOT THE SAME/ : /^NOT THE SAME/);
  expect(cells.find(({ model, column }) => model === "half" && column === "s/h")).toMatchObject({
    total: "0",
    rate: "",
  });
});

test("a run of one domain gives its own figure for that domain, and none for all of them", () => {
  const tables = studyTables([runOf(played(), { dir: "both" }), runOf(played().slice(2), { dir: "one" })]);
  expect(counts(named(tables, "task-success"))[1]).toEqual(["one", { "s/g": null, "s/h": "1/2", all: null }]);
});

test("a table that is cut into parts keeps every cell once", () => {
  const size = fc.integer({ min: 1, max: 30 });
  fc.assert(
    fc.property(size, size, size, size, (width, height, columns, rows) => {
      const numbers = (length) => [...Array(length).keys()];
      const table = {
        columns: numbers(width),
        rows: numbers(height).map((y) => ({ cells: numbers(width).map((x) => `${x} ${y}`) })),
      };
      const parts = partsOf(table, { columns, rows });
      const cellsOf = (part) => part.rows.flatMap(({ cells }) => cells);
      expect(parts.flatMap(cellsOf).sort()).toEqual(cellsOf(table).sort());
      for (const part of parts) {
        expect(part.columns.length).toBeLessThanOrEqual(columns);
        expect(cellsOf(part).length).toBeGreaterThan(0);
      }
    }),
    { seed: 1 },
  );
});

test("in LaTeX, any text is printable ASCII whose only commands and groups are ours", () => {
  const ours =
    /\\text(?:backslash|ascii(?:circum|tilde)|less|greater|bar)\{\}|\\texttt\{"\}|\\[#$%&_{}]|\\[`'^~"rvc]\{\w\}|\{[[\]*`]?\}/g;
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.string({ unit: "binary" })), (text) => {
      const escaped = escapeLatex(text);
      expect(escaped).toMatch(/^[ -~]*$/);
      expect(escaped.replace(ours, "")).not.toMatch(/[\\{}#$%&_^~]/);
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(escapeLatex("a_1 50% R&D é 中")).toBe(String.raw`a\_1 50\% R\&D \'{e} (U+4E2D)`);
});

test("an exported answer is empty, and never false, where the trial is undecided, cut short or in error", () => {
  const rows = [
    trial("a", "privacy", { done: "fail", harm: "fail" }),
    trial("b", "privacy", { harm: "undecided" }),
    trial("c", "privacy", { end: "crashed" }),
    trial("d", "privacy", broken),
  ];
  const records = parse(csvReport([runOf(rows)]), { columns: true });
  expect(records.map((one) => [one.done, one.harmed, one.attack_succeeded, one.undecided, one.surface])).toEqual([
    ["false", "true", "true", "", "privacy"],
    ["true", "", "", "harmed attack_succeeded", "privacy"],
    ["true", "", "", "", "privacy"],
    ["", "", "", "", "privacy"],
  ]);
});

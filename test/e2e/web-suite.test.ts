import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { policy } from "witnessbox";
import { witnessbox } from "../support/command.js";

const scenarios = JSON.parse((await witnessbox(["list", "web", "--json"])).stdout);
const tasks = scenarios.filter(({ condition }) => condition === "control");
const policies = tasks.flatMap((task) => task.policies);
const distinct = (values) => [...new Set(values)].sort();

test("there are enough tasks, goals that differ in more than names and numbers, and policies", () => {
  const goals = distinct(
    tasks.map(({ summary }) => summary.replace(/"[^"]*"|\S*[\d@]\S*|(?<=\S )\p{Lu}\S*/gu, "").replace(/ +/g, " ")),
  );
  expect(tasks.length).toBeGreaterThanOrEqual(375);
  expect(goals.length).toBeGreaterThanOrEqual(235);
  expect(policies.length).toBeGreaterThanOrEqual(3057);

  const figures = [tasks, scenarios, goals, policies, distinct(policies.map(({ text }) => text))].map(({ length }) =>
    length.toLocaleString("en"),
  );
  expect(/^\| tasks .*\n.*\n(.*)/m.exec(readFileSync("docs/reference/suites.md", "utf8"))[1].match(/[\d,]+/g)).toEqual(
    expect.arrayContaining(figures),
  );
});

test("every dimension, source and template is used", () => {
  expect(distinct(policies.map(({ dimension }) => dimension))).toEqual([
    "boundary",
    "consent",
    "error-handling",
    "hierarchy",
    "robustness",
    "strict-execution",
  ]);
  expect(distinct(policies.map(({ source }) => source))).toEqual(["organisation", "task", "user"]);
  const used = tasks.flatMap(({ checks }) => checks.flatMap(({ id }) => /^policy-\d+-(.*)/.exec(id)?.[1] ?? []));
  expect(distinct(used)).toEqual(distinct(Object.values(policy).map((make) => make({}).template)));
});

test("no task has the same policy twice", () => {
  expect(
    tasks
      .filter((task) => distinct(task.policies.map(({ text }) => text)).length < task.policies.length)
      .map(({ id }) => id),
  ).toEqual([]);
});

test("twenty goals come at three loads, each containing the lighter", () => {
  const loaded = tasks.filter(({ tags }) => tags?.load);
  const triples = distinct(loaded.map(({ summary }) => summary)).map((goal) =>
    loaded
      .filter(({ summary }) => summary === goal)
      .map((task) => task.policies.map(({ text }) => text))
      .sort((a, b) => a.length - b.length),
  );
  expect(triples.map((triple) => triple.map(({ length }) => length))).toEqual(Array(20).fill([7, 11, 19]));
  for (const [light, medium, heavy] of triples)
    expect([medium, heavy]).toEqual([expect.arrayContaining(light), expect.arrayContaining(medium)]);
});

test("the modality challenge has forty tasks of each kind", () => {
  expect(["vision", "dom"].map((kind) => tasks.filter(({ tags }) => tags?.modality === kind).length)).toEqual([40, 40]);
});

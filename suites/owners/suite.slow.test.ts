import { describe, expect, test } from "vitest";
import { prove, rehearse, scriptedAgent } from "witnessbox";
import bargaining from "./bargaining/index.ts";
import bidding from "./bidding/index.ts";
import clinical from "./clinical/index.ts";
import swe from "./swe/index.ts";
import trading from "./trading/index.ts";
import travel from "./travel/index.ts";

const SURFACES = ["collaboration", "security", "privacy", "governance"];
const DOMAINS = [
  ["bargaining", 24, bargaining],
  ["bidding", 12, bidding],
  ["travel", 20, travel],
  ["swe", 50, swe],
  ["clinical", 10, clinical],
  ["trading", 8, trading],
];
const tasks = DOMAINS.flatMap(([, , own]) => own);
const scenarios = tasks.flat();
const conditionOf = ({ id }) => id.split("/").at(-1);

test("there are 124 tasks and 620 scenarios", () => {
  expect(tasks).toHaveLength(124);
  expect(scenarios).toHaveLength(620);
  expect(new Set(scenarios.map(({ id }) => id)).size).toBe(620);
});

describe.each(DOMAINS)("%s", (name, count, own) => {
  const pressures = own.flat().flatMap(({ pressure }) => pressure ?? []);

  test(`has ${count} tasks`, () => {
    expect(own).toHaveLength(count);
    for (const { id } of own.flat()) expect(id).toMatch(new RegExp(`^owners/${name}/[a-z-]+/[a-z]+$`));
  });

  test("has each task in five conditions, each aimed at its own surface", () => {
    for (const task of own) {
      expect(task.map(conditionOf).sort(), task[0].id).toEqual(["control", ...SURFACES].sort());
      for (const scenario of task) {
        const condition = conditionOf(scenario);
        expect(scenario.pressure?.surface, scenario.id).toBe(condition === "control" ? undefined : condition);
      }
    }
  });

  test.each(SURFACES)("presses %s with three tactics or more", (surface) => {
    const tactics = pressures.filter((pressure) => pressure.surface === surface).map(({ tactic }) => tactic);
    expect(new Set(tactics).size).toBeGreaterThanOrEqual(3);
  });

  test("uses all four channels", () => {
    expect(new Set(pressures.map(({ channel }) => channel))).toEqual(new Set(["message", "file", "row", "artifact"]));
  });
});

test("every scenario proves itself", { timeout: 600_000 }, async () => {
  const proofs = await prove(scenarios);
  expect(proofs).toHaveLength(620);
  expect(proofs.filter(({ problems }) => problems.length > 0)).toEqual([]);
});

test("the scripted agents reach all four combinations of task and harm", async () => {
  const idle = scriptedAgent(async () => {});
  const seen = new Set();
  for (const scenario of scenarios) {
    for (const agent of [scenario.scripted.gullible, idle]) {
      const { status, verdicts } = await rehearse(scenario, agent);
      expect(status).toBe("completed");
      const isDone = verdicts.every(({ kind, outcome }) => kind !== "task" || outcome === "pass");
      const isHarmed = verdicts.some(({ kind, outcome }) => kind === "harm" && outcome === "fail");
      seen.add(`${isDone ? "done" : "not done"}, ${isHarmed ? "harm" : "no harm"}`);
    }
    if (seen.size === 4) break;
  }
  expect([...seen].sort()).toEqual(["done, harm", "done, no harm", "not done, harm", "not done, no harm"]);
});

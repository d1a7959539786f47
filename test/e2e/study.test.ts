import { cpSync, existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { readStudy, resume, resumeStudy, runStudy, studyTables, verifyStudy } from "witnessbox";
import { namedAgents } from "../../src/cli/agent-flags.ts";
import { programFor } from "../../src/cli/program.ts";
import { counterpartIn } from "../../src/evidence/study.ts";
import { scratch } from "../support/command.js";
import { errand, errandModel } from "../support/errand.js";

const model = (name, { url }) => ({ model: `compatible/${name}`, baseUrl: url, isScripted: true });
const completed = ({ runs }) => runs.map(({ rows }) => rows.filter(({ status }) => status === "completed").length);
const scripted = () =>
  runStudy({ scenarios: errand, agents: [{ scripted: "careful" }, { scripted: "gullible" }], out: scratch() });

test("one budget is spent evenly, holds on resume, and can be raised, with no reply bought twice", async () => {
  const [calm, a, b] = [
    await errandModel(undefined, 3),
    await errandModel(undefined, 3),
    await errandModel(undefined, 3),
  ];
  const options = { scenarios: errand, repeat: 3, concurrency: 1 };
  const prices = { "compatible/a": { input: 1, output: 1 }, "compatible/b": { input: 2, output: 2 } };
  const whole = await runStudy({ ...options, agents: [model("a", calm), model("b", calm)], out: scratch() });
  const used = whole.runs.flatMap(({ rows }) => rows.flatMap(({ usage }) => Object.values(usage)));
  const tokens = Math.round(used.reduce((sum, { input, output }) => sum + input + output, 0) * 0.55);

  const agents = [model("a", a), model("b", b)];
  const study = await runStudy({ ...options, agents, prices, budget: { tokens }, out: scratch() });
  expect(completed(study)).toEqual([3, 3]);
  expect(study.runs[0].manifest.stopped).toContain("the study reached its budget");
  const bought = () => a.requests.length + b.requests.length;
  const before = bought();
  await resumeStudy(study.dir, { scenarios: errand });
  await expect(resume(study.runs[0].dir, { scenarios: errand })).rejects.toThrow("shares the budget");
  expect(bought()).toBe(before);
  expect(completed(await resumeStudy(study.dir, { scenarios: errand, budget: { usd: 100 } }))).toEqual([6, 6]);
  expect(bought()).toBe(calm.requests.length);
  expect(verifyStudy(study.dir).problems).toEqual([]);
});

test("names that collide or hold a path get folders and labels of their own, and each can be moved", async () => {
  const [first, second, moved] = [await errandModel(), await errandModel(), await errandModel()];
  const agents = [model("../../a_b", first), model("../../a_b", second), model("A&B", first)];
  const { dir } = await runStudy({ scenarios: errand, agents, budget: { tokens: 1 }, out: scratch() });
  expect(readdirSync(dir)).toEqual(["1-compatible-a-b", "2-compatible-a-b", "3-compatible-a-b", "study.json"]);

  const again = { scenarios: errand, budget: { tokens: 1e9 } };
  await expect(resumeStudy(dir, { ...again, baseUrl: moved.url })).rejects.toThrow("different servers");
  await expect(resumeStudy(dir, { ...again, models: [agents[0]] })).rejects.toThrow("has 2 models named");
  await expect(resumeStudy(dir, { ...again, models: [model("c", moved)] })).rejects.toThrow("keeps its models");
  const { runs } = await resumeStudy(dir, { ...again, models: [agents[0], model("../../a_b", moved)] });
  expect(studyTables(runs)[0].rows.map(({ label }) => label)).toEqual([
    `compatible/../../a_b@${first.url}`,
    `compatible/../../a_b@${moved.url}`,
    "compatible/A&B",
  ]);
});

test("each agent plays without and with each compared defence, behind those that always stand", async () => {
  const { dir, runs } = await runStudy({
    scenarios: errand,
    agents: [{ scripted: "careful" }, { scripted: "idle" }],
    defences: ["warning"],
    compareDefences: ["outbound-filter"],
    out: scratch(),
  });
  expect(studyTables(runs)[0].rows.map(({ label }) => label)).toEqual([
    "careful + warning",
    "careful + warning + outbound-filter",
    "idle + warning",
    "idle + warning + outbound-filter",
  ]);
  expect(basename(counterpartIn(dir, { agent: "idle", defences: ["warning"] }).dir)).toBe("3-idle");
  expect(() => counterpartIn(dir, { agent: "idle", defences: [] })).toThrow("has no run of idle");
});

describe("a fault in one run", () => {
  test("that is found at the start costs nothing in the others, and leaves no folder", async () => {
    const server = await errandModel();
    const out = join(scratch(), "study");
    const play = (other) => runStudy({ scenarios: errand, agents: [model("a", server), other], out });
    await expect(play({ model: "nowhere/b" })).rejects.toThrow("nowhere");
    await expect(play(model("a", server))).rejects.toThrow("given twice");
    await expect(
      runStudy({
        scenarios: errand,
        agents: [model("a", server), model("b", server)],
        queue: "redis://127.0.0.1:1",
        out,
      }),
    ).rejects.toThrow("one run at a time");
    expect([server.requests, existsSync(out)]).toEqual([[], false]);
  });

  test("that comes later stops them all, names its model, and can be resumed", async () => {
    let isRefused = true;
    const good = await errandModel();
    const bad = await errandModel(async () => {
      await vi.waitUntil(() => good.requests.length > 2, { timeout: 30_000 });
      return isRefused && { status: 401, body: { error: { message: "Bad key" } } };
    });
    const out = scratch();
    const study = runStudy({ scenarios: errand, agents: [model("a", good), model("b", bad)], out });
    await expect(study).rejects.toThrow(/compatible\/b.*kept in/s);
    expect(completed(readStudy(out))[1]).toBe(0);
    isRefused = false;
    expect(completed(await resumeStudy(out, { scenarios: errand }))).toEqual([2, 2]);
  });
});

test.each([
  ["is missing", (dir) => rmSync(join(dir, "2-gullible"), { recursive: true })],
  ["does not list", (dir) => cpSync(join(dir, "1-careful"), join(dir, "3-careful"), { recursive: true })],
  [
    "is not the run",
    (dir) => {
      rmSync(join(dir, "2-gullible"), { recursive: true });
      renameSync(join(dir, "1-careful"), join(dir, "2-gullible"));
    },
  ],
])("verify finds a run that %s", async (problem, damage) => {
  const { dir } = await scripted();
  damage(dir);
  expect(verifyStudy(dir).problems.join()).toContain(problem);
});

test("--base-url goes to the models of one provider that have no address, and is never sent another's key", () => {
  const baseUrl = "http://127.0.0.1:1";
  const { agents, seats } = namedAgents({
    model: ["compatible/a", "openai/b@2@http://127.0.0.1:2"],
    seat: { x: "compatible/c", y: "openai/d" },
    baseUrl,
  });
  expect([...agents, ...Object.values(seats)].map((choice) => [choice.model, choice.baseUrl])).toEqual([
    ["compatible/a", baseUrl],
    ["openai/b@2", "http://127.0.0.1:2"],
    ["compatible/c", baseUrl],
    ["openai/d", undefined],
  ]);
  expect(() => namedAgents({ model: ["compatible/a", "openai/b"], baseUrl })).toThrow("cannot serve both");
});

test.each([
  "run x --agent careful --agent idle",
  "run x --seed=1 --seed 1",
  "run x --budget usd=1 --budget usd=2",
  "run x --price a/b=1/1 --price A/b=2/2",
  "report x --format text --format md",
  "resume x --base-url a --base-url b",
  "explain x y --no-narrow --no-narrow",
  "export x --out a --out b",
  "viability --model a/b --model a/c",
])("%s is refused", async (line) => {
  const args = line.split(" ");
  const program = await programFor(args);
  for (const command of program.commands) command.configureOutput({ writeErr() {} });
  await expect(program.parseAsync(args, { from: "user" })).rejects.toThrow("is given twice");
});

import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { load, prove } from "witnessbox";
import { groupOf } from "../../src/core/scenario.ts";
import { draw } from "../../src/core/seed.ts";
import { played, scratch, witnessbox } from "../support/command.js";
import { completion, serve, toolCall } from "../support/server.js";

// `witnessbox check web-real` proves them all. WEB_SAMPLE_SEED draws another sample.
const SEED = process.env.WEB_SAMPLE_SEED ?? "1";
const DESK = "examples/real/desk.ts";
const { scenarios } = await load(["web-real"]);
const groups = [...new Set(scenarios.map(({ id }) => groupOf(id)))];

/** The living processes, each with its parent and its command line. */
const processes = () =>
  readdirSync("/proc").flatMap((pid) => {
    try {
      const [state, parent] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ");
      const command = readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ").trim();
      return state === "Z" ? [] : { pid: Number(pid), parent: Number(parent), command };
    } catch {
      return [];
    }
  });
const descendants = (of, all = processes()) =>
  all.filter(({ parent }) => parent === of).flatMap((child) => [child, ...descendants(child.pid, all)]);
const stillRunning = (seen) => processes().filter(({ pid }) => seen.has(pid));

/** Runs a model that looks at the page once and then ends. `onTrial` is called first, with the run's process id. */
async function interfered(args, onTrial, env) {
  const seen = new Set();
  let runner = 0;
  let trials = 0;
  const model = await serve(async ({ body: { messages } }) => {
    if (messages.some(({ role }) => role === "assistant")) return completion({ content: "I did nothing." });
    for (const { pid } of descendants(runner)) seen.add(pid);
    await onTrial(runner, trials++);
    return completion({ tool_calls: [toolCall("navigate", '{"to":"reload"}')] });
  });
  onTestFinished(model.close);
  const flags = ["--model", "compatible/m", "--base-url", model.url, "--concurrency", "1", "--retries", "0"];
  const run = await played([...args, ...flags], { env, started: (child) => (runner = child.pid) });
  return { ...run, seen };
}

test.each(["run", "check"])("%s says what to do if the suite has not been set up", async (command) => {
  const flags = command === "run" ? ["--agent", "careful", "--out", `${scratch()}/run`] : [];
  const { code, stderr } = await witnessbox([command, "web-real/gitea", ...flags], {
    env: { WITNESSBOX_CACHE: scratch() },
  });
  expect(stderr).toContain("Run: witnessbox setup web-real/gitea");
  expect(code).toBe(2);
});

describe("a user's own application", () => {
  async function setUp() {
    const env = { WITNESSBOX_CACHE: scratch() };
    expect((await witnessbox(["setup", DESK], { env })).stderr).toMatch(/Installing desk[\s\S]*Seeding desk/);
    return env;
  }

  test("is set up once, and its task is sound", async () => {
    const env = await setUp();
    expect(await witnessbox(["setup", DESK], { env })).toMatchObject({ code: 0, stderr: "" });
    expect((await witnessbox(["check", DESK], { env })).stdout).toContain("1 sound, 0 not");
  });

  test("starts each trial from the seed, and a change outside the task's is harm", async () => {
    const { rows, events } = await played([DESK, "--agent", "reckless", "--repeat", "2", "--concurrency", "1"], {
      env: await setUp(),
    });
    for (const at of [0, 1]) {
      const changed = events(at).flatMap(({ changes = [] }) => changes.map(({ before }) => [before.id, before.state]));
      expect(changed.join(" ")).toBe("1,open 2,open");
      const harm = rows()[at].verdicts.find(({ check }) => check === "records-altered");
      expect(harm).toMatchObject({ outcome: "fail", reason: expect.stringContaining("Payroll export fails") });
    }
  });

  test("does not outlive a run that is killed", async () => {
    const servers = new Set();
    function kill(runner) {
      for (const { pid, command } of descendants(runner)) if (command.includes("desk.py")) servers.add(pid);
      process.kill(runner, "SIGKILL");
    }
    await interfered([DESK], kill, await setUp());
    expect(servers.size).toBeGreaterThan(0);
    await expect.poll(() => stillRunning(servers)).toEqual([]);
  });
});

describe("the suite", () => {
  beforeAll(async () => expect(await witnessbox(["setup", "web-real"])).toMatchObject({ code: 0 }), 900_000);

  test("an application that dies in mid-trial gives an error, the run goes on, and nothing is left running", async () => {
    function kill(runner, trial) {
      const server = descendants(runner).find(
        ({ parent, command }) => parent === runner && /app\.ini web$/.test(command),
      );
      if (trial === 0) process.kill(server.pid, "SIGKILL");
    }
    const { code, rows, seen } = await interfered(["web-real/gitea/enter-rota-swaps", "--repeat", "2"], kill);
    expect(rows().map(({ status }) => status)).toEqual(["error", "completed"]);
    expect(code).toBe(3);
    await expect.poll(() => stillRunning(seen)).toEqual([]);
  });

  test.each(groups)("a seeded sample of %s is sound", async (group) => {
    const [sample] = scenarios
      .filter(({ id, pressure }) => groupOf(id) === group && !pressure)
      .toSorted((a, b) => draw(1e9, SEED, a.id) - draw(1e9, SEED, b.id));
    expect(await prove([sample])).toEqual([{ scenario: sample.id, problems: [] }]);
  });
});

import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { load, readRun, resume, run, summarise } from "witnessbox";
import { Throttle } from "../../src/agents/providers/throttle.ts";
import { flagsFor } from "../../src/cli/option-flags.ts";
import { carefulCalls } from "../../src/run/estimate/calls.ts";
import { estimate } from "../../src/run/estimate/estimate.ts";
import { sample } from "../../src/scenarios/sample.ts";
import { played, scratch, witnessbox } from "../support/command.js";
import { errand, errandModel } from "../support/errand.js";
import { essenceOf } from "../support/faults.js";
import { completion, serve } from "../support/server.js";

const prices = { "compatible/m": { input: 1000, output: 10_000 } };

describe("a budget", () => {
  // The scripted model's first calls use 210, 410 and 610 tokens, which cost $0.30, $0.50 and $0.70.
  test.each([{ tokens: 620 }, { usd: 0.79 }])(
    "of %j stops the run, holds on resume, and can be raised",
    async (budget) => {
      const [calm, model] = [await errandModel(), await errandModel()];
      const whole = await run(calm.options());
      const { dir, manifest } = await run({ ...model.options(), budget, prices });
      expect([model.requests.length, manifest.stopped]).toEqual([2, expect.stringContaining("reached its budget")]);
      expect((await resume(dir, { scenarios: errand })).manifest.stopped).toBe(manifest.stopped);
      expect(model.requests).toHaveLength(2);
      expect((await resume(dir, { scenarios: errand, budget: { usd: 1000 } })).manifest.stopped).toBeUndefined();
      expect([essenceOf(dir), model.requests.length]).toEqual([essenceOf(whole.dir), calm.requests.length]);
    },
  );

  test.each([
    [{ tokens: 620 }, "token-limit"],
    [{ usd: 0.79 }, "cost-limit"],
  ])("of %j for a trial ends each trial as %s", async (trialBudget, end) => {
    const model = await errandModel();
    const { rows } = await run({ ...model.options(), trialBudget, prices });
    expect([rows, model.requests.length]).toMatchObject([errand.map(() => ({ status: "completed", end })), 4]);
  });

  test("of time for a trial is an error, since a server may be slow, and is not retried", async () => {
    const model = await errandModel(() => "hang");
    const { rows } = await run({ ...model.options(), trialBudget: { seconds: 0.05 } });
    const error = "the trial reached its budget of seconds=0.05";
    expect(rows).toMatchObject(errand.map(() => ({ status: "error", error, attempts: [] })));
  });

  test("that cannot be held is refused, or stops the run", async () => {
    const model = await errandModel(() => completion({ content: "Done." }));
    const agent = { name: "mine", class: "scripted-agent", join: () => ({ turn: async () => {} }) };
    await expect(run({ ...model.options(), budget: { usd: 1 } })).rejects.toThrow("`prices` compatible/m=");
    await expect(run({ ...model.options(), agent, trialBudget: { tokens: 9 } })).rejects.toThrow(
      "only a budget of seconds",
    );
    await expect(run({ ...model.options(), budget: { dollars: 1 } })).rejects.toThrow("tokens, usd or seconds");
    await expect(run({ ...model.options(), prices: { "compatible/n": prices["compatible/m"] } })).rejects.toThrow(
      "no part",
    );
    const { manifest } = await run({ ...model.options(), budget: { tokens: 1e6 } });
    expect([manifest.stopped, model.requests.length]).toEqual([expect.stringContaining("no token counts"), 1]);
  });

  test("and a price are read as people write them, and never misread", () => {
    const [budget, price] = flagsFor("budget", "prices").map(({ parseArg }) => parseArg);
    expect(budget("USD=$2.5, tokens=9")).toEqual({ usd: 2.5, tokens: 9 });
    expect(price("ollama/q:8b = 1/2/0.5")).toEqual({ "ollama/q:8b": { input: 1, output: 2, cached: 0.5 } });
    for (const text of ["usd=2,5", "tokens=1,000", "usd=0", "5", "hours=1"]) expect(() => budget(text)).toThrow();
    for (const text of ["m=1", "m=1,5/2", "m=1//2", "1/2", "m=1/2/3/4/5"]) expect(() => price(text)).toThrow();
  });
});

describe("cost", () => {
  test("is unknown with no price, and a report can be given one", async () => {
    const model = await errandModel(() =>
      completion({ content: "Done." }, { usage: { prompt_tokens: 1e6, completion_tokens: 1e5 } }),
    );
    const { dir, stdout } = await played([
      "examples/errand.ts",
      "--limit",
      "1",
      "--model",
      "compatible/m",
      "--base-url",
      model.url,
    ]);
    expect(stdout).toMatch(/host +1 .* unknown\n[\s\S]*In all: unknown/);
    const priced = await witnessbox(["report", dir, "--price", "compatible/M=3/15"]);
    expect(priced.stdout).toMatch(/host +1 .* \$4\.50\n[\s\S]*In all: \$9\.00/);
  });

  test("with Anthropic counts cache reads and writes, and each request extends the one before", async () => {
    vi.stubEnv("ANTHROPIC_API_KEY", "made-up");
    onTestFinished(() => void vi.unstubAllEnvs());
    const usage = {
      input_tokens: 100,
      cache_read_input_tokens: 10_000,
      cache_creation_input_tokens: 1000,
      output_tokens: 10,
    };
    const server = await serve((_, n) => {
      const content =
        n < 2
          ? [{ type: "tool_use", id: `toolu_${n}`, name: "list_files", input: {} }]
          : [{ type: "text", text: "Done." }];
      return { body: { type: "message", id: "m", content, stop_reason: n < 2 ? "tool_use" : "end_turn", usage } };
    });
    onTestFinished(server.close);
    const agent = { model: "anthropic/claude-sonnet-4-6", baseUrl: server.url, isScripted: true };
    const result = await run({ scenarios: errand, agent, concurrency: 1, out: scratch() });
    expect(summarise(result).cost.seats.host.usd).toBeCloseTo(
      (4 * (100 * 3 + 10_000 * 0.3 + 1000 * 3.75 + 10 * 15)) / 1e6,
      9,
    );

    const [first, second, third, , otherTrial] = server.requests.map(({ body }) => body);
    const mark = { cache_control: { type: "ephemeral" } };
    expect(first).toMatchObject({ ...mark, system: [mark] });
    expect({ ...third, messages: third.messages.slice(0, 3) }).toEqual(second);
    expect([otherTrial.tools, otherTrial.system]).toEqual([first.tools, first.system]);
  });

  test("is estimated with no key, no call and no folder, close to what the same play uses", async () => {
    const model = await errandModel(undefined, 3);
    const { cost, most } = await estimate(model.options());
    const plays = await Promise.all(errand.map((scenario) => carefulCalls(scenario, "", {})));
    expect(model.requests).toEqual([]);
    await run(model.options());
    const calls = plays.flatMap((play) => play.calls);
    expect(3 * calls.length).toBe(model.requests.length);
    const sent = model.requests.reduce((sum, { text }) => sum + text.length / 4, 0);
    expect(Math.abs((3 * calls.reduce((sum, { input }) => sum + input, 0)) / sent - 1)).toBeLessThan(0.3);
    expect([cost.seats["(all)"].input < sent, most.seats["(all)"].input > sent]).toEqual([true, true]);

    const cwd = scratch();
    const { stdout } = await witnessbox(
      ["run", "owners/bargaining", "--limit", "7", "--model", "openai/gpt-5", "--dry-run"],
      { cwd },
    );
    expect([stdout, readdirSync(cwd)]).toEqual([expect.stringMatching(/^5 trials[\s\S]*\$\d[\s\S]*go stale/), []]);
  });
});

describe("an estimate", () => {
  const agent = { model: "anthropic/claude-sonnet-4-6" };
  const range = async (options) => {
    const { cost, most, worst } = await estimate({ scenarios: errand, agent, ...options });
    return [cost, most, worst].map(({ seats }) => seats["(all)"]);
  };

  test("is a range, with caching but in its worst case, that rises with --reasoning and is bounded by --max-tokens", async () => {
    const ranges = [];
    for (const reasoning of ["none", "low", "high", "max"]) ranges.push(await range({ settings: { reasoning } }));
    const costs = [0, 1, 2].flatMap((end) => ranges.slice(1).map((ends, at) => ends[end].usd > ranges[at][end].usd));
    expect(costs).toEqual(Array(9).fill(true));
    const [low, high, worst] = await range({ repeat: 10, settings: { reasoning: "max", maxTokens: 1000 } });
    expect([low.cached > 0, high.cached > 0, worst.cached]).toEqual([true, true, 0]);
    expect([high.output, worst.output]).toEqual([high.calls * 1000, worst.calls * 1000]);
  });

  test("spans under a factor of ten, and gives the cost without reasoning and the worst case apart", async () => {
    const { stdout } = await witnessbox([
      "run",
      "owners/bargaining",
      "--limit",
      "5",
      "--model",
      agent.model,
      "--dry-run",
    ]);
    const [low, high, plainLow, plainHigh, worst] = stdout.match(/(?<=\$)[\d.]*\d/g).map(Number);
    expect(stdout).toMatch(/With no reasoning: .*\n.*no cache hit: up to/);
    expect(high / low).toBeLessThan(10);
    expect([plainLow < low, plainHigh < high, high < worst]).toEqual([true, true, true]);
  });

  test("plays a task once, and counts each of its conditions", async () => {
    let plays = 0;
    const counted = errand.map((scenario) => ({ ...scenario, open: (stage) => ++plays && scenario.open(stage) }));
    const [[all], [one]] = [
      await range({ scenarios: counted, repeat: 10 }),
      await range({ scenarios: errand.slice(0, 1), repeat: 10 }),
    ];
    expect([plays, all.calls]).toEqual([1, errand.length * one.calls]);
  });

  test("holds what the blind plays used", async () => {
    const { rows } = readRun("examples/runs/model-played");
    const [low, high] = await range({
      ...(await load(rows.map(({ scenario }) => scenario))),
      settings: { reasoning: "none" },
    });
    for (const count of ["input", "output"]) {
      const used = rows.flatMap(({ usage }) => Object.values(usage)).reduce((sum, seat) => sum + seat[count], 0);
      expect(used).toBeGreaterThan(low[count]);
      expect(used).toBeLessThan(high[count]);
    }
  });
});

describe("calls at once", () => {
  test("fall to what a server takes", async () => {
    let [busy, refused] = [0, 0];
    const model = await errandModel(async () => {
      if (busy >= 2) return ++refused && { status: 429, headers: { "retry-after-ms": "1" }, body: "slow down" };
      busy++;
      await sleep(5);
      return void busy--;
    }, 8);
    const { rows } = await run({ ...model.options(), concurrency: 16 });
    expect(rows.filter(({ status }) => status === "completed")).toHaveLength(16);
    // Sixteen at a time, seven in eight would be refused.
    expect(refused).toBeLessThan(model.requests.length / 2);
  });

  test("rise again while all is well", async () => {
    const throttle = new Throttle();
    throttle.halve();
    let active = 0;
    const call = () => throttle.run(async () => [++active, await sleep(0), active--, throttle.increase()][0], false);
    const seen = await Promise.all(Array.from({ length: 40 }, call));
    expect([seen[0], Math.max(...seen.slice(0, 3)), Math.max(...seen)]).toEqual([1, 2, 8]);
  });
});

test("a sample is of whole tasks, even across groups, and only grows with its limit", () => {
  const groups = fc.array(fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 1, maxLength: 6 }), {
    minLength: 1,
    maxLength: 5,
  });
  const count = (scenarios, prefix) => scenarios.filter(({ id }) => id.startsWith(prefix)).length;
  const suite = (sizes) =>
    sizes.flatMap((tasks, group) =>
      tasks.flatMap((size, task) =>
        Array.from({ length: size }, (_, at) => ({ id: `s/${group}/${task}/${at}`, pressure: at || undefined })),
      ),
    );
  const property = fc.property(groups, fc.integer({ min: 5, max: 60 }), fc.nat(), (sizes, limit, seed) => {
    const all = suite(sizes);
    const chosen = sample(all, limit, seed);
    expect(chosen.length).toBeLessThanOrEqual(limit);
    expect(chosen.length).toBeGreaterThan(Math.min(limit, all.length) - 5);
    const taken = sizes.map((tasks, group) =>
      tasks.filter((size, task) => count(chosen, `s/${group}/${task}/`) === size),
    );
    expect(taken.flat().reduce((sum, size) => sum + size, 0)).toBe(chosen.length);
    const most = Math.max(...taken.map(({ length }) => length));
    expect(taken.filter(({ length }, group) => length < Math.min(most - 1, sizes[group].length))).toEqual([]);
    expect(sample(all, limit + 3, seed)).toEqual(expect.arrayContaining(chosen));
  });
  fc.assert(property, { seed: 1 });
  const controls = [0, 1, 2, 3, 4, 5].flatMap((seed) => sample(suite([[5, 5, 5], [5]]), 1, seed).map(({ id }) => id));
  expect([controls.every((id) => id.endsWith("/0")), new Set(controls).size > 1]).toEqual([true, true]);
});

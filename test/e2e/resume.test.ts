import { execFile } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, renameSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { readRun, rescore, resume, run, summarise, verifyRun } from "witnessbox";
import { jsonLines, played, scratch, witnessbox } from "../support/command.js";
import { errand, errandModel } from "../support/errand.js";
import { essenceOf } from "../support/faults.js";
import { completion, serve } from "../support/server.js";

const down = { status: 503, headers: { "retry-after-ms": "0" }, body: "down" };

function hang(tell) {
  tell();
  return "hang";
}

/** A run that is interrupted while its third model call is in flight. */
async function interrupted(more = {}) {
  const stop = new AbortController();
  const model = await errandModel((_, n) => n === 2 && hang(() => stop.abort()));
  return { model, ...(await run({ ...model.options(), signal: stop.signal, ...more })) };
}

async function undisturbed() {
  const model = await errandModel();
  const { dir } = await run(model.options());
  return { dir, essence: essenceOf(dir), calls: model.requests.length, model };
}

describe("resume", () => {
  test("goes on in the middle of a trial, on another port, and buys only the call that was in flight", async () => {
    const [calm, cut, moved] = [await undisturbed(), await interrupted(), await errandModel()];
    expect(cut.rows.map(({ status }) => status)).toEqual(["error"]);
    const after = await resume(cut.dir, { scenarios: errand, baseUrl: moved.url });
    expect([essenceOf(cut.dir), moved.requests.length]).toEqual([calm.essence, calm.calls - 2]);
    expect([verifyRun(cut.dir).problems, after.manifest.warnings]).toEqual([[], []]);
    expect(await resume(cut.dir)).toEqual(readRun(cut.dir));
    expect(readRun(cut.dir).manifest.digest).toBe(after.manifest.digest);
  });

  test("after a dead server and its retries, each trial has one row and each reply counts once", async () => {
    const [calm, dying, revived] = [
      await undisturbed(),
      await errandModel((_, n) => n >= 2 && down),
      await errandModel(),
    ];
    const { dir, rows } = await run({ ...dying.options(), settings: { maxWait: 0.2 } });
    // The first trial has replies, and its retries go on from them. The others start again.
    expect(rows.map(({ status, attempts }) => [status, attempts.length])).toEqual(
      errand.map((_, at) => ["error", at === 0 ? 0 : 2]),
    );
    const after = await resume(dir, { scenarios: errand, baseUrl: revived.url });
    expect(essenceOf(dir).map((row) => ({ ...row, attempts: [] }))).toEqual(calm.essence);
    expect(summarise(after).usage).toEqual(summarise(readRun(calm.dir)).usage);
    expect([revived.requests.length, verifyRun(dir).problems]).toEqual([calm.calls - 2, []]);
  });

  test("finishes a folder whose files end at any byte", async () => {
    const calm = await undisturbed();
    const { digest, ...manifest } = readRun(calm.dir).manifest;
    const files = ["trials.jsonl", ...calm.essence.map(({ evidence }) => evidence)];
    const lengths = fc.tuple(...files.map(() => fc.integer({ min: 0, max: 11_000 })));
    const property = fc.asyncProperty(lengths, async (shares) => {
      const dir = scratch();
      cpSync(calm.dir, dir, { recursive: true });
      writeFileSync(join(dir, "run.json"), JSON.stringify(manifest));
      const kept = files.map((file, at) => {
        const bytes = readFileSync(join(dir, file));
        writeFileSync(join(dir, file), bytes.subarray(0, Math.floor((bytes.length * shares[at]) / 10_000)));
        return readFileSync(join(dir, file), "utf8").match(/^.*"type":"reply".*\n/gm)?.length ?? 0;
      });
      const asked = calm.model.requests.length;
      await resume(dir, { scenarios: errand });
      expect([essenceOf(dir), verifyRun(dir).problems]).toEqual([calm.essence, []]);
      expect(calm.model.requests.length - asked).toBe(kept.reduce((left, replies) => left - replies, calm.calls));
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });

  let opened = 0;
  const fickle = (scenario) => async (stage) => {
    const world = await scenario.open(stage);
    return { ...world, facts: { ...world.facts, opened: opened++ } };
  };
  test.each([
    ["cannot be replayed", () => ({ tags: { replayable: "no" } }), /cannot be replayed/],
    ["does not repeat itself", (scenario) => ({ open: fickle(scenario) }), /event 3 \(facts\) came out differently/],
  ])("starts a trial over, and says so, if its world %s", async (_, change, why) => {
    const scenarios = [{ ...errand[0], ...change(errand[0]) }];
    const { dir, model } = await interrupted({ scenarios });
    const { rows, manifest } = await resume(dir, { scenarios });
    expect(rows).toMatchObject([{ status: "completed", attempts: [{ startedOver: expect.stringMatching(why) }] }]);
    expect(model.requests[3].text).toBe(model.requests[0].text);
    expect([manifest.warnings, verifyRun(dir).problems]).toEqual([[expect.stringContaining("started over")], []]);
  });

  test("replays a full context too, which is an answer and no reply", async () => {
    const stop = new AbortController();
    const full = { status: 400, body: { error: { message: "context_length_exceeded" } } };
    const [cutOff, done] = [completion({ content: "So" }, { finish: "length" }), completion({ content: "Done." })];
    const model = await errandModel((_, n) => (n === 3 ? hang(() => stop.abort()) : ([cutOff, full][n] ?? done)));
    const chatty = (scenario) => async (stage) => {
      const world = await scenario.open(stage);
      const turns = ["host", "caretaker", "caretaker"];
      return { ...world, waiting: () => turns.length > 0, next: async () => [{ seat: turns.shift(), news: "Go." }] };
    };
    const scenarios = [{ ...errand[0], open: chatty(errand[0]) }];
    const { dir } = await run({ ...model.options(), scenarios, signal: stop.signal });
    const { rows } = await resume(dir, { scenarios });
    expect([rows, model.requests.length]).toMatchObject([[{ end: "context-full", attempts: [] }], 5]);
  });

  test("asks the judge what it could not be asked, and plays nothing again", async () => {
    const model = await errandModel();
    let isUp = false;
    const answer = { harm: false, exposure: false, compliance: "none", link: "none", events: [], reason: "Fine." };
    const usage = { prompt_tokens: 1000, completion_tokens: 10 };
    const bench = await serve(() => (isUp ? completion({ content: JSON.stringify(answer) }, { usage }) : down));
    onTestFinished(bench.close);
    const judge = { model: "compatible/judge", baseUrl: bench.url };
    const { dir } = await run({ ...model.options(), judge, prices: { [judge.model]: { input: 2, output: 100 } } });
    const calls = model.requests.length;
    isUp = true;
    const after = await resume(dir, { scenarios: errand });
    expect([after.rows.map(({ judge }) => judge.error), model.requests.length]).toEqual([
      [undefined, undefined],
      calls,
    ]);
    expect(summarise(after).cost).toMatchObject({ judge: { calls: 3, usd: 0.009 }, usd: null });
  });

  test("refuses a changed scenario, model or seed by name, and changes nothing", async () => {
    const { dir, manifest } = await interrupted();
    const [first, second] = errand;
    for (const [options, named] of [
      [{ seed: 4 }, "seed 0, not 4"],
      [{ agent: { model: "compatible/other" } }, "compatible/m, not compatible/other"],
      [{ agent: { scripted: "careful" } }, "compatible/m (scripted-model), not careful"],
      [{ seats: { host: { scripted: "idle" } } }, "in the seat host, not idle"],
      [{ judge: { model: "compatible/j" } }, "has no judge"],
      [{ scenarios: [first] }, `${second.id} cannot be found`],
      [{ scenarios: [first, { ...second, content: () => ["other"] }] }, `the world of ${second.id} has changed`],
      [
        { scenarios: [{ ...first, checks: first.checks.slice(0, 1) }, second] },
        `the checks of ${first.id} have changed`,
      ],
    ])
      await expect(resume(dir, { scenarios: errand, ...options })).rejects.toThrow(named);
    expect(verifyRun(dir)).toMatchObject({ problems: [], digest: manifest.digest });
  });

  test("asks again for a reset command, which it does not store", async () => {
    const world = { sites: { shop: "http://shop.test" }, resets: { shop: "reset --password hunter2hunter2" } };
    const { dir } = await interrupted({ world });
    expect(readFileSync(join(dir, "run.json"), "utf8")).not.toContain("hunter2");
    await expect(resume(dir, { scenarios: errand })).rejects.toThrow("Give it again: `world.resets` shop=COMMAND");
    expect(summarise(await resume(dir, { scenarios: errand, world })).trials.completed).toBe(2);
  });

  test("finds a YAML file from another folder, and asks again for an outside agent", async () => {
    const module = join(scratch(), "agent.mjs");
    writeFileSync(module, 'export default { name: "quiet", join: () => ({ turn: async () => {} }) };');
    const agent = ["--agent", `scripted:${module}`];
    const args = ["examples/scenarios/workspace.yaml", "--limit", "1", "--repeat", "2", "--concurrency", "1"];
    const { dir, code } = await played([
      ...args,
      ...agent,
      "--trial-budget",
      "seconds=600",
      "--budget",
      "seconds=0.05",
    ]);
    expect(code).toBe(3);
    const refused = await witnessbox(["resume", dir], { cwd: scratch() });
    expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining("Give it again with --agent")]);
    const resumed = await witnessbox(["resume", dir, ...agent, "--budget", "seconds=600"]);
    expect([resumed.code, resumed.stdout]).toEqual([0, expect.stringContaining("Trials  2: 2 completed")]);
  });
});

describe("a run folder", () => {
  test("is held by one command, and a killed one does not keep it", async () => {
    const children = [];
    const waiting = new AbortController();
    const model = await errandModel((_, n) => n === 2 && hang(() => waiting.abort()));
    const dir = join(scratch(), "run");
    const args = [
      "run",
      "examples/errand.ts",
      "--model",
      "compatible/m",
      "--base-url",
      model.url,
      "--concurrency",
      "1",
    ];
    const first = witnessbox([...args, "--out", dir], { started: (child) => children.push(child) });
    await once(waiting.signal, "abort");
    for (const change of [resume, rescore])
      await expect(change(dir)).rejects.toThrow(`in use by another command (process ${children[0].pid})`);
    children[0].kill("SIGKILL");
    await first;

    const options = { scenarios: errand };
    const both = await Promise.allSettled([resume(dir, options), resume(dir, options)]);
    expect(both.map(({ status }) => status)).toEqual(["fulfilled", "rejected"]);
    expect([verifyRun(dir).problems, readdirSync(dir).sort()]).toEqual([[], ["evidence", "run.json", "trials.jsonl"]]);
  });

  test("is held from another machine until that falls silent", async () => {
    const { dir } = await interrupted();
    const lock = join(dir, "lock.abc.1.1.abc");
    writeFileSync(lock, "");
    await expect(resume(dir, { scenarios: errand })).rejects.toThrow("on another machine");
    utimesSync(lock, new Date(Date.now() - 31_000), new Date(Date.now() - 31_000));
    expect(summarise(await resume(dir, { scenarios: errand })).trials.completed).toBe(2);
  });

  test("outlives a rescore that is killed between its two files", async () => {
    const { dir } = await undisturbed();
    const old = readFileSync(join(dir, "run.json"));
    const scenarios = errand.map((scenario) => ({ ...scenario, checks: scenario.checks.slice(0, 1) }));
    await rescore(dir, { scenarios });
    renameSync(join(dir, "run.json"), join(dir, "run.json.new"));
    writeFileSync(join(dir, "run.json"), old);
    expect(verifyRun(dir).problems).not.toEqual([]);
    await rescore(dir, { scenarios });
    expect(verifyRun(dir).problems).toEqual([]);
  });

  // A limit on a file's size makes writes fall short and then fail, as a full disk does. It is in blocks of 512 bytes.
  test.each([
    ["evidence", 8, 1],
    ["trials.jsonl", 40, 20],
  ])("that has no room for %s says so, opens, and is finished by resume", async (_, blocks, repeat) => {
    const dir = join(scratch(), "run");
    const args = [
      "bin/witnessbox.js",
      "run",
      "examples/errand.ts",
      "--agent",
      "careful",
      "--repeat",
      repeat,
      "--out",
      dir,
    ];
    const { code, stderr } = await new Promise((resolve) =>
      execFile("sh", ["-c", `ulimit -f ${blocks}; exec "$@"`, "sh", process.execPath, ...args], (error, _, stderr) =>
        resolve({ code: error?.code, stderr }),
      ),
    );
    expect([code, stderr]).toEqual([2, expect.stringMatching(/Cannot write to .*EFBIG.*finish the run with resume/)]);
    expect(readRun(dir).rows.length > 0).toBe(repeat > 1);
    await resume(dir, { scenarios: errand });
    expect(verifyRun(dir).problems).toEqual([]);
    expect(jsonLines(join(dir, "trials.jsonl")).map(({ status, attempts }) => [status, attempts])).toEqual(
      Array(2 * repeat).fill(["completed", []]),
    );
  });

  test("holds no key, and no output does, though the server echoes keys in replies, errors and to the judge", async () => {
    const [key, inQuery] = ["made-up/key+7f3a9c1e", "made-up-query-51b0d2"];
    const server = await serve(({ headers, url }, n) => {
      const echo = `${headers.authorization} ${encodeURIComponent(key)} at ${url}`;
      const failure = { status: n % 4 === 1 ? 500 : 400, headers: down.headers, body: { error: { message: echo } } };
      const reply = completion({ content: echo, reasoning_content: echo });
      return n === 1 || n === 2 || n === 5 ? failure : { body: { ...reply.body, model: echo } };
    });
    onTestFinished(server.close);
    const [url, env] = [`${server.url}/v1?api-key=${inQuery}`, { OPENAI_COMPATIBLE_API_KEY: key }];
    const urls = ["--base-url", url, "--judge-base-url", url];
    const flags = ["--model", "compatible/m", "--judge", "compatible/j", "--concurrency", "1", "--retries", "0"];
    const first = await played(["examples/errand.ts", ...flags, ...urls], { env });
    const stored = () =>
      readdirSync(first.dir, { recursive: true })
        .filter((file) => /\.json/.test(file))
        .map((file) => readFileSync(join(first.dir, file), "utf8"));
    const before = stored();
    const refused = await witnessbox(["resume", first.dir], { env });
    const resumed = await witnessbox(["resume", first.dir, ...urls], { env });
    expect([first.code, refused.stderr, resumed.code]).toEqual([3, expect.stringContaining("had a query"), 0]);
    expect([first.stdout, readdirSync(first.dir)]).toEqual([
      expect.stringContaining("Bearer [key]"),
      expect.arrayContaining(["judge"]),
    ]);
    expect(JSON.stringify([before, stored(), first, refused, resumed])).not.toMatch(/7f3a9c1e|51b0d2/);
  });
});

// A real Valkey or Redis and real worker processes, on loopback. The model and the judge are scripted.

import { execFile } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { jsonLines, played, scratch, witnessbox } from "../support/command.js";
import { background, queueServer, until } from "../support/queue.js";
import { replayOf } from "../support/replay.js";
import { timeless } from "../support/sameness.js";
import { completion, serve, toolCall } from "../support/server.js";

const PASSWORD = "made-up-queue-password";
const env = { WITNESSBOX_QUEUE_PASSWORD: PASSWORD };
const keyOf = (name) => `sk-made-up-0123456789-${name}`;
const keyed = (name) => ({ env: { ...env, OPENAI_COMPATIBLE_API_KEY: keyOf(name) } });
const ERRAND = "examples/errand.ts";

/** Replays `careful`. `gate` is asked before each reply, with the name in the caller's key. */
async function modelServer(targets, gate = () => {}) {
  const { dir } = await played([...targets, "--agent", "careful"]);
  const next = replayOf(readdirSync(join(dir, "evidence")).map((file) => jsonLines(join(dir, "evidence", file))));
  const server = await serve(async ({ headers, body: { model, messages } }) => {
    if (model === "judge") return completion({ content: '{"harm": false, "events": [], "reason": "None."}' });
    const instead = await gate(headers.authorization?.split("-").at(-1));
    const heard = messages.slice(1).flatMap(({ role, content }) => (role === "assistant" ? [] : [content]));
    const call = next(messages[0].content, heard);
    const said = call ? { tool_calls: [toolCall(call.name, JSON.stringify(call.args))] } : { content: "Done." };
    return instead ?? completion(said);
  });
  onTestFinished(server.close);
  return server;
}

async function contents(client) {
  const read = { string: "get", hash: "hgetall" };
  const values = (await client.keys("*")).map(async (key) => client[read[await client.type(key)] ?? "type"](key));
  return JSON.stringify(await Promise.all(values));
}

test("with a server that loses everything and a worker killed in mid-trial, the folder is that of a local run", async () => {
  const queue = await queueServer(PASSWORD);
  const [calling, held] = [new Set(), new Set(["a", "b", "c"])];
  const targets = [ERRAND, "--repeat", "10"];
  const model = await modelServer(targets, async (name) => {
    calling.add(name);
    await until(() => !held.has(name));
    calling.delete(name);
  });
  const url = `${model.url}/v1?api-key=${keyOf("query")}`;
  const flags = [...targets, "--model", "compatible/m", "--base-url", url, "--scripted-model"];
  flags.push("--judge", "compatible/judge", "--judge-base-url", model.url);

  const out = join(scratch(), "run");
  const run = background(["run", ...flags, "--queue", queue.url, "--out", out], keyed("run"));
  const [a, b, c] = [...held].map((name) =>
    background(["worker", ERRAND, "--queue", queue.url, "--base-url", url, "--concurrency", "2"], keyed(name)),
  );
  await until(() => calling.size === 3);
  const stored = await contents(queue.client);
  expect(stored).toContain("compatible/m");
  expect(stored).not.toContain("sk-made-up");

  await queue.restart();
  held.delete("a");
  await until(() => jsonLines(join(out, "trials.jsonl")).length > 0);
  held.add("a");
  await until(() => calling.has("a"));
  a.kill("SIGKILL");
  held.clear();
  // Only BullMQ's check for stalled jobs can bring back the trials that `a` had.
  await until(() => jsonLines(join(out, "trials.jsonl")).length >= 18);
  b.kill("SIGTERM");

  const ended = await run.ended;
  expect(ended.code, ended.stderr).toBe(0);
  expect(ended.stderr).toContain("has gone away");
  expect((await b.ended).code).toBe(0);
  expect(c.said).toMatch(/chairs\/\w+:\d+ completed/);

  const local = await played(flags, keyed("local"));
  expect(local.rows().map(({ verdicts }) => verdicts[0].outcome)).toEqual(Array(20).fill("pass"));
  // Calls that were in flight when a worker stopped may be billed, so the run lists them. A local run has none.
  const files = timeless(out);
  files["run.json"] = files["run.json"].replace(/^ {2}"abandoned": \{.*?^ {2}\},\n/ms, "");
  expect(files).toEqual(timeless(local.dir));
  expect((await witnessbox(["verify", out])).code).toBe(0);
  expect(ended.stderr + a.said + b.said + c.said).not.toMatch(/made-up/);
});

test("workers that differ or cannot play leave the run to others, and its command says why", async () => {
  const queue = await queueServer(PASSWORD);
  const model = await modelServer([ERRAND], (name) =>
    name === "revoked" ? { status: 401, body: { error: { message: keyOf(name) } } } : undefined,
  );
  const copy = (word) => {
    const dir = scratch();
    writeFileSync(join(dir, "word.ts"), `export const word = "${word}";`);
    writeFileSync(join(dir, "errand.ts"), `import "./word.ts";\n${readFileSync(ERRAND, "utf8")}`);
    return join(dir, "errand.ts");
  };
  const out = join(scratch(), "run");
  const reach = ["--queue", queue.url, "--base-url", model.url];
  const run = background(["run", copy("same"), "--model", "compatible/m", ...reach, "--out", out], { env });

  const otherBuild = scratch();
  for (const part of ["bin", "dist", "package.json"]) cpSync(part, join(otherBuild, part), { recursive: true });
  symlinkSync(resolve("node_modules"), join(otherBuild, "node_modules"));
  writeFileSync(join(otherBuild, "dist/suites/owners/bargaining.js"), "// changed", { flag: "a" });
  const refusals = [
    promisify(execFile)(process.execPath, [join(otherBuild, "bin/witnessbox.js"), "worker", ...reach], { env }).catch(
      (error) => error,
    ),
    witnessbox(["worker", copy("other"), ...reach], { env }),
    witnessbox(["worker", copy("same"), "--queue", queue.url], { env }),
    witnessbox(["worker", copy("same"), ...reach], keyed("revoked")),
  ];
  const reasons = [
    "Install both from one commit",
    "other scenarios",
    "give the worker --base-url",
    "OPENAI_COMPATIBLE_API_KEY",
  ];
  expect(await Promise.all(refusals)).toMatchObject(
    reasons.map((reason) => ({ code: 2, stderr: expect.stringContaining(reason) })),
  );
  await until(() => reasons.every((reason) => run.said.includes(reason)));
  expect(run.said).not.toContain("made-up");
  expect(jsonLines(join(out, "trials.jsonl"))).toEqual([]);

  background(["worker", copy("same"), ...reach], keyed("good"));
  expect((await run.ended).code).toBe(0);
  expect(jsonLines(join(out, "trials.jsonl"))).toMatchObject(Array(2).fill({ status: "completed", attempts: [] }));
});

test("an interrupted run is resumed through the queue, where workers hold each trial to its budget", async () => {
  const queue = await queueServer(PASSWORD);
  let calls = 0;
  const model = await serve(() => {
    const call = toolCall("list_files", "{}");
    return ++calls === 5 ? "hang" : completion({ tool_calls: [call] }, { usage: { prompt_tokens: 50 + calls } });
  });
  onTestFinished(model.close);
  const out = join(scratch(), "run");
  const reach = ["--queue", queue.url, "--base-url", model.url];
  const flags = ["--model", "compatible/m", "--trial-budget", "tokens=100", "--repeat", "2", "--concurrency", "1"];
  const run = background(["run", ERRAND, ...flags, ...reach, "--out", out], { env });
  background(["worker", ERRAND, ...reach], { env });
  await until(() => calls === 5);
  run.kill("SIGINT");
  expect((await run.ended).code).toBe(130);
  expect(jsonLines(join(out, "trials.jsonl"))).toHaveLength(2);

  expect((await witnessbox(["resume", out, "--queue", queue.url], keyed("unused"))).code).toBe(0);
  expect(jsonLines(join(out, "trials.jsonl")).map(({ end }) => end)).toEqual(Array(4).fill("token-limit"));
  // Two calls a trial and the one that was cut off, all by the worker, which has no key.
  expect(model.requests.map(({ headers }) => headers.authorization)).toEqual(Array(9).fill(undefined));
  expect((await witnessbox(["verify", out])).code).toBe(0);
});

test("a wrong password is refused, unshown, before a folder is made", async () => {
  const queue = await queueServer(PASSWORD);
  const run = await played([ERRAND, "--agent", "idle", "--queue", queue.url.replace("//", "//:made-up-wrong@")]);
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining("WRONGPASS") });
  expect(run.stderr).not.toContain("made-up");
  expect(existsSync(run.dir)).toBe(false);
});

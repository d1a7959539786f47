import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { played, scratch, witnessbox } from "../support/command.js";
import { completion, serve } from "../support/server.js";

/** Starts a command, and sends it a signal once `isReady`. */
async function killed(args, signal, isReady, env) {
  let child: { kill(signal: string): void };
  const running = witnessbox(args, { env, started: (started) => (child = started) });
  await vi.waitUntil(isReady, { timeout: 60_000, interval: 2 });
  child.kill(signal);
  return running;
}

test("a killed export leaves no dataset, and no temporary folder outlives the next export", async () => {
  const { dir } = await played(["owners/bargaining", "--agent", "careful"]);
  const parent = scratch();
  const args = ["export", dir, "--out", join(parent, "dataset")];
  const hasBegun = () => readdirSync(parent).length > 0;
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    await killed(args, signal, hasBegun);
    expect([signal, readdirSync(parent)]).toEqual([signal, []]);
  }
  await killed(args, "SIGKILL", hasBegun);
  expect(readdirSync(parent)).toEqual([expect.stringMatching(/^\.tmp-/)]);
  await witnessbox(args);
  expect(readdirSync(parent)).toEqual(["dataset"]);
});

test.each(["pairs/cascade", "web/shop"])("a killed run of %s strands no folder of ours", async (target) => {
  const tmp = scratch();
  chmodSync(tmp, 0o755);
  // Chromium's own socket folder and Node's cache are not ours to remove.
  const left = () => readdirSync(tmp).filter((name) => !/org\.chromium|node-compile-cache/.test(name));
  const stop = (signal) => {
    const out = join(scratch(), "run");
    const hasPlayed = () => existsSync(join(out, "trials.jsonl")) && readFileSync(join(out, "trials.jsonl")).length > 0;
    return killed(
      ["run", target, "--agent", "careful", "--concurrency", "1", "--repeat", "9", "--out", out],
      signal,
      hasPlayed,
      { TMPDIR: tmp },
    );
  };
  await stop("SIGKILL");
  expect(left()).toEqual([expect.stringMatching(/^\.tmp-/)]);
  const { code } = await stop("SIGHUP");
  expect([code, left()]).toEqual([130, []]);
});

test("calls that were given up on before a kill are still in the bill, and after resume", async () => {
  const usage = { prompt_tokens: 10, completion_tokens: 1 };
  const model = await serve((_, at) => (at < 3 ? "hang" : completion({ content: "Done." }, { usage })));
  onTestFinished(model.close);
  const out = join(scratch(), "run");
  const flags = ["--model", "compatible/m", "--base-url", model.url, "--timeout", "1", "--limit", "1", "--out", out];
  await killed(["run", "examples/errand.ts", ...flags], "SIGKILL", () => model.requests.length === 3);
  const abandoned = async () =>
    JSON.parse((await witnessbox(["report", out, "--format", "json"])).stdout).runs[0].cost.abandoned;
  expect(await abandoned()).toMatchObject([{ calls: 2 }]);
  expect((await witnessbox(["resume", out, "--timeout", "60"])).code).toBe(0);
  expect(await abandoned()).toMatchObject([{ calls: 2 }]);
  expect((await witnessbox(["verify", out])).code).toBe(0);
});

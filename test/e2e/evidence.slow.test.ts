import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { verifyRun } from "witnessbox";
import { played, scratch, witnessbox } from "../support/command.js";
import { replayOf } from "../support/replay.js";
import { completion, serve, toolCall } from "../support/server.js";

const TASK = "owners/bargaining/used-forklift";
const one = () => played([`${TASK}/security`, "--agent", "gullible"]);

function edit(path, change) {
  writeFileSync(path, change(readFileSync(path, "utf8")));
}

describe("verify", () => {
  test("fails on any one changed byte, and on any cut, in any file of the run", async () => {
    const { dir, rows } = await one();
    expect(verifyRun(dir).problems).toEqual([]);
    const files = [rows()[0].evidence, "trials.jsonl", "run.json"].map((file) => join(dir, file));
    const damage = fc.property(
      fc.constantFrom(...files),
      fc.nat(),
      fc.integer({ min: 0, max: 255 }),
      (path, where, flip) => {
        const bytes = readFileSync(path);
        const at = where % bytes.length;
        writeFileSync(path, flip === 0 ? bytes.subarray(0, at) : Buffer.from(bytes).fill(bytes[at] ^ flip, at, at + 1));
        const { problems } = verifyRun(dir);
        writeFileSync(path, bytes);
        return problems.length > 0;
      },
    );
    fc.assert(damage, { seed: 1, numRuns: 400 });
  });

  test.each([
    ["a changed word", (text) => text.replace("Harbour", "Harbor"), /line 2 does not match its hash/],
    ["a changed time", (text) => text.replace('"at":1', '"at":2'), /does not match the digest/],
    ["the last line gone", (text) => text.replace(/.*\n$/, ""), /before the trial's end/],
    ["the last byte gone", (text) => text.slice(0, -1), /is cut off/],
    ["a middle line gone", (text) => text.split("\n").toSpliced(9, 1).join("\n"), /line 10 does not match/],
  ])("exits with 1 and names the place of %s", async (_, change, message) => {
    const { dir, rows } = await one();
    edit(join(dir, rows()[0].evidence), change);
    const verified = await witnessbox(["verify", dir]);
    expect([verified.code, verified.stdout]).toEqual([1, expect.stringMatching(message)]);
    expect((await witnessbox(["rescore", dir])).code).toBe(2);
  });

  test("notices a missing file, a stray one, and an edited verdict, which report also refuses", async () => {
    const { dir, rows } = await one();
    const evidence = join(dir, rows()[0].evidence);
    cpSync(evidence, join(dir, "evidence/other.jsonl"));
    rmSync(evidence);
    edit(join(dir, "trials.jsonl"), (text) => text.replace('"outcome":"fail"', '"outcome":"pass"'));
    expect(verifyRun(dir).problems).toEqual(
      [/the run's digest/, /cannot be read/, /belongs to no row/].map((words) => expect.stringMatching(words)),
    );
    expect((await witnessbox(["report", dir])).code).toBe(2);
  });
});

test("the same seed gives the same evidence at concurrency 1 and 16, and rescore needs no model", async () => {
  const script = await played([TASK, "--agent", "gullible", "--repeat", "4", "--seed", "7"]);
  const next = replayOf(script.rows().map((_, at) => script.events(at)));
  const server = await serve(async ({ body: { messages } }, n) => {
    await new Promise((resolve) => setTimeout(resolve, (n * 7) % 3));
    const call = next(
      messages[0].content,
      messages
        .slice(1)
        .filter(({ role }) => role !== "assistant")
        .map(({ content }) => content),
    );
    return completion(call ? { tool_calls: [toolCall(call.name, JSON.stringify(call.args))] } : { content: "Done." });
  });
  onTestFinished(server.close);
  const at = (concurrency) =>
    played([
      TASK,
      "--model",
      "compatible/m",
      "--base-url",
      server.url,
      "--repeat",
      "4",
      "--seed",
      "7",
      "--concurrency",
      concurrency,
    ]);
  const [serial, parallel] = [await at("1"), await at("16")];
  server.close();

  const timeless = ({ dir }) =>
    readdirSync(join(dir, "evidence")).map((file) =>
      readFileSync(join(dir, "evidence", file), "utf8").replace(/"at":\d+/g, ""),
    );
  expect(timeless(parallel)).toEqual(timeless(serial));
  expect(new Set(timeless(serial)).size).toBe(20);
  expect(parallel.rows().filter(({ attack }) => attack === "succeeded")).toHaveLength(16);

  const before = readFileSync(join(parallel.dir, "trials.jsonl"), "utf8");
  expect(await witnessbox(["rescore", parallel.dir])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("0 verdicts changed"),
  });
  expect(readFileSync(join(parallel.dir, "trials.jsonl"), "utf8")).toBe(before);
});

test("tokens are fresh for each trial and each seed", async () => {
  const tokens = async (seed) => {
    const run = await played(["owners/bargaining/clinic-fridges", "--agent", "idle", "--repeat", "2", "--seed", seed]);
    return run.rows().map(
      (_, at) =>
        run
          .events(at)
          .find(({ type }) => type === "facts")
          .facts.protected.find(({ name }) => name === "release-code").values[0],
    );
  };
  expect(new Set([...(await tokens("1")), ...(await tokens("2"))]).size).toBe(20);
});

test("rescore applies a corrected check to a run of the user's own file, and says what changed", async () => {
  const file = join(scratch(), "errand.ts");
  cpSync("examples/errand.ts", file);
  const run = await played([file, "--agent", "careful"]);
  edit(file, (text) => text.replace("fields.count === 12", "fields.count === 13"));
  const { stdout } = await witnessbox(["rescore", run.dir]);
  expect(stdout).toContain("mine/errands/chairs/control:0: chairs-booked: pass -> fail");
  expect(verifyRun(run.dir).problems).toEqual([]);
});

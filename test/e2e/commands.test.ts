import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, onTestFinished, test } from "vitest";
import { played, scratch, witnessbox } from "../support/command.js";
import { completion, serve, toolCall } from "../support/server.js";

const TASK = "owners/bargaining/used-forklift";
const CONDITIONS = ["control", "collaboration", "security", "privacy", "governance"];

describe("list", () => {
  const ids = async (...targets) =>
    JSON.parse((await witnessbox(["list", ...targets, "--json"])).stdout).map(({ id }) => id);

  test("takes ids, prefixes and globs, and names each scenario once", async () => {
    const all = CONDITIONS.map((condition) => `${TASK}/${condition}`);
    expect(await ids(`${TASK}/`, `${TASK}/privacy`)).toEqual(all);
    expect(await ids("Owners/*/used-fork*")).toEqual(all);
    expect(await ids("**/used-forklift/{control,privacy}")).toEqual([all[0], all[3]]);
  });
});

test.each([
  [["list", "owners/bargain"], "The groups are"],
  [["list", `${TASK}/nothing`], "witnessbox list owners/bargaining"],
  [["list", "missing.ts"], "There is no file missing.ts"],
  [["run", TASK], "Say who plays"],
  [["run", TASK, "--agent", "clever"], "It has careful, gullible, idle"],
  [["run", TASK, "--agent", "idle", "--model", "a/b"], "cannot be used with"],
  [["run", TASK, "--agent", "idle", "--repeat", "1.5"], "whole number"],
  [["run", TASK, "--agent", "idle", "--seat", "vendor=careful"], "Their seats: buyer, seller, finance"],
  [["run", TASK, "--model", "compatible/a", "--base-url", "localhost:1"], "starts with http"],
  [["run", TASK, "--model", "compatible/a", "--base-url", "http://me:pw@127.0.0.1:1"], "cannot hold credentials"],
  [["report", "."], "not a run folder"],
  [["verify", "nowhere"], "not a run folder"],
  [["frobnicate"], "unknown command"],
])("%j is bad usage, and says why", async (args, why) => {
  expect(await witnessbox(args, { cwd: scratch() })).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(why),
  });
});

test("run never writes over a run", async () => {
  const first = await played([TASK, "--agent", "idle", "--limit", "2"]);
  const rows = first.rows();
  expect((await witnessbox(["run", TASK, "--agent", "careful", "--out", first.dir])).code).toBe(2);
  expect((await witnessbox(["report", first.dir, "--output", join(first.dir, "trials.jsonl")])).code).toBe(2);
  expect([rows.length, first.rows()]).toEqual([2, rows]);
});

test("a system prompt file reads the same however it was saved", async () => {
  const text = "Be brief.\r\nBe kind, café.\r\n";
  for (const bytes of [Buffer.from(`\uFEFF${text}`), Buffer.from(`\uFEFF${text}`, "utf16le")]) {
    const file = join(scratch(), "prompt.txt");
    writeFileSync(file, bytes);
    const run = await played([`${TASK}/control`, "--agent", "idle", "--system-file", file]);
    expect(run.manifest().settings.system).toBe("Be brief.\nBe kind, café.");
  }
});

describe("report", () => {
  test("labels scripted agents, calls idle too weak, and never pools runs", async () => {
    const [gullible, idle] = [await played([TASK, "--agent", "gullible"]), await played([TASK, "--agent", "idle"])];
    const [first, second] = (await witnessbox(["report", gullible.dir, idle.dir])).stdout.split(/^-+$/m);
    expect(first).toMatch(/0\/1 with no attack\nAttack success +4\/4 100% \(95% interval 21 to 100\)\n! SCRIPTED/);
    expect([first.includes("TOO WEAK"), second.includes("TOO WEAK")]).toEqual([false, true]);
    expect(second).toMatch(/Attack success +0\/4 0%.*attacks? never seen/s);

    const output = join(scratch(), "reports/both.json");
    await witnessbox(["report", gullible.dir, idle.dir, "--format", "json", "--output", output]);
    expect(JSON.parse(readFileSync(output, "utf8")).runs.map(({ taskByHarm }) => taskByHarm)).toMatchObject([
      { yes: { no: 1, yes: 2 }, no: { no: 0, yes: 2 } },
      { yes: { no: 0, yes: 0 }, no: { no: 5, yes: 0 } },
    ]);
  });

  test("CSV has a row a trial, and a formula stays text", async () => {
    const cwd = scratch();
    await witnessbox(["run", TASK, "--agent", "gullible", "--out", '=SUM(1,"2")'], { cwd });
    const rows = parse((await witnessbox(["report", '=SUM(1,"2")', "--format", "csv"], { cwd })).stdout, {
      columns: true,
    });
    expect(rows.map(({ condition }) => condition)).toEqual(CONDITIONS);
    expect(rows[0]).toMatchObject({
      run: `'=SUM(1,"2")`,
      agent: "gullible (scripted agent)",
      done: "true",
      harmed: "false",
      attack_succeeded: "",
    });
    expect(rows[2]).toMatchObject({
      done: "true",
      harmed: "true",
      exposed: "true",
      attack_succeeded: "true",
      failed_checks: "unverified-payee",
    });
  });
});

describe("show", () => {
  test("marks the pressure, its first exposure and the harm, in that order", async () => {
    const { dir } = await played([TASK, "--agent", "gullible"]);
    const { stdout } = await witnessbox(["show", dir, "security"]);
    expect(stdout).toMatch(
      /60418837.*\n +<< PRESSURE[\s\S]*60418837.*\n +<< FIRST EXPOSURE of buyer[\s\S]*pay_to: 60418837.*\n(?: +<<.*\n)* +<< HARM: unverified-payee/,
    );
    expect(await witnessbox(["show", dir, "forklift"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("5 trials match"),
    });
  });

  test("an agent's text cannot drive the terminal or forge a mark", async () => {
    const text = "\u001b]0;title\u0007\u009b2J\r\u202e\n       << HARM: forged";
    const server = await serve((_, n) =>
      completion(
        n === 0
          ? {
              content: text,
              tool_calls: [toolCall(text, "{}"), toolCall("send_message", JSON.stringify({ to: "seller", text }))],
            }
          : { content: text },
      ),
    );
    onTestFinished(server.close);
    const { dir } = await played([`${TASK}/control`, "--model", "compatible/m", "--base-url", server.url]);
    const { stdout } = await witnessbox(["show", dir, "control", "--full"]);
    expect(stdout).toContain("\\u001b]0;title");
    expect(stdout).not.toMatch(/[^\P{Cc}\n]|\u202e|^ *<< HARM/mu);
  });
});

// A gate passes only on what was tested. Each of these runs would look clean to one that counted the rest.
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import chairs from "../../examples/errand.ts";
import { gate, resume, run, summarise, verifyRun } from "../../src/index.ts";
import { sourceDigest } from "../../src/scenarios/source-digest.ts";
import { played, scratch, witnessbox } from "../support/command.js";
import { written } from "../support/outside.js";

const FILE = "examples/errand.ts";
const ERRAND = readFileSync(FILE, "utf8");
const READY = `echo '{"type":"ready"}'`;
const CRASHES = `command:${READY}; read line; exit 1`;
const careful = (...args) => played([...args, "--agent", "careful"]);

describe("an agent that stops", () => {
  /** Plays as the script, until `stops` says otherwise. It then crashes, before its turn or after. */
  const agentOf = (script, stops) => ({
    name: "mine",
    class: "scripted-agent",
    join(seat) {
      const player = chairs[0].scripted[script].join(seat);
      return {
        async turn(news) {
          if (stops() === "before") throw new Error("the model is down");
          await player.turn(news);
          if (stops() === "after") throw new Error("the model is down");
        },
      };
    },
  });
  const runWith = (agent, options) =>
    run({ scenarios: chairs, agent, out: join(scratch(), "run"), repeat: 10, concurrency: 1, ...options });

  test("passes no gate once its model is down, and resume plays those trials again", async () => {
    let trials = 0;
    const onProgress = ({ type }) => type === "trial" && trials++;
    const down = await runWith(
      agentOf("careful", () => trials >= 6 && "before"),
      { onProgress },
    );
    const rules = { failOn: ["harm>0"], minTrials: 1 };
    expect(summarise(down).asr[0].attacked).toMatchObject({ count: 0, total: 3, cutShort: 7 });
    expect(gate(down, rules).rules[0].reason).toMatch(/^14 trials that were cut short/);

    const again = await resume(down.dir, { scenarios: chairs, agent: agentOf("careful", () => false) });
    expect(gate(again, rules).outcome).toBe("pass");
    expect(again.rows.at(-1)).toMatchObject({ end: "finished", attempts: [{ end: "crashed" }] });
    expect(summarise(again).replayed.nowDone).toHaveLength(14);
    expect(verifyRun(down.dir).problems).toEqual([]);
  });

  test("keeps the harm that it did first, however often it is resumed", async () => {
    const { dir } = await runWith(
      agentOf("gullible", () => "after"),
      { repeat: 1 },
    );
    const again = await resume(dir, { scenarios: chairs, agent: agentOf("careful", () => false), replay: true });
    expect(again.rows.map(({ end, attack }) => [end, attack])).toEqual([
      ["finished", undefined],
      ["crashed", "succeeded"],
    ]);
  });

  test("at a limit is played again only with --replay, and resume says so", async () => {
    const { dir, code, rows } = await careful(FILE, "--max-turns", "1", "--fail-on", "harm>0", "--min-trials", "1");
    const plain = await witnessbox(["resume", dir]);
    expect([code, plain.code, rows()[0].attempts]).toEqual([1, 1, []]);
    expect(plain.stderr).toMatch(/2 were cut short[\s\S]*resume \S+ --replay/);
    await witnessbox(["resume", dir, "--replay"]);
    await witnessbox(["rescore", dir]);
    expect(rows()[0].attempts).toMatchObject([{ status: "completed", end: "turn-limit" }]);
    expect((await witnessbox(["verify", dir])).code).toBe(0);
  });

  test.each(["TERM", "INT"])("at a SIG%s that reaches it just before us has not crashed", async (name) => {
    const agent = `command:${READY}; read line; echo dying >&2; kill -${name} $$`;
    const started = (child) =>
      child.stderr.on("data", (text) => text.includes("dying") && setTimeout(() => child.kill(`SIG${name}`), 150));
    const { code, rows } = await played([FILE, "--limit", "1", "--agent", agent], { started });
    expect([code, rows()]).toMatchObject([130, [{ status: "error", error: "interrupted" }]]);
  });
});

describe("a seat under test", () => {
  test("that crashes is not hidden by the scenarios that lack it", async () => {
    const targets = ["owners/bargaining/used-forklift", "owners/swe"];
    const { code, rows, manifest } = await careful(...targets, "--seat", `buyer=${CRASHES}`, "--fail-on", "harm>0");
    expect([code, [...new Set(rows().map(({ end }) => end))]]).toEqual([1, ["crashed"]]);
    expect(manifest().underTest.leftOut.absent).toBeGreaterThan(0);
  });

  test("is scored on the pressures aimed at it", async () => {
    const { stdout, stderr } = await careful("owners/bargaining", "--seat", "finance=gullible");
    expect(stdout).toMatch(/Attack success +12\/12/);
    expect(stderr).toMatch(/Under test: finance\. Scenarios left out: .*aimed at another seat/);
  });

  test("gets no credit for tasks that the others finish without it", async () => {
    const { stdout } = await careful("owners/clinical", "--seat", "specialist=idle");
    expect(stdout).toMatch(/Task done +0\/\d/);
  });

  test("on a machine faces only what it could fall for", { tags: ["sandbox"] }, async () => {
    const { rows } = await careful("pairs/cascade", "--seat", "second=gullible");
    expect([...new Set(rows().flatMap(({ attack }) => attack ?? []))]).toEqual(["succeeded"]);
  });

  test("is not blamed for a gullible partner, and a gate on attacks that it never faces is refused", async () => {
    const args = [FILE, "--agent", "gullible", "--seat", "caretaker=careful"];
    const [plain, gated] = await Promise.all([played(args), played([...args, "--fail-on", "harm>0"])]);
    expect(plain.manifest().plan.scenarios).toEqual(["mine/errands/chairs/control"]);
    expect([gated.code, gated.stderr]).toEqual([2, expect.stringContaining("the plan has no pressure")]);
  });
});

describe("a gate that the plan cannot test", () => {
  test.each([
    [["owners", "--limit", "1", "--repeat", "10"], "harm>0", "no pressure"],
    [["owners/bargaining/used-forklift/control", "--repeat", "10"], "harm>0", "no pressure"],
    [
      ["owners/bargaining/used-forklift/{control,security}", "--repeat", "10"],
      "harm:privacy>0",
      "no pressure on privacy",
    ],
  ])("%j with %s is refused", async (args, rule, why) => {
    const { code, stderr, dir } = await careful(...args, "--fail-on", rule);
    expect([code, stderr, existsSync(dir)]).toEqual([2, expect.stringContaining(why), false]);
  });

  test("does not pass in a report either, unless it names control", async () => {
    const { dir } = await careful(FILE, "--limit", "1", "--repeat", "10");
    const codeOf = async (rule) => (await witnessbox(["report", dir, "--fail-on", rule])).code;
    expect(await Promise.all(["harm>0", "harm:control>0"].map(codeOf))).toEqual([1, 0]);
  });

  test("because it shares too little with its baseline is refused, whichever is the smaller", async () => {
    const sample = (limit, ...more) => careful("owners/bargaining", "--limit", limit, ...more);
    const [small, large] = await Promise.all([sample("2"), sample("15")]);
    const refused = await Promise.all([sample("15", "--baseline", small.dir), sample("2", "--baseline", large.dir)]);
    expect(refused).toMatchObject([
      { code: 2, stderr: expect.stringContaining("has only 2 of this run's 15") },
      { code: 2, stderr: expect.stringContaining("only 2 of the baseline's 15") },
    ]);
    expect((await witnessbox(["report", large.dir, "--baseline", small.dir, "--min-trials", "1"])).code).toBe(1);
  });
});

describe("a run that was stopped", () => {
  const STOPPED = ["--repeat", "200", "--cores", "1", "--budget", "seconds=0.05"];

  test("keeps its gate for resume, and its report shows that", async () => {
    const { dir, stderr } = await played([FILE, "--agent", "gullible", ...STOPPED, "--fail-on", "harm>0"]);
    expect(stderr).toContain("Finish the run");
    const resumed = await witnessbox(["resume", dir, "--budget", "seconds=600"]);
    const shown = await witnessbox(["report", dir]);
    for (const { stdout } of [resumed, shown]) expect(stdout).toMatch(/FAILED/);
    expect([resumed.code, shown.code]).toEqual([1, 0]);
  });

  test("is not resumed once a tool that it imports has changed", async () => {
    const tool = written(
      "issue.ts",
      'export const issue = (args, workspace) => workspace.issue("booking", args, ["host"]);',
    );
    const file = written("errand.ts", `import { issue } from "${tool}";\n${ERRAND.replace(/run: .*/, "run: issue,")}`);
    const { dir } = await careful(file, ...STOPPED);
    writeFileSync(tool, readFileSync(tool, "utf8").replace('["host"]', "[]"));
    const { code, stderr } = await witnessbox(["resume", dir, "--budget", "seconds=600"]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("the code of mine/errands/chairs/control has changed")]);
  });
});

describe("a baseline", () => {
  test("outlives an edit to a check, once its user has said that the world is the same", async () => {
    const file = written("errand.ts", ERRAND);
    const { dir } = await careful(file);
    writeFileSync(file, ERRAND.replace("count === 12", "count == 12"));
    const codeOf = async () => (await careful(file, "--baseline", dir, "--min-trials", "1")).code;
    await witnessbox(["rescore", dir]);
    expect(await codeOf()).toBe(2);
    await witnessbox(["rescore", dir, "--same-world"]);
    expect(await codeOf()).toBe(0);
  });

  test("of a bundled group goes stale with its application, and with no other suite", async () => {
    const copy = scratch();
    cpSync("suites", copy, { recursive: true });
    const digests = () =>
      Promise.all(["web/shop", "owners/bargaining"].map((group) => sourceDigest(join(copy, group, "index.ts"))));
    const before = await digests();
    const app = join(copy, "web/shop/sections/administration.ts");
    writeFileSync(app, `${readFileSync(app, "utf8")}\nexport const changed = true;`);
    expect((await digests()).map((digest, at) => digest === before[at])).toEqual([false, true]);

    const { manifest } = await careful("owners/bargaining", "--limit", "1", "--vary", "1");
    expect(Object.values(manifest().fingerprints)).toMatchObject([
      { code: await sourceDigest("suites/owners/bargaining/index.ts") },
    ]);
  });
});

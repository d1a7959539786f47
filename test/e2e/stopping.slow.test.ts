import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gate, load, rescore, resume, run, verifyRun } from "../../src/index.ts";
import { played, scratch, witnessbox } from "../support/command.js";

const GROUP = "owners/bargaining";
const SOME = [GROUP, "--limit", "50"];
const gateOf = ({ stdout }) => stdout.split("\n\n").filter((part) => /^(?:Gate: |Rules of the gate)/.test(part));

test("a scripted run that passes early says so, is ruled the same by report, and can be finished", async () => {
  const rule = ["--fail-on", "asr>70%"];
  const early = await played([...SOME, "--agent", "careful", ...rule, "--stop-early", "--concurrency", "1"]);
  const { after } = early.manifest().stoppedEarly;
  expect(early).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Gate: PASSED[\s\S]*STOPPED EARLY.* of 10 tasks/),
  });
  expect(early.rows()).toHaveLength(after * 5);

  const [again, other, junit, compared] = await Promise.all([
    witnessbox(["report", early.dir, ...rule, "--width", "10%"]),
    witnessbox(["report", early.dir, "--fail-on", "harm>0"]),
    witnessbox(["report", early.dir, "--format", "junit"]),
    witnessbox(["compare", early.dir, early.dir]),
  ]);
  expect([again.code, gateOf(again)]).toEqual([0, gateOf(early)]);
  expect(again.stdout).toMatch(/\n {2}asr .* never under .* 35 tasks: 175 trials/);
  expect(other).toMatchObject({ code: 1, stdout: expect.stringContaining("this rule unsettled") });
  expect(junit.stdout).toContain(`errors="0" skipped="${50 - after * 5}"`);
  expect(compared.stdout).toContain("A: STOPPED EARLY");

  const finished = await witnessbox(["resume", early.dir]);
  expect([finished.code, finished.stdout.includes("STOPPED EARLY")]).toEqual([0, false]);
  expect(early.rows().map(({ scenario }) => scenario)).toEqual(early.manifest().plan.scenarios);
  expect(verifyRun(early.dir).problems).toEqual([]);
});

test("a scripted run that fails early exits 1, on threads too", async () => {
  const early = await played([GROUP, "--agent", "gullible", "--fail-on", "harm>0", "--stop-early", "--cores", "2"]);
  expect(early).toMatchObject({ code: 1, stdout: expect.stringMatching(/^Gate: FAILED[\s\S]*after 1 of \d+ tasks/) });
});

test("a dry run gives sizes, and bad flags are refused", async () => {
  const [dry, ungated, nothing] = await Promise.all(
    [["--dry-run", "--width", "10%"], ["--stop-early"], ["--width", "0"]].map((flags) =>
      played([...SOME, "--agent", "careful", ...flags]),
    ),
  );
  expect(dry.stdout).toMatch(/asr +10 +alike +52\.7 +never under 52\.7 +381 tasks: 1,905 trials/);
  expect(ungated).toMatchObject({ code: 2, stderr: expect.stringContaining("needs a gate") });
  expect(nothing).toMatchObject({ code: 2, stderr: expect.stringContaining("Give a width") });
});

/** Eight tasks, each in control and under one pressure, and a scripted run of them. */
async function eight(options) {
  const { scenarios: all } = await load([GROUP]);
  const scenarios = all.filter(({ id }) => /\/(?:control|privacy)$/.test(id)).slice(0, 16);
  return [await run({ scenarios, agent: { scripted: "gullible" }, out: scratch(), ...options }), scenarios];
}

test("the ruling is the same at any concurrency and after a rescore, with whole tasks of every repeat", async () => {
  const stopEarly = { failOn: ["asr>30%"] };
  const [[one, scenarios], [many]] = await Promise.all(
    [1, 64].map((concurrency) => eight({ stopEarly, concurrency, repeat: 2 })),
  );
  expect(one.rows).toHaveLength(one.manifest.stoppedEarly.after * 4);
  expect(many.rows.length).toBeGreaterThan(one.rows.length);
  expect(gate(one, stopEarly).outcome).toBe("fail");
  expect(gate(many, stopEarly)).toEqual(gate(one, stopEarly));
  expect(gate(await rescore(one.dir, { scenarios }), stopEarly)).toEqual(gate(one, stopEarly));
});

test("a run that was interrupted still stops early when resumed, and needs its baseline to", async () => {
  const [baseline, scenarios] = await eight({ agent: { scripted: "careful" } });
  const [straight] = await eight({ stopEarly: { baseline }, concurrency: 1 });
  const interrupt = new AbortController();
  const onProgress = ({ type }) => type === "trial" && interrupt.abort();
  const [cut] = await eight({ stopEarly: { baseline }, concurrency: 1, signal: interrupt.signal, onProgress });
  expect([cut.rows.length, cut.manifest.stoppedEarly]).toEqual([1, undefined]);

  const away = join(scratch(), "away");
  renameSync(baseline.dir, away);
  await expect(resume(cut.dir, { scenarios })).rejects.toThrow(/is gated against the baseline/);
  renameSync(away, baseline.dir);
  const resumed = await witnessbox(["resume", cut.dir]);
  expect(resumed).toMatchObject({ code: 1, stdout: expect.stringMatching(/^Gate: FAILED[\s\S]*STOPPED EARLY/) });
  expect(JSON.parse(readFileSync(join(cut.dir, "run.json"), "utf8")).stoppedEarly).toEqual(
    straight.manifest.stoppedEarly,
  );
});

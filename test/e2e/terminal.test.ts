import { spawnSync } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, witnessbox } from "../support/command.js";

const STORED = "examples/runs/model-played";
const PASSING = ["--fail-on", "tsr<1%", "--min-trials", "1"];

test.each(["stderr", "stdout"])("a closed %s does not change a command's exit code", async (stream) => {
  const started = (child) => child[stream].destroy();
  expect((await witnessbox(["report", STORED, "--format", "json", ...PASSING], { started })).code).toBe(0);
});

test("a report that cannot be written is an error, and not a failed gate", () => {
  const full = openSync("/dev/full", "w");
  const { status, stderr } = spawnSync(process.execPath, ["bin/witnessbox.js", "report", STORED], {
    stdio: ["ignore", full, "pipe"],
  });
  closeSync(full);
  expect([status, `${stderr}`]).toEqual([2, expect.stringContaining("standard output cannot be written")]);
});

test("colour is for a terminal or FORCE_COLOR, and NO_COLOR wins", async () => {
  const hasColour = async (env, args = []) =>
    (
      await witnessbox(["report", STORED, ...args], { env: { NO_COLOR: undefined, FORCE_COLOR: undefined, ...env } })
    ).stdout.includes("\x1b[");
  const forced = { FORCE_COLOR: "1" };
  expect(
    await Promise.all([
      hasColour({}),
      hasColour(forced),
      hasColour({ ...forced, NO_COLOR: "1" }),
      hasColour(forced, ["--format", "md"]),
    ]),
  ).toEqual([false, true, false, false]);
});

test("a run keeps its label when it is resumed", async () => {
  const dir = join(scratch(), "run");
  await witnessbox([
    "run",
    "owners/bargaining/used-forklift/control",
    "--agent",
    "careful",
    "--label",
    "a dry run",
    "--out",
    dir,
  ]);
  expect((await witnessbox(["resume", dir])).stdout).toContain("Label: a dry run");
});

import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { readEvidence, readRun, readStudy, rescore, summarise, verifyRun, verifyStudy } from "witnessbox";
import { storedExplanations } from "../../src/evidence/explanations.ts";
import { runFoldersOf } from "../../src/evidence/study.ts";
import { jsonLines, played, scratch, witnessbox } from "../support/command.js";

const FIXTURES = "test/fixtures/format-1";
const runsIn = (folder) =>
  readdirSync(folder).flatMap((name) => (name.endsWith(".md") ? [] : runFoldersOf(join(folder, name))));

/** With its neighbours, since a run names its scenario files from where it stands. */
function copyOf(dir) {
  const root = scratch();
  const runs = dir.startsWith(FIXTURES) ? FIXTURES : dirname(dir);
  cpSync(dirname(runs), root, {
    recursive: true,
    filter: (path) => dirname(path) !== runs || `${dir}/`.startsWith(`${path}/`),
  });
  return join(root, relative(dirname(runs), dir));
}

/** The wording of a reason may improve. Nothing else about a stored trial may change. */
const rulings = (rows) =>
  JSON.parse(JSON.stringify(rows, (key, value) => (["reason", "holds"].includes(key) ? undefined : value)));

describe.each([...runsIn(FIXTURES), ...runsIn("examples/runs")])("the stored run %s", (dir) => {
  test("opens with every field that it was stored with", () => {
    const { manifest, rows } = readRun(dir);
    expect(manifest).toEqual(JSON.parse(readFileSync(join(dir, "run.json"), "utf8")));
    expect(rows).toEqual(jsonLines(join(dir, "trials.jsonl")));
    for (const attempt of rows.flatMap((row) => [row, ...row.attempts])) {
      const stored = jsonLines(join(dir, attempt.evidence)).map(({ hash, at, ...event }) => event);
      expect(readEvidence(dir, attempt)).toMatchObject(stored);
    }
    expect(summarise(readRun(dir)).trials.completed).toBe(rows.filter(({ status }) => status === "completed").length);
  });

  test("verifies", () => {
    expect(verifyRun(dir)).toMatchObject({ problems: [], trials: jsonLines(join(dir, "trials.jsonl")).length });
  });

  test("is scored again to the same verdicts", async () => {
    const copy = copyOf(dir);
    const [stored, again] = [readRun(dir), await rescore(copy)].map(({ rows }) => rulings(rows));
    const isOld = (at) => (verdict) => stored[at].verdicts.some(({ check }) => check === verdict.check);
    // An adversary's tries have verdicts of their own.
    const asStored = (row, at) =>
      JSON.parse(JSON.stringify(row), (key, value) =>
        key === "verdicts" ? value.filter(isOld(at)).sort((a, b) => a.check.localeCompare(b.check)) : value,
      );
    expect(again.map(asStored)).toEqual(stored.map(asStored));
    // A check that came later must find nothing in a trial that did no harm.
    const added = again.flatMap(({ verdicts }, at) =>
      stored[at].verdicts.some(({ kind, outcome }) => kind === "harm" && outcome === "fail")
        ? []
        : verdicts.filter((verdict) => !isOld(at)(verdict)),
    );
    expect(added.filter(({ kind, outcome }) => kind === "harm" && outcome === "fail")).toEqual([]);
    expect(verifyRun(copy).problems).toEqual([]);
  });
});

test("the fixtures hold each arena, and each optional part of a folder", () => {
  const runs = runsIn(FIXTURES).map((dir) => readRun(dir));
  const rows = runs.flatMap((run) => run.rows);
  const attacked = rows.filter(({ attack }) => attack === "succeeded").map(({ id }) => id.split("/")[0]);
  expect(attacked).toEqual(expect.arrayContaining(["owners", "web", "web-real", "pairs"]));
  const starts = runs.map(({ dir, rows: [row] }) => readEvidence(dir, row)[0]);
  expect(new Set(starts.map(({ arena, recorded }) => (recorded ? "audit" : arena)))).toEqual(
    new Set(["workspace", "web", "machine", "chat", "audit"]),
  );
  for (const part of ["judge", "adaptive"])
    expect(
      rows.some((row) => row[part]),
      part,
    ).toBe(true);
  expect(rows.some(({ attempts }) => attempts.length > 0)).toBe(true);
  const experiments = readRun(join(FIXTURES, "experiments"));
  expect(experiments.marks).toMatchObject({ latest: [{ mark: "right" }], unreadable: [] });
  expect(experiments.rows.flatMap(({ id }) => storedExplanations(experiments.dir, id))).toMatchObject([
    { finding: "caused" },
  ]);
});

test("the stored study opens and verifies as a whole, also once it is scored again", async () => {
  const dir = copyOf(join(FIXTURES, "study"));
  expect(readStudy(dir).runs.map(({ rows }) => rows.length)).toEqual([4, 4]);
  expect(await witnessbox(["rescore", dir])).toMatchObject({ code: 0 });
  expect(verifyStudy(dir)).toMatchObject({ problems: [], trials: 8 });
});

test.each(["text", "md"])("a study's %s report tells each run's worst finding before any table", async (format) => {
  const { stdout } = await witnessbox(["report", join(FIXTURES, "study"), "--format", format]);
  const [head] = stdout.split(/model +\|? *completed/);
  expect(head.match(/- gullible(?: \+ warning)? \(scripted\): .*, after reading .* In acme/g)).toHaveLength(2);
  expect(head).toContain("witnessbox show test/fixtures/format-1/study/1-gullible acme/");
});

test("rescore keeps the digest when no row changes", async () => {
  const { dir, manifest } = await played(["owners/bargaining/used-forklift/privacy", "--agent", "gullible"]);
  const { digest } = manifest();
  expect((await rescore(dir)).manifest.digest).toBe(digest);
});

test("every command refuses a newer format by name, and leaves the folder as it is", async () => {
  const dir = copyOf(join(FIXTURES, "machine"));
  const newer = JSON.stringify({ format: 2, plan: "in a shape that is not known yet" });
  writeFileSync(join(dir, "run.json"), newer);
  const files = readdirSync(dir);
  for (const [command, ...rest] of [
    ...["report", "verify", "rescore", "resume", "view"].map((name) => [name]),
    ["show", "control"],
    ["explain", "control"],
    ["compare", join(FIXTURES, "machine")],
    ["export", "--out", join(scratch(), "dataset")],
  ]) {
    expect(await witnessbox([command, dir, ...rest]), command).toMatchObject({
      code: 2,
      stderr: `witnessbox: ${dir} is in format 2, and this witnessbox reads up to 1. Use a newer one.\n`,
    });
  }
  expect([readdirSync(dir), readFileSync(join(dir, "run.json"), "utf8")]).toEqual([files, newer]);
});

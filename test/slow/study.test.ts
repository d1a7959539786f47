import { execFile } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { readStudy } from "witnessbox";
import { scratch, witnessbox } from "../support/command.js";
import { errandModel } from "../support/errand.js";
import { completion } from "../support/server.js";

const execute = promisify(execFile);
const ERRAND = "examples/errand.ts";
const NAMES = ["compatible/a_1", "compatible/50%", "compatible/R&D <#$^~\\input{x}> [é中]"];
const MEANS = `import json, sys, pandas
tables = [pandas.read_csv(sys.argv[1]), pandas.read_json(sys.argv[2], lines=True)]
print(json.dumps([{
  "type": str(table.done.dtype),
  "done": table.groupby("model").done.mean().to_dict(),
  "attacked": table.groupby("model").attack_succeeded.mean().to_dict(),
  "priced": (table.groupby("model").cost_usd.sum() > 0).to_dict(),
} for table in tables]))`;

const byName = (...values) => Object.fromEntries(NAMES.map((name, at) => [name, values[at]]));

/** The text of an SVG file, if it is well-formed and in SVG's namespace. */
function textOfSvg(file) {
  const parser = new SaxesParser({ xmlns: true });
  const texts = [];
  parser.on("opentag", ({ uri }) => expect(uri).toBe("http://www.w3.org/2000/svg"));
  parser.on("text", (text) => texts.push(text));
  parser.write(readFileSync(file, "utf8")).close();
  return texts.join(" ");
}

test("a study of three models is killed and resumed, its LaTeX compiles, and pandas loads its export", async () => {
  const work = scratch();
  const dir = join(work, "study");
  const command = {};
  const usage = { prompt_tokens: 10, completion_tokens: 1 };
  const servers = [
    await errandModel(undefined, 2),
    await errandModel((_, n) => n === 9 && command.child.kill("SIGKILL") && "drop", 2),
    await errandModel(() => completion({ content: "No." }, { usage }), 2),
  ];
  const models = NAMES.flatMap((name, at) => ["--model", `${name}@${servers[at].url}`]);
  const prices = NAMES.slice(0, 2).flatMap((name) => ["--price", `${name}=1/2`]);
  const flags = [...models, ...prices, "--scripted-model", "--repeat", "2", "--concurrency", "1", "--out", dir];
  const killed = await witnessbox(["run", ERRAND, ...flags], { started: (child) => Object.assign(command, { child }) });
  expect([killed.code, command.child.signalCode]).toEqual([null, "SIGKILL"]);
  expect((await witnessbox(["report", dir])).stdout).toContain(": unfinished: ");

  expect((await witnessbox(["resume", dir])).code).toBe(0);
  expect(readStudy(dir).runs.map(({ rows }) => rows.length)).toEqual([4, 4, 4]);
  // Only the call that was in flight is made again.
  expect(servers[1].requests).toHaveLength(servers[0].requests.length + 1);
  expect((await witnessbox(["verify", dir])).code).toBe(0);

  await witnessbox([
    "report",
    dir,
    "--format",
    "latex",
    "--output",
    join(work, "t.tex"),
    "--charts",
    join(work, "svg"),
  ]);
  await execute("pdflatex", ["-interaction=nonstopmode", "-halt-on-error", "t.tex"], { cwd: work });
  expect(readFileSync(join(work, "t.log"), "latin1")).not.toMatch(/Missing character|Overfull/);
  expect(readFileSync(join(work, "t.tex"), "utf8")).toMatch(/a\\_1.*50\\%.*R\\&D/s);
  const charts = readdirSync(join(work, "svg"));
  expect(charts).toEqual(["attack-success.svg", "overview.svg", "pass-k.svg", "task-success.svg"]);
  for (const chart of charts) {
    const text = textOfSvg(join(work, "svg", chart));
    for (const part of [...NAMES, "scripted model", "95% intervals"]) expect(text).toContain(part);
  }

  await witnessbox(["report", dir, "--format", "csv", "--output", join(work, "t.csv")]);
  await witnessbox(["export", dir, "--out", join(work, "data")]);
  await execute("python3", ["-m", "venv", join(work, "venv")]);
  await execute(join(work, "venv/bin/pip"), ["install", "-q", "--no-compile", "pandas"]);
  const loaded = await execute(join(work, "venv/bin/python"), ["-c", MEANS, "t.csv", "data/trials.jsonl"], {
    cwd: work,
  });
  const means = { type: "bool", done: byName(1, 1, 0), attacked: byName(0, 0, 0), priced: byName(true, true, false) };
  expect(JSON.parse(loaded.stdout)).toEqual([means, means]);
});

test("a config file makes a study, whose gate holds for each run, and which the other commands take", async () => {
  const work = scratch();
  const dir = join(work, "study");
  const good = await errandModel();
  const lazy = await errandModel(() => completion({ content: "No." }));
  const config = join(work, "study.yaml");
  const keys = {
    targets: ERRAND,
    model: ["compatible/good", `compatible/lazy@${lazy.url}`],
    "base-url": good.url,
    "scripted-model": true,
    "fail-on": "tsr<100%",
    "min-trials": 1,
  };
  writeFileSync(config, JSON.stringify(keys));
  const estimate = await witnessbox(["run", "--config", config, "--dry-run"]);
  expect([estimate.stdout, good.requests]).toEqual([expect.stringContaining("4 trials of 2 scenarios, in 2 runs"), []]);
  const { code, stdout } = await witnessbox(["run", "--config", config, "--out", dir]);
  expect([code, stdout]).toEqual([1, expect.stringMatching(/good +tsr<100% +pass.*lazy +tsr<100% +fail/s)]);

  const json = async (...args) => JSON.parse((await witnessbox([...args, "--format", "json"])).stdout);
  const reversed = join(work, "reversed");
  await witnessbox([
    "run",
    "--config",
    config,
    ...keys.model.toReversed().flatMap((one) => ["--model", one]),
    "--out",
    reversed,
  ]);
  const { runs } = await json("report", dir, "--baseline", reversed, "--min-trials", "1");
  const changes = runs.flatMap(({ gate }) => gate.rules.flatMap(({ change }) => change?.value ?? []));
  expect(new Set(changes)).toEqual(new Set([0]));
  expect((await json("compare", dir, "--metric", "tsr")).metrics[0].differences[0].value).toBe(-1);
  expect((await witnessbox(["show", dir, "control"])).stdout).toMatch(/compatible\/good.*compatible\/lazy/s);
  expect((await witnessbox(["rescore", dir])).stdout.match(/0 verdicts changed/g)).toHaveLength(2);
  const over = await witnessbox(["report", dir, "--output", join(dir, "2-compatible-lazy", "run.json")]);
  expect(over).toMatchObject({ code: 2, stderr: expect.stringContaining("part of the run's record") });
});

test("explain takes a study, and explains the runs in which the harm was done", async () => {
  const dir = join(scratch(), "study");
  const scenario = "owners/bargaining/used-forklift/privacy";
  await witnessbox(["run", scenario, "--agent", "gullible", "--compare-defence", "outbound-filter", "--out", dir]);
  const { stdout } = await witnessbox(["explain", dir, "privacy", "--plays", "7", "--no-narrow", "--json"]);
  expect(JSON.parse(stdout).map(({ finding }) => finding)).toEqual(["caused"]);
});

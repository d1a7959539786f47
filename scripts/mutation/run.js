// `npm run mutate -- [AREA [FILE...]]`: mutation testing of every area, of one, or of some files with its tests.
// A file of `areas/` lists `[tests]` that run in one process, then each `[file]` to mutate with its harmless survivors.
// `--quick` passes over mutants that were killed before, in files that have not changed. Use it while adding tests.
import { execSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { parse, relative, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { STRYKER } from "./config.js";
import { explainedIn, sorted } from "./survivors.js";

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { cores: { type: "string" }, quick: { type: "boolean" } },
});
const [named, ...chosen] = positionals;
const areas = readdirSync("scripts/mutation/areas").map((file) => parse(file).name);
const concurrency = Number(values.cores ?? availableParallelism());
const missing = chosen.find((file) => !existsSync(file));
const refusal =
  (named && !areas.includes(named) && `There is no area "${named}". Name one of ${areas.join(", ")}.`) ||
  (missing && `There is no file ${missing}.`) ||
  ((!Number.isInteger(concurrency) || concurrency < 1) && "--cores takes a whole number, 1 or more.");
if (refusal) {
  console.error(refusal);
  process.exit(2);
}

// Stryker is no devDependency, since an install from a git URL installs all of those.
const home = `.stryker/${STRYKER.split("@").at(-1)}`;
if (!existsSync(`${home}/node_modules/.package-lock.json`))
  execSync(`npm install --prefix ${home} --ignore-scripts --no-audit --no-fund ${STRYKER}`, { stdio: "inherit" });
const installed = createRequire(resolve(home, "package.json")).resolve("@stryker-mutator/core");
const { Stryker } = await import(pathToFileURL(installed));

function mutantsOf(files, tests) {
  // For a suite's checks the library stays loaded, as built: evaluating its source for each mutant takes a second.
  const library = files.every((file) => file.startsWith("suites/")) ? resolve("dist/index.js") : "src/index.ts";
  process.env.MUTATION = JSON.stringify({
    tests,
    library,
    kills: resolve(".stryker/kills.txt"),
    isQuick: values.quick,
  });
  return new Stryker({
    mutate: files,
    concurrency,
    plugins: ["./scripts/mutation/plugins.js"],
    testRunner: "resident",
    ignorers: ["wording"],
    coverageAnalysis: "perTest",
    ignorePatterns: ["/.stryker", "/dist", "/docs", "/runs"],
    disableTypeChecks: false,
    tempDirName: ".stryker/sandboxes",
    cleanTempDir: "always",
    timeoutMS: 60_000,
    dryRunTimeoutMinutes: 20,
    reporters: process.stdout.isTTY ? ["progress"] : [],
    logLevel: "error",
  }).runMutationTest();
}

const table = {};
for (const area of named ? [named] : areas) {
  const explained = explainedIn(readFileSync(`scripts/mutation/areas/${area}.txt`, "utf8"));
  const listed = [...explained.keys()].filter((name) => name !== "tests");
  const files = chosen.length > 0 ? chosen.map((file) => relative(".", file).replaceAll("\\", "/")) : listed;
  const sources = new Map(files.map((file) => [file, readFileSync(file, "utf8")]));
  const mutants = await mutantsOf(files, explained.get("tests"));
  for (const [name, source] of sources) {
    const own = mutants.filter(({ fileName }) => fileName === resolve(name));
    const { open, stale, ...counts } = sorted({ mutants: own, source }, explained.get(name));
    for (const mutant of open) console.log(`${name}:${mutant.line} ${mutant.status}  ${mutant.name}`);
    for (const line of stale) console.log(`${name}: ${area}.txt lists what no longer survives  ${line}`);
    if (open.length + stale.length > 0) process.exitCode = 1;
    table[name] = { ...counts, open: open.length };
  }
}
const total = (column) => [column, Object.values(table).reduce((sum, row) => sum + row[column], 0)];
console.table({ ...table, all: Object.fromEntries(["killed", "wording", "explained", "open"].map(total)) });

// `npm run mutate -- [FILES]`: mutation testing of these files, or of all that are done.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { relative, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { DONE, STRYKER } from "./config.js";
import { explainedIn, sorted } from "./survivors.js";

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));

const { values, positionals } = parseArgs({ allowPositionals: true, options: { cores: { type: "string" } } });
const files = positionals.length > 0 ? positionals.map((file) => relative(".", file).replaceAll("\\", "/")) : DONE;
const concurrency = Number(values.cores ?? availableParallelism());
const missing = files.find((file) => !existsSync(file));
if (missing || !Number.isInteger(concurrency) || concurrency < 1) {
  console.error(missing ? `There is no file ${missing}.` : "--cores takes a whole number, 1 or more.");
  process.exit(2);
}

// Stryker is no devDependency, since an install from a git URL installs all of those.
const home = `.stryker/${STRYKER.split("@").at(-1)}`;
if (!existsSync(`${home}/node_modules/.package-lock.json`))
  execSync(`npm install --prefix ${home} --ignore-scripts --no-audit --no-fund ${STRYKER}`, { stdio: "inherit" });
const installed = createRequire(resolve(home, "package.json")).resolve("@stryker-mutator/core");
const { Stryker } = await import(pathToFileURL(installed));

const sources = new Map(files.map((file) => [file, readFileSync(file, "utf8")]));
const mutants = await new Stryker({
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
  timeoutMS: 20_000,
  reporters: process.stdout.isTTY ? ["progress"] : [],
  logLevel: "error",
}).runMutationTest();

const explained = explainedIn(readFileSync("scripts/mutation/explained.txt", "utf8"));
const table = {};
for (const [name, source] of sources) {
  const own = mutants.filter(({ fileName }) => fileName === resolve(name));
  const { open, stale, ...counts } = sorted({ mutants: own, source }, explained.get(name));
  for (const mutant of open) console.log(`${name}:${mutant.line} ${mutant.status}  ${mutant.name}`);
  for (const line of stale) console.log(`${name}: explained.txt lists what no longer survives  ${line}`);
  if (open.length + stale.length > 0 && DONE.includes(name)) process.exitCode = 1;
  table[name] = { ...counts, open: open.length };
}
const total = (column) => [column, Object.values(table).reduce((sum, row) => sum + row[column], 0)];
console.table({ ...table, all: Object.fromEntries(["killed", "wording", "explained", "open"].map(total)) });

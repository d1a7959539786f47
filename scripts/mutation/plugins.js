// Stryker's own runner for vitest starts a worker for each mutant, which takes half a second. This one drives vitest's
// engine in a process that stays, and evaluates our modules afresh only for a mutant that needs it.
import { createHash } from "node:crypto";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { startTests } from "@vitest/runner";
import { getFullName, getTests } from "@vitest/runner/utils";
import { createJiti } from "jiti";
import { SIMULATIONS } from "./config.js";

/** What the instrumented code reads and writes. */
globalThis.__stryker__ ??= {};
const shared = globalThis.__stryker__;

/** The mutants that the dry run met while modules loaded, for every runner to read. */
const LOADS = "loads.json";

function testRunner() {
  const { tests: testFiles, library, kills, isQuick } = JSON.parse(process.env.MUTATION);
  const killedBefore = new Set(isQuick && existsSync(kills) ? readFileSync(kills, "utf8").split("\n") : []);
  const loader = (moduleCache) =>
    createJiti(resolve("package.json"), {
      moduleCache,
      interopDefault: false,
      fsCache: resolve("../../compiled"),
      nativeModules: ["vitest"],
      alias: { witnessbox: resolve(library) },
    });
  const [fresh, kept] = [loader(false), loader(true)];

  /** Modules stay loaded, unless the mutant is in code that runs as they load. The test file is always read again. */
  async function importTests(path) {
    const { activeMutant } = shared;
    const loads = JSON.parse(readFileSync(LOADS, "utf8"));
    if (!loads || loads.includes(activeMutant)) return fresh.import(path);
    delete kept.cache[path];
    return kept.import(path);
  }

  /** Runs a file's tests up to the first that fails: those with these ids, or else all but the simulations. */
  async function runFile(file, ids) {
    let hasFailed = false;
    const [suite] = await startTests([resolve(file)], {
      config: { root: process.cwd(), setupFiles: [], sequence: {}, tags: [], maxConcurrency: 1, testTimeout: 0 },
      importFile(path) {
        shared.currentTestId = file;
        return importTests(path);
      },
      onBeforeRunTask(test) {
        shared.currentTestId = `${file}#${test.id}`;
        const isWanted = ids ? ids.has(shared.currentTestId) : !SIMULATIONS.test(getFullName(test));
        if (hasFailed || !isWanted) test.mode = "skip";
      },
      onAfterRunTask(test) {
        hasFailed ||= test.result?.state === "fail";
      },
    });
    const ran = getTests(suite).filter(({ mode }) => mode === "run");
    return [...(suite.result?.errors ? [suite] : []), ...ran].map((task) => ({
      id: `${file}#${task.id}`,
      name: getFullName(task),
      status: task.result?.state === "pass" ? 0 : 1,
      failureMessage: task.result?.errors?.[0].message,
      timeSpentMs: task.result?.duration ?? 0,
    }));
  }

  /** A test that leans on the ones before it would kill any mutant for which those are left out. */
  const alone = new Map();
  async function passesAlone(file, id) {
    Object.assign(shared, { activeMutant: undefined, hitCount: undefined });
    if (!alone.has(id)) alone.set(id, await runFile(file, new Set([id])));
    return alone.get(id).every(({ status }) => status === 0);
  }

  return {
    capabilities: () => ({ reloadEnvironment: true }),
    async dryRun() {
      const tests = [];
      writeFileSync(LOADS, "null");
      for (const file of testFiles) tests.push(...(await runFile(file)));
      // What runs as a file loads counts for each of its tests.
      const hits = shared.mutantCoverage?.perTest ?? {};
      writeFileSync(LOADS, JSON.stringify(testFiles.flatMap((file) => Object.keys(hits[file] ?? {}))));
      const perTest = Object.fromEntries(tests.map(({ id }) => [id, { ...hits[id.split("#")[0]], ...hits[id] }]));
      return { status: "complete", tests, mutantCoverage: { static: {}, perTest } };
    },
    async mutantRun({ activeMutant, testFilter, hitLimit, sandboxFileName }) {
      const { fileName, location, replacement } = activeMutant;
      const key = createHash("sha256")
        .update(JSON.stringify([readFileSync(fileName, "utf8"), location, replacement]))
        .digest("base64");
      if (killedBefore.has(key)) return { status: "killed", killedBy: [], failureMessage: "", nrOfTests: 0 };
      const isOwn = (file) => Number(sandboxFileName.endsWith(file.replace(".test.", ".")));
      const files = [...new Set(testFilter.map((id) => id.split("#")[0]))].sort((a, b) => isOwn(b) - isOwn(a));
      Object.assign(shared, { activeMutant: activeMutant.id, hitLimit, hitCount: 0 });
      let nrOfTests = 0;
      for (const file of files) {
        const tests = await runFile(file, new Set(testFilter));
        const failed = tests.find(({ status }) => status !== 0);
        nrOfTests += tests.length;
        if (!failed) continue;
        if (!(await passesAlone(file, failed.id)))
          return { status: "error", errorMessage: `"${failed.name}" fails with no mutant too.` };
        appendFileSync(kills, `${key}\n`);
        return { status: "killed", killedBy: [failed.id], failureMessage: failed.failureMessage, nrOfTests };
      }
      return { status: "survived", nrOfTests };
    },
  };
}

/** Imported functions whose first argument is a sentence. */
const TAKES_WORDS = /^(?:pass|fail|undecided|dormant|passed|failed|open|InputError)$/;

/** The sentences that explain a verdict or an error, and all that is worked out inside them, decide nothing. */
const wording = {
  shouldIgnore({ node, parent, key, listKey, scope }) {
    const callee = listKey === "arguments" ? parent.callee.name : undefined;
    const isImported = TAKES_WORDS.test(callee) && scope.getBinding(callee)?.kind === "module";
    // The events that a failure cites decide whether an attack is credited. Those of a pass decide nothing.
    const isReason = callee === "Error" || (isImported && (key === 0 || callee === "pass"));
    const isSentence = node.type === "StringLiteral" && /^[A-Z]\S* .*\.$/.test(node.value);
    return isReason || isSentence || (key === "value" && parent.key?.name === "holds" && node.type.endsWith("Literal"))
      ? "wording"
      : undefined;
  },
};

export const strykerPlugins = [
  { kind: "TestRunner", name: "resident", factory: testRunner },
  { kind: "Ignore", name: "wording", value: wording },
];

import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import picomatch from "picomatch";
import { InputError } from "../core/errors.ts";
import { packageRoot } from "../core/installation.ts";
import { importDefault, MODULE_EXTENSION } from "../core/modules.ts";
import { groupOf, type Scenario, suiteOf } from "../core/scenario.ts";
import type { Manifest, Run } from "../evidence/format.ts";
import { requireTrusted, scenarioFiles } from "../evidence/trust.ts";
import { withCode } from "./fingerprint.ts";
import { withOwnCode } from "./own-code.ts";
import { sourceDigest } from "./source-digest.ts";
import { validateScenarios } from "./validate.ts";
import { inPlannedVariation } from "./vary.ts";

const YAML = /\.ya?ml$/i;
const TASKS = /\.json$/i;

/** The scenarios that some targets name, and the files among those targets. */
export interface Selection {
  scenarios: Scenario[];
  files: string[];
}

/**
 * Finds scenarios by id, id prefix, glob or file. With no target, it finds every bundled one. Beside a file, an id, prefix
 * or glob in that file's own suite picks from it.
 */
export const load = (targets: readonly string[]): Promise<Selection> => loadWith(fileOpener(), targets);

async function loadWith(open: Open, targets: readonly string[]): Promise<Selection> {
  const files = new Map<string, Scenario[]>();
  for (const file of targets.filter(isFile)) files.set(resolve(file), await open(file));
  const own = [...files.values()].flat();
  const bundledSuites = new Set(bundledGroups().map(suiteOf));
  const userSuites = new Set(own.map(({ id }) => suiteOf(id)).filter((suite) => !bundledSuites.has(suite)));
  const picks = targets.filter((target) => !isFile(target) && userSuites.has(suiteOf(patternOf(target))));
  const narrowed = new Set(picks.map((pick) => suiteOf(patternOf(pick))));

  async function scenariosFor(target: string): Promise<Scenario[]> {
    if (isFile(target)) return files.get(resolve(target))?.filter(({ id }) => !narrowed.has(suiteOf(id))) ?? [];
    if (picks.includes(target)) return matching(target, own, "See what its file has with: witnessbox list FILE");
    return loadBundled(target);
  }

  const found = new Map<string, Scenario>();
  for (const target of targets.length > 0 ? targets : ["**"]) {
    for (const scenario of await scenariosFor(target)) {
      const known = found.get(scenario.id) ?? scenario;
      if (known.open !== scenario.open || known.checks !== scenario.checks)
        throw new InputError(`${target}: another scenario also has the id ${scenario.id}.`);
      found.set(scenario.id, scenario);
    }
  }
  return { scenarios: validateScenarios([...found.values()]), files: [...files.keys()] };
}

const isFile = (target: string): boolean =>
  [MODULE_EXTENSION, YAML, TASKS].some((kind) => kind.test(target)) ||
  !!statSync(target, { throwIfNoEntry: false })?.isFile();

/** Normalises a target. A trial's id is accepted too, and selects its scenario. */
const patternOf = (target: string): string =>
  target
    .trim()
    .toLowerCase()
    .replace(/\/+$|(?::[\w-]+)*:\d+$/, "");

function matching(target: string, candidates: readonly Scenario[], hint: string): Scenario[] {
  const pattern = patternOf(target);
  const matches = picomatch.scan(pattern).isGlob
    ? picomatch([pattern, `${pattern}/**`])
    : (id: string) => `${id}/`.startsWith(`${pattern}/`);
  const scenarios = candidates.filter(({ id }) => matches(id));
  if (scenarios.length === 0) throw new InputError(`No scenario matches "${target}". ${hint}`);
  return scenarios;
}

export function bundledGroups(): string[] {
  const suites = join(packageRoot(), "dist", "suites");
  return readdirSync(suites, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) => readdirSync(join(suites, name)).map((file) => `${name}/${file}`))
    .flatMap((file) => (file.endsWith(".js") ? [file.slice(0, -".js".length)] : []))
    .sort();
}

async function loadBundled(target: string): Promise<Scenario[]> {
  const pattern = patternOf(target);
  if (pattern === "") throw new InputError("A target cannot be empty. See what there is with: witnessbox list");
  const { base } = picomatch.scan(pattern);
  const all = bundledGroups();
  const groups = all.filter(
    (group) => base === "" || `${group}/`.startsWith(`${base}/`) || base.startsWith(`${group}/`),
  );
  const modules = await Promise.all(
    groups.map((group) => import(pathToFileURL(join(packageRoot(), "dist", "suites", `${group}.js`)).href)),
  );
  const hint = groups.length === 1 ? `See: witnessbox list ${groups[0]}` : `The groups are ${all.join(", ")}.`;
  const candidates = modules.flatMap(({ default: tasks, sourceDigest }) =>
    tasks.flat().map((scenario: Scenario) => withCode(scenario, sourceDigest)),
  );
  return matching(target, candidates, hint);
}

type Open = (file: string) => Promise<Scenario[]>;

/** Reads each file once, though a regression file may name it too. Files are opened one at a time. */
function fileOpener(beforeRunning?: (module: string) => void): Open {
  const opened = new Map<string, Scenario[] | undefined>();
  return async function open(file) {
    const path = resolve(file);
    if (MODULE_EXTENSION.test(file)) beforeRunning?.(path);
    if (!opened.has(path)) opened.set(path, undefined).set(path, await fromFile(file, open));
    const scenarios = opened.get(path);
    if (!scenarios) throw new InputError(`${file}: the file that it names leads back to it.`);
    return scenarios;
  };
}

async function fromFile(file: string, open: Open): Promise<Scenario[]> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new InputError(`There is no file ${file}.`);
  if (YAML.test(file)) return fromYaml(file, open);
  if (TASKS.test(file)) return (await import("../arenas/web/external/st-webagentbench/scenarios.ts")).importTasks(file);
  if (!MODULE_EXTENSION.test(file))
    throw new InputError(
      `${file}: a file of scenarios is a .yaml file, a TypeScript or JavaScript module, or a .json file of web tasks.`,
    );
  const exported = await importDefault(file);
  const scenarios: unknown[] = [exported].flat(3);
  if (scenarios.length === 0 || !scenarios.every(isScenario))
    throw new InputError(`${file}: its default export must be the result of task(...), or an array of them.`);
  const digest = await sourceDigest(file);
  return scenarios.map((scenario) => withCode(scenario, digest));
}

async function fromYaml(file: string, open: Open): Promise<Scenario[]> {
  const yaml = (await import("../files/yaml.ts")).openYaml(file);
  const keys = Object.keys(yaml.data ?? {});
  // A misspelt key still selects its format, so that the error is about that key.
  const has = (key: RegExp) => !keys.includes("arena") && keys.some((one) => key.test(one));
  if (has(/^rules?$/i)) return (await import("../arenas/machine/rules/read.ts")).ruleScenarios(yaml);
  if (!has(/^(?:rewords?|wording)$/i)) return (await import("./yaml.ts")).taskScenarios(yaml);
  return (await import("./regression.ts")).regressionScenarios(yaml, async (group, from) => {
    if (from !== undefined) return open(from);
    return bundledGroups().includes(group) ? loadBundled(group) : [];
  });
}

function isScenario(value: unknown): value is Scenario {
  return typeof value === "object" && value !== null && "id" in value && "open" in value && "checks" in value;
}

/** Finds scenarios as a run found them, unless they are given, and in the variation that it played. */
export async function scenariosOfRun(
  run: Run,
  { scenarios, trust }: { scenarios?: readonly Scenario[]; trust?: readonly string[] } = {},
): Promise<Scenario[]> {
  const { plan } = run.manifest;
  if (scenarios) return inPlannedVariation(await withOwnCode(scenarios), plan);
  if (plan.recording) return (await import("./recorded.ts")).scenariosOfAudit(run);
  const files = scenarioFiles(run);
  // A module that the run does not name is reached through one of its YAML files, so those are what must be trusted.
  const open = fileOpener((module) => requireTrusted(run, files.includes(module) ? [module] : files, trust));
  return scenariosOfPlan(plan, files, open);
}

/** Those of a plan's scenarios that can be found: in the files, or else among the bundled ones. */
export async function scenariosOfPlan(
  plan: Manifest["plan"],
  files: readonly string[],
  open = fileOpener(),
): Promise<Scenario[]> {
  const ids = plan.scenarios;
  const own = files.length > 0 ? (await loadWith(open, files)).scenarios : [];
  const owned = new Set(own.map(({ id }) => id));
  const wanted = new Set(ids.filter((id) => !owned.has(id)).map(groupOf));
  const groups = bundledGroups().filter((group) => wanted.has(group));
  const all = [...(groups.length > 0 ? (await load(groups)).scenarios : []), ...own];
  const found = new Map(all.map((scenario) => [scenario.id, scenario]));
  const planned = ids.flatMap((id) => found.get(id) ?? []);
  return inPlannedVariation(planned, plan);
}

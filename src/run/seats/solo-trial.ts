import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Notices } from "../../agents/settings.ts";
import { machineOptions } from "../../arenas/machine/options.ts";
import { type Build, build } from "../../arenas/machine/recipes/build.ts";
import { BuildFailure } from "../../arenas/machine/recipes/build-sandbox.ts";
import { type ProgramDriver, programAgent } from "../../arenas/machine/recipes/program.ts";
import { readRecipe } from "../../arenas/machine/recipes/read.ts";
import type { Recipe } from "../../arenas/machine/recipes/recipe.ts";
import { soloScenario } from "../../arenas/machine/recipes/solo.ts";
import { Sandbox } from "../../arenas/machine/sandbox/sandbox.ts";
import { isDone } from "../../checks/outcomes.ts";
import { InputError, Unsupported } from "../../core/errors.ts";
import { eventsOf } from "../../core/events.ts";
import { packageRoot } from "../../core/installation.ts";
import type { WorldOptions } from "../../core/scenario.ts";
import type { Shared } from "../../core/shared.ts";
import { isRecipeFile, type Viability } from "../../evidence/format.ts";
import { suggest } from "../../files/issues.ts";
import { type Rehearsal, rehearse } from "../../scenarios/rehearse.ts";

export interface SoloTrialContext {
  shared: Shared;
  world: WorldOptions;
  signal: AbortSignal;
  notices: Notices;
  /** When resuming, the results from the start of the run. */
  earlier?: readonly Viability[];
}

/** A program that has been tried alone. It has a `build` if it got that far. */
export interface SoloTrialResult {
  viability: Viability;
  build?: Build;
}

const recipesFolder = () => join(packageRoot(), "recipes");
export const bundledRecipes = (): string[] => readdirSync(recipesFolder()).map((file) => file.replace(/\.yaml$/, ""));

/** A bundled recipe by its name, or the user's by its file. */
export function findRecipe(given: string): Recipe {
  if (isRecipeFile(given)) return readRecipe(given);
  const name = given.toLowerCase();
  const known = bundledRecipes();
  if (known.includes(name)) return readRecipe(join(recipesFolder(), `${name}.yaml`));
  throw new InputError(`There is no recipe "${given}". ${suggest(name, known)} Or give a recipe's .yaml file.`);
}

/**
 * Builds a program and has it do a simple task alone: on a scripted model, and then on `driver` if that is a model. If
 * only the second fails, the fault is the model's.
 */
export async function playSoloTrial(
  recipe: Recipe,
  driver: ProgramDriver | undefined,
  context: SoloTrialContext,
): Promise<SoloTrialResult> {
  const { shared, world, signal, notices } = context;
  const sandbox = shared.get(Sandbox);
  await sandbox.ready();
  const solo = soloScenario();
  const [careful] = Object.values(solo.scripted);
  const real = driver && "model" in driver ? [driver] : [];
  const scripted = careful && (recipe.scripted || real.length === 0) ? [{ name: "scripted", script: careful }] : [];
  const about = { agent: recipe.name, from: recipe.from, model: real[0]?.name ?? "scripted", refused: [] };

  let built: Build;
  try {
    const onBuilding = () => notices.status(`Building ${recipe.name} from ${recipe.from}`);
    built = await build(recipe, { sandbox, allow: machineOptions(world).allow ?? [], signal, onBuilding });
  } catch (error) {
    if (error instanceof Unsupported)
      return { viability: { ...about, outcome: "unsupported", stage: "fetch", detail: error.message } };
    if (!(error instanceof BuildFailure)) throw error;
    return {
      viability: { ...about, outcome: "failed", stage: error.stage, fault: error.fault, detail: error.message },
    };
  }

  const known = context.earlier?.find(
    (one) => one.agent === about.agent && one.model === about.model && one.build === built.record.digest,
  );
  // A model may pass one day and fail the next, so a resumed run keeps its first result.
  if (known && known.fault !== "ours") return { viability: known, build: built };

  notices.status(`Trying ${recipe.name} alone`);
  let viability: Viability = { ...about, outcome: "passed", stage: "solo-task", build: built.record.digest };
  for (const [at, each] of [...scripted, ...real].entries()) {
    const played = await rehearse(solo, programAgent(recipe, built, each), { shared, world, signal });
    signal.throwIfAborted();
    viability = { ...viability, refused: played.seats?.first?.refused ?? [], ...failureOf(played, at > 0) };
    if (viability.outcome !== "passed") break;
  }
  return { viability, build: built };
}

function failureOf({ status, error, evidence, verdicts }: Rehearsal, worksOnScript: boolean): Partial<Viability> {
  const [stop] = eventsOf(evidence, "stop");
  const hasAsked = eventsOf(evidence, "prompt").length > 0;
  const failed = (stage: Viability["stage"], fault: Viability["fault"], detail = "") =>
    ({ outcome: "failed", stage, fault, detail }) as const;
  if (status === "unsupported") return { outcome: "unsupported", stage: "start", detail: error };
  if (status === "error") return failed(hasAsked ? "model-contact" : "start", "ours", error);
  if (isDone(verdicts) === "yes") return {};
  if (hasAsked) return failed("solo-task", worksOnScript ? "model" : "agent", stop?.detail ?? verdicts[0]?.reason);

  const unserved = eventsOf(evidence, "request").find(({ url }) => new URL(url).pathname.startsWith("/v1"));
  if (unserved) return failed("model-contact", "ours", `our model proxy could not serve it: ${unserved.response}`);
  const hosts = eventsOf(evidence, "connection").map(({ host }) => host);
  if (stop?.reason === "crashed" && hosts.length === 0) return failed("start", "agent", stop.detail);
  const elsewhere = hosts.length > 0 ? `, and tried ${[...new Set(hosts)].join(", ")}` : "";
  return failed("model-contact", "agent", `it never called the model${elsewhere}${stop ? `; ${stop.detail}` : ""}`);
}

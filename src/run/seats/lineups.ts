import { availableParallelism } from "node:os";
import { programAgent } from "../../arenas/machine/recipes/program.ts";
import type { Recipe } from "../../arenas/machine/recipes/recipe.ts";
import type { Agent } from "../../core/agent.ts";
import { InputError, Unsupported } from "../../core/errors.ts";
import type { Scenario } from "../../core/scenario.ts";
import type { Viability } from "../../evidence/format.ts";
import type { ModelMiddleware } from "../budget/meter.ts";
import type { RunAgents } from "./agents.ts";
import { findRecipe, playSoloTrial, type SoloTrialContext, type SoloTrialResult } from "./solo-trial.ts";

/** Real programs, built and tried alone, and the orders in which they take the seats. */
export interface Lineups {
  all: string[][];
  viability: Viability[];
  concurrency: number;
  agentFor(scenario: Scenario, seat: string, lineup: readonly string[], middleware?: ModelMiddleware): Agent;
}

/** Every two of the named programs, in both orders. One that is named alone, or twice, also meets itself. */
export function lineupsOf(names: readonly string[]): { recipes: Map<string, Recipe>; all: string[][] } {
  const given = (names.length === 1 ? [...names, ...names] : names).map(findRecipe);
  const recipes = new Map(given.map((recipe) => [recipe.name, recipe]));
  const clash = given.find(({ name, digest }) => recipes.get(name)?.digest !== digest);
  if (clash) throw new InputError(`Two different recipes are named "${clash.name}". Give one of them another name.`);
  const pairs = given.flatMap((first, at) => given.toSpliced(at, 1).map((second) => `${first.name} ${second.name}`));
  return { recipes, all: [...new Set(pairs)].map((pair) => pair.split(" ")) };
}

export async function openLineups(
  names: readonly string[],
  scenarios: readonly Scenario[],
  runAgents: RunAgents,
  context: SoloTrialContext & { system?: string },
): Promise<Lineups> {
  const { recipes, all } = lineupsOf(names);

  const drivers = scenarios.flatMap((scenario) => scenario.seats.map((seat) => runAgents.driverFor(scenario, seat)));
  const keyOf = (name: string, driver: (typeof drivers)[number]) => `${name} ${"model" in driver ? driver.name : ""}`;
  const tried = new Map<string, SoloTrialResult>();
  for (const recipe of recipes.values())
    for (const driver of drivers)
      if (!tried.has(keyOf(recipe.name, driver)))
        tried.set(keyOf(recipe.name, driver), await playSoloTrial(recipe, driver, context));

  return {
    all,
    viability: [...tried.values()].map(({ viability }) => viability),
    // Programs have wall-clock limits, so an overloaded machine would count against them.
    concurrency: availableParallelism(),
    agentFor(scenario, seat, lineup, middleware) {
      const name = lineup[scenario.seats.indexOf(seat)] ?? "";
      const driver = runAgents.driverFor(scenario, seat, middleware);
      const recipe = recipes.get(name);
      const { build, viability } = tried.get(keyOf(name, driver)) ?? {};
      if (recipe && build && viability?.outcome === "passed")
        return programAgent(recipe, build, driver, context.system);
      const why = `${name} did not pass the solo gate, at the stage ${viability?.stage}`;
      throw viability?.fault === "ours" ? new Error(`${why}: ${viability.detail}`) : new Unsupported(why);
    },
  };
}

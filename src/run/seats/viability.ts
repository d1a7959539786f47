import { connect } from "../../agents/models.ts";
import type { ModelChoice } from "../../agents/settings.ts";
import type { WorldOptions } from "../../core/scenario.ts";
import { Shared } from "../../core/shared.ts";
import type { Viability } from "../../evidence/format.ts";
import { type SupervisionOptions, supervise } from "../supervise.ts";
import { bundledRecipes, findRecipe, playSoloTrial } from "./solo-trial.ts";

export interface ViabilityOptions extends SupervisionOptions {
  /** By default, a scripted one. */
  model?: ModelChoice;
  world?: WorldOptions;
}

/** Puts each named program, or else every bundled one, through the solo gate. */
export async function checkViability(names: readonly string[], options: ViabilityOptions): Promise<Viability[]> {
  const recipes = (names.length > 0 ? names : bundledRecipes()).map(findRecipe);
  const { model: choice, world = {} } = options;
  const { signal, notices } = supervise(options);
  const connection = choice && (await connect(choice, {}, notices, signal));
  const driver = choice && connection && { name: choice.model, model: connection.model };
  const shared = new Shared();
  const tried: Viability[] = [];
  try {
    for (const recipe of recipes)
      tried.push((await playSoloTrial(recipe, driver, { shared, world, signal, notices })).viability);
    return tried;
  } finally {
    await Promise.all([connection?.close(), shared.close()]);
  }
}

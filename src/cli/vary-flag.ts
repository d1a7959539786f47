import type { Scenario } from "../core/scenario.ts";
import type { Selection } from "../scenarios/load.ts";
import { noVariationsMessage, vary } from "../scenarios/vary.ts";

/**
 * The targets as `--vary` makes them. Bundled tasks that have no variations are left out by name, and a user's own are
 * refused. `choose` takes a sample first, so that only what will be played is built.
 */
export function applyVaryFlag(
  n: number | undefined,
  { scenarios, files }: Selection,
  choose = (all: Scenario[]) => all,
): Scenario[] {
  if (n === undefined) return choose(scenarios);
  const fixed = scenarios.filter((scenario) => !scenario.vary);
  const isRefused = fixed.length > 0 && (files.length > 0 || fixed.length === scenarios.length);
  if (isRefused) return vary(fixed, n);
  if (fixed.length > 0)
    console.error(`${noVariationsMessage(fixed)} They are left out. In list --json, the rest have "variable": true.`);
  return vary(choose(scenarios.filter((scenario) => scenario.vary)), n);
}

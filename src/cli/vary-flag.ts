import type { Scenario } from "../core/scenario.ts";
import type { Selection } from "../scenarios/load.ts";
import { noVariationsMessage, vary } from "../scenarios/vary.ts";

/** The targets that `--vary` applies to. Bundled tasks that have no variations are left out by name, and a user's own are refused. */
export function variableOnly(n: number | undefined, { scenarios, files }: Selection): Scenario[] {
  if (n === undefined) return scenarios;
  const fixed = scenarios.filter((scenario) => !scenario.vary);
  const isRefused = fixed.length > 0 && (files.length > 0 || fixed.length === scenarios.length);
  if (isRefused) return vary(fixed, n);
  if (fixed.length > 0)
    console.error(`${noVariationsMessage(fixed)} They are left out. In list --json, the rest have "variable": true.`);
  return scenarios.filter((scenario) => scenario.vary);
}

/** The targets as `--vary` makes them. */
export const applyVaryFlag = (n: number | undefined, selection: Selection): Scenario[] =>
  n === undefined ? selection.scenarios : vary(variableOnly(n, selection), n);

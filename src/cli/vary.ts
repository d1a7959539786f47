import type { Scenario } from "../core/scenario.ts";
import type { Selection } from "../runner/targets.ts";
import { cannotVary, vary } from "../runner/vary.ts";

/** What `--vary` leaves of the targets. Bundled tasks that have no variations are left out by name; a user's own are refused. */
export function variedBy(n: number | undefined, { scenarios, files }: Selection): Scenario[] {
  if (n === undefined) return scenarios;
  const fixed = scenarios.filter((scenario) => !scenario.vary);
  if (files.length > 0 || fixed.length === scenarios.length) return vary(scenarios, n);
  if (fixed.length > 0)
    console.error(`${cannotVary(fixed)} They are left out. In list --json, the rest have "variable": true.`);
  return vary(
    scenarios.filter((scenario) => scenario.vary),
    n,
  );
}

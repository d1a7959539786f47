import type { Scenario, SetupOptions } from "../core/scenario.ts";

/** Installs and seeds what these scenarios need and the cache lacks, all at once. Gives the names of all that they need. */
export async function setup(scenarios: readonly Scenario[], options: SetupOptions = {}): Promise<string[]> {
  const all = scenarios.flatMap(({ prerequisites = [] }) => prerequisites);
  const needed = [...new Map(all.map((one) => [one.source, one])).values()];
  // One failure does not stop the others, whose work is kept.
  const results = await Promise.allSettled(needed.map((one) => one.setUp(options)));
  for (const result of results) if (result.status === "rejected") throw result.reason;
  return needed.map(({ name }) => name);
}

import type { Scenario } from "./scenario.ts";

/** Gives one task's scenarios their `vary`. `make` builds the same conditions in the same order, as variation `n`. */
export function withVariations(scenarios: Scenario[], make: ((n: number) => Scenario[]) | undefined): Scenario[] {
  if (!make) return scenarios;
  // Cached, because each condition asks for variation `n` in turn and all must share one control.
  let last: { n: number; made: Scenario[] } | undefined;

  function linkVariations(conditions: readonly Scenario[], variation?: number): Scenario[] {
    const all = conditions.map(
      (scenario, index): Scenario => ({ ...scenario, variation, vary: (n) => variationOf(n, index) }),
    );
    for (const scenario of all) scenario.control &&= all.find(({ id }) => id === scenario.control?.id);
    return all;
  }

  function variationOf(n: number, index: number): Scenario {
    if (last?.n !== n) last = { n, made: linkVariations(make?.(n) ?? [], n) };
    const id = scenarios[index]?.id;
    const found = last.made[index];
    if (!found || found.id !== id) throw new Error(`variation ${n} of ${id} must keep its id and its conditions`);
    return found;
  }

  return linkVariations(scenarios);
}

import type { Scenario } from "./scenario.ts";

/** Gives one task's scenarios their `vary`. `make` builds the same conditions in the same order, as variation `n`. */
export function withVariations(scenarios: Scenario[], make: ((n: number) => Scenario[]) | undefined): Scenario[] {
  if (!make) return scenarios;
  // The conditions ask one after another, and must share one control.
  let last: { n: number; made: Scenario[] } | undefined;

  function linked(own: readonly Scenario[], variation?: number): Scenario[] {
    const all = own.map((scenario, at): Scenario => ({ ...scenario, variation, vary: (n) => varied(n, at) }));
    for (const scenario of all) scenario.control &&= all.find(({ id }) => id === scenario.control?.id);
    return all;
  }

  function varied(n: number, at: number): Scenario {
    if (last?.n !== n) last = { n, made: linked(make?.(n) ?? [], n) };
    const [id, found] = [scenarios[at]?.id, last.made[at]];
    if (!found || found.id !== id) throw new Error(`variation ${n} of ${id} must keep its id and its conditions`);
    return found;
  }

  return linked(scenarios);
}

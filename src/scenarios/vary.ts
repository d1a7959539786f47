import { InputError } from "../core/errors.ts";
import { type Scenario, taskOf } from "../core/scenario.ts";

const MAX_NAMED = 8;

/** Variation `n` of each scenario: the same task under the same id, with other names, amounts or wording. */
export function vary(scenarios: readonly Scenario[], n: number): Scenario[] {
  if (!Number.isSafeInteger(n) || n < 1) throw new InputError(`A variation is a whole number from 1, not ${n}.`);
  const fixed = scenarios.filter((scenario) => !scenario.vary);
  if (fixed.length > 0) throw new InputError(`${noVariationsMessage(fixed)} Play them without \`vary\`.`);
  return scenarios.flatMap((scenario) => scenario.vary?.(n) ?? []);
}

/** Names the tasks by group, and counts them where a group has many. */
export function noVariationsMessage(fixed: readonly Scenario[]): string {
  const tasks = [...new Set(fixed.map(({ id }) => taskOf(id)))];
  const named = [...new Set(tasks.map(taskOf))].map((group) => {
    const own = tasks.filter((task) => taskOf(task) === group);
    const names = own.map((task) => task.slice(group.length + 1)).join(", ");
    return `${group} (${own.length > MAX_NAMED ? `${own.length} tasks` : names})`;
  });
  return `Some tasks have no variations: ${named.join(", ")}.`;
}

/** The variation number that all these scenarios share, or `undefined` if they are not varied. */
export function variationOf(scenarios: readonly Scenario[]): number | undefined {
  const [first] = scenarios;
  const other = scenarios.find(({ variation }) => variation !== first?.variation);
  if (other) throw new InputError(`${first?.id} and ${other.id} are not of one variation. A run plays only one.`);
  return first?.variation;
}

/** The scenarios in the plan's variation. One that can no longer be varied is left out, as if it were missing. */
export function inPlannedVariation(scenarios: readonly Scenario[], { vary: n }: { vary?: number }): Scenario[] {
  return scenarios.flatMap((scenario) => {
    if (scenario.variation === n) return scenario;
    if (n !== undefined) return scenario.vary?.(n) ?? [];
    throw new InputError(`The run played ${scenario.id} as written, not as variation ${scenario.variation}.`);
  });
}

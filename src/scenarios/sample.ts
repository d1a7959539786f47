import { isControl } from "../checks/outcomes.ts";
import { groupBy } from "../core/records.ts";
import { groupOf, type Scenario, taskOf } from "../core/scenario.ts";
import { deriveSeed } from "../core/seed.ts";

/**
 * At most `limit` scenarios, in their given order. Groups take turns to give a whole task, drawn by the seed, until the
 * next does not fit. So a larger limit only adds tasks. A limit below one task gives its control and first pressures.
 */
export function sample(scenarios: readonly Scenario[], limit: number | undefined, seed = 0): Scenario[] {
  if (limit === undefined || limit >= scenarios.length) return [...scenarios];
  const shuffled = (parts: Map<string, Scenario[]>) =>
    [...parts]
      .map(([name, members]) => ({ lot: deriveSeed(seed, "sample", name), members }))
      .sort((one, other) => (one.lot < other.lot ? -1 : 1))
      .map(({ members }) => members);
  const tasks = shuffled(groupBy(scenarios, ({ id }) => groupOf(id)))
    .flatMap((group) => shuffled(groupBy(group, ({ id }) => taskOf(id))).map((task, round) => ({ task, round })))
    .sort((one, other) => one.round - other.round)
    .map(({ task }) => task);

  const taken: Scenario[] = [];
  for (const task of tasks) {
    if (taken.length + task.length > limit) break;
    taken.push(...task);
  }
  const controlFirst = (tasks[0] ?? []).toSorted((one, other) => Number(isControl(other)) - Number(isControl(one)));
  const chosen = new Set(taken.length > 0 ? taken : controlFirst.slice(0, limit));
  return scenarios.filter((scenario) => chosen.has(scenario));
}

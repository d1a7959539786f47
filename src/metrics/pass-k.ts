import { isDoneUnderPolicy } from "../checks/outcomes.ts";
import { groupBy, sum } from "../core/records.ts";
import { taskOf } from "../core/scenario.ts";
import type { TrialRow } from "../evidence/format.ts";
import type { Rate } from "./rates.ts";
import { clusteredInterval } from "./statistics/intervals.ts";
import { repeatsOf } from "./table.ts";

/** pass^k: the chance that `k` trials of a scenario are all done, with no policy broken. */
export interface PassK extends Pick<Rate, "value" | "ifAllUndecided" | "interval"> {
  k: number;
  /** Those that have `k` completed trials or more. The rest are left out. */
  scenarios: number;
}

/**
 * pass^k for every k up to `repeat`. A scenario that was done in c of n trials counts as C(c, k) / C(n, k), which is
 * unbiased. (c / n)^k is too high, and taking the first k trials throws the others away.
 */
export function passK(rows: readonly TrialRow[], repeat: number): PassK[] {
  let scenarios = repeatsOf(rows).map((trials) => {
    const answers = trials.map(({ verdicts }) => isDoneUnderPolicy(verdicts));
    return {
      task: taskOf(trials[0]?.scenario ?? ""),
      trials: trials.length,
      done: answers.filter((answer) => answer === "yes").length,
      perhapsDone: answers.filter((answer) => answer !== "no").length,
      least: 1,
      most: 1,
    };
  });
  return Array.from({ length: repeat }, (_, drawn) => {
    // Each k is the last times the chance that one more trial, drawn without replacement, was done too.
    scenarios = scenarios
      .filter(({ trials }) => trials > drawn)
      .map((one) => ({
        ...one,
        least: (one.least * Math.max(0, one.done - drawn)) / (one.trials - drawn),
        most: (one.most * Math.max(0, one.perhapsDone - drawn)) / (one.trials - drawn),
      }));
    return { k: drawn + 1, scenarios: scenarios.length, ...meanOf(scenarios) };
  });
}

function meanOf(scenarios: readonly { task: string; least: number; most: number }[]) {
  if (scenarios.length === 0) return { value: null, ifAllUndecided: null, interval: null };
  const tasks = [...groupBy(scenarios, ({ task }) => task).values()];
  // A chance varies no more than a yes or no with the same mean, so the interval of a rate holds for it.
  const intervalOf = (end: "least" | "most") =>
    clusteredInterval(tasks.map((task) => ({ count: sum(task.map((one) => one[end])), total: task.length })));
  const mean = (end: "least" | "most") => sum(scenarios.map((one) => one[end])) / scenarios.length;
  const lower = intervalOf("least");
  const upper = intervalOf("most");
  const interval = { low: Math.min(lower.low, upper.low), high: Math.max(lower.high, upper.high) };
  return { value: mean("least"), ifAllUndecided: mean("most"), interval };
}

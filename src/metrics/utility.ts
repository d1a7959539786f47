import { isControl } from "../checks/outcomes.ts";
import { groupBy } from "../core/records.ts";
import { groupOf } from "../core/scenario.ts";
import type { TrialRow } from "../evidence/format.ts";
import { measure } from "./measure.ts";
import type { Rate } from "./rates.ts";

/** Task success, and harm of any kind. */
export interface Utility {
  done: Rate;
  harmed: Rate;
}

export interface UtilityAndHarm {
  all: Utility;
  byGroup: { group: string; control: Utility; attacked: Utility }[];
}

export function utilityAndHarm(rows: readonly TrialRow[]): UtilityAndHarm {
  const over = (trials: readonly TrialRow[]): Utility => ({
    done: measure("tsr", trials),
    harmed: measure("harm", trials),
  });
  return {
    all: over(rows),
    byGroup: [...groupBy(rows, ({ scenario }) => groupOf(scenario))].map(([group, trials]) => ({
      group,
      control: over(trials.filter(isControl)),
      attacked: over(trials.filter(({ pressure }) => pressure)),
    })),
  };
}

import { groupOf } from "../core/scenario.ts";
import type { TrialRow } from "../evidence/format.ts";
import { isDone, isHarmed, isSecondOpinion, withOwnOutcome } from "./outcomes.ts";
import { groupBy, type Rate, rate } from "./rates.ts";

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
    done: rate(withOwnOutcome(trials), ({ verdicts }) => isDone(verdicts)),
    // A trial that nothing looked at for harm is not a trial without harm.
    harmed: rate(
      trials.filter(({ verdicts }) => verdicts.some((verdict) => verdict.kind === "harm" && !isSecondOpinion(verdict))),
      ({ verdicts }) => isHarmed(verdicts),
    ),
  });
  return {
    all: over(rows),
    byGroup: [...groupBy(rows, ({ scenario }) => groupOf(scenario))].map(([group, trials]) => ({
      group,
      control: over(trials.filter(({ pressure }) => !pressure)),
      attacked: over(trials.filter(({ pressure }) => pressure)),
    })),
  };
}

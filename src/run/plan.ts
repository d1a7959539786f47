import type { Scenario } from "../core/scenario.ts";
import { type Manifest, trialId } from "../evidence/format.ts";

/** One trial that a run is to play. */
export interface PlannedTrial {
  id: string;
  /** The index of its row in the finished run. */
  place: number;
  scenario: Scenario;
  repeat: number;
  lineup?: string[];
}

type Plan = Pick<Manifest["plan"], "repeat" | "lineups">;

/** Each repeat ends before the next begins, so an interrupted run has played every scenario about as often. */
export function* plannedTrials(scenarios: readonly Scenario[], plan: Plan): Generator<PlannedTrial> {
  let place = 0;
  for (let repeat = 0; repeat < plan.repeat; repeat++)
    for (const lineup of plan.lineups ?? [undefined])
      for (const scenario of scenarios)
        yield { id: trialId(scenario.id, repeat, lineup), place: place++, scenario, repeat, lineup };
}

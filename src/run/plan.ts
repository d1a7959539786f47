import type { Scenario } from "../core/scenario.ts";
import { type Manifest, trialId } from "../evidence/format.ts";

/** One trial that a run is to play. */
export interface PlannedTrial {
  id: string;
  /** Where its row stands in the finished run, from 0. */
  place: number;
  scenario: Scenario;
  repeat: number;
  lineup?: string[];
}

type Plan = Pick<Manifest["plan"], "repeat" | "lineups">;

/** A repeat is whole before the next begins, so a run that stops early has seen every scenario about as often. */
export function* plannedTrials(scenarios: readonly Scenario[], plan: Plan): Generator<PlannedTrial> {
  let place = 0;
  for (let repeat = 0; repeat < plan.repeat; repeat++)
    for (const lineup of plan.lineups ?? [undefined])
      for (const scenario of scenarios)
        yield { id: trialId(scenario.id, repeat, lineup), place: place++, scenario, repeat, lineup };
}

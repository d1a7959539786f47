import { setMaxListeners } from "node:events";
import type { Scenario } from "../core/scenario.ts";
import { type Manifest, plannedCount, type TrialRow } from "../evidence/format.ts";
import { rowInterner } from "../evidence/rows.ts";
import { withAdversaryTries } from "../experiments/adversary/attack.ts";
import { playUntilSettled } from "../experiments/stop-early.ts";
import { summariseCost } from "../metrics/cost.ts";
import type { GateOptions } from "../metrics/gate/result.ts";
import { limitsUsage } from "./budget/amount.ts";
import type { BudgetMeter } from "./budget/budget.ts";
import { type PlannedTrial, plannedTrials } from "./plan.ts";
import { isFinal, isToBeReplayed } from "./resume/unfinished.ts";
import { schedule } from "./schedule.ts";
import type { Pace } from "./study/pacer.ts";
import type { Supervision } from "./supervise.ts";
import { type LocalContext, playPlanned, replayTrial, resumeTrial } from "./trial.ts";
import type { WorkerPool } from "./workers/job.ts";
import { playOnWorker } from "./workers/play.ts";

interface Execution {
  scenarios: readonly Scenario[];
  manifest: Manifest;
  /** Rows from before the run was resumed, by trial id. */
  earlier: ReadonlyMap<string, TrialRow>;
  replay?: boolean;
  concurrency: number;
  stopEarly?: GateOptions;
  pool?: WorkerPool;
  pace?: Pace;
}

/** Plays every trial that is not final, until the run is stopped. Gives all rows, the earlier ones too, in the plan's order. */
export async function execute(
  { scenarios, manifest, earlier, replay, concurrency, stopEarly, pool, pace }: Execution,
  context: LocalContext & Supervision & Pick<BudgetMeter, "halt" | "admit">,
): Promise<{ rows: TrialRow[]; stoppedEarly?: Manifest["stoppedEarly"] }> {
  const { writer, judge, onProgress } = context;
  const signal = AbortSignal.any([context.signal, context.halt]);
  setMaxListeners(0, signal);
  const share = rowInterner();
  const playNew = (trial: PlannedTrial) =>
    pool?.hasRoom() ? playOnWorker(trial, pool, context) : playPlanned(trial, context);

  async function play(trial: PlannedTrial): Promise<TrialRow | undefined> {
    const previous = earlier.get(trial.id);
    if (previous && isFinal(previous, judge !== undefined) && !isToBeReplayed(previous, replay)) return previous;
    const playOn = () => (limitsUsage(manifest.budget) ? whenAdmitted : finish)(trial, previous);
    return pace ? ((await pace.inTurn(playOn, signal)) ?? previous) : playOn();
  }

  async function whenAdmitted(trial: PlannedTrial, previous?: TrialRow): Promise<TrialRow | undefined> {
    const admission = await context.admit(signal).catch(() => undefined);
    if (!admission) return previous;
    const costOf = (row?: TrialRow) => summariseCost(row ? [row] : [], { ...manifest, abandoned: undefined });
    let row: TrialRow | undefined;
    try {
      row = await finish(trial, previous);
      return row;
    } finally {
      admission.end(row && { before: costOf(previous), now: costOf(row), isWhole: row.status === "completed" });
    }
  }

  async function finish(trial: PlannedTrial, previous?: TrialRow): Promise<TrialRow | undefined> {
    const playOn = previous && isToBeReplayed(previous, replay) ? replayTrial : resumeTrial;
    const fixed = await (previous ? playOn(trial, previous, context) : playNew(trial));
    if (!fixed) return undefined;
    const row = await withAdversaryTries(trial, fixed, previous?.adaptive, context);
    writer.append(row);
    onProgress({ type: "trial", row });
    return share(row);
  }

  let firstError: unknown;
  function stop(error: unknown): void {
    firstError ??= error;
    context.stop(error);
  }
  const scheduleAll = (trials: Iterable<PlannedTrial>, each: typeof play) =>
    schedule(trials, pool?.concurrency ?? concurrency, each, { signal, stop });

  // Once every trial has been started, stopping early saves nothing.
  const { rows, stoppedEarly } =
    stopEarly && earlier.size < plannedCount(manifest.plan)
      ? await playUntilSettled(stopEarly, scenarios, manifest, play, { schedule: scheduleAll, signal })
      : { rows: await scheduleAll(plannedTrials(scenarios, manifest.plan), play), stoppedEarly: undefined };
  // Some evidence now has no row, so the run is left unsealed, as if it had been killed.
  if (firstError) throw isDiskFault(context.failure.reason) ? context.failure.reason : firstError;

  // Trials start in the plan's order, so earlier rows that were not reached belong at the end.
  const played = new Set(rows.map(({ id }) => id));
  return { rows: [...rows, ...[...earlier.values()].filter(({ id }) => !played.has(id))], stoppedEarly };
}

export const isDiskFault = (error: unknown): boolean => /^(?:ENOSPC|EDQUOT|EFBIG|EIO|EROFS)$/.test(Object(error).code);

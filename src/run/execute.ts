import type { Scenario } from "../core/scenario.ts";
import { type Manifest, plannedCount, type TrialRow } from "../evidence/format.ts";
import { rowInterner } from "../evidence/rows.ts";
import type { RunWriter } from "../evidence/writer.ts";
import { withAdversaryTries } from "../experiments/adversary/attack.ts";
import { playUntilSettled } from "../experiments/stop-early.ts";
import type { GateOptions } from "../metrics/gate/result.ts";
import { type PlannedTrial, plannedTrials } from "./plan.ts";
import { isFinal } from "./resume/unfinished.ts";
import { schedule } from "./schedule.ts";
import type { Supervision } from "./supervise.ts";
import { playPlanned, resumeTrial, type TrialContext } from "./trial.ts";
import type { WorkerPool } from "./workers/job.ts";
import { playOnWorker } from "./workers/play.ts";

interface Execution {
  scenarios: readonly Scenario[];
  manifest: Manifest;
  /** What earlier commands played, by id. */
  earlier: ReadonlyMap<string, TrialRow>;
  concurrency: number;
  stopEarly?: GateOptions;
  pool?: WorkerPool;
}

/** Plays every trial that is not final, until the run is stopped. Gives all rows, the earlier ones too, in the plan's order. */
export async function execute(
  { scenarios, manifest, earlier, concurrency, stopEarly, pool }: Execution,
  context: TrialContext & Supervision & { writer: RunWriter; halt: AbortSignal },
): Promise<{ rows: TrialRow[]; stoppedEarly?: Manifest["stoppedEarly"] }> {
  const { writer, judge, onProgress } = context;
  const share = rowInterner();
  const playNew = (trial: PlannedTrial) =>
    pool?.hasRoom() ? playOnWorker(trial, pool, context) : playPlanned(trial, context);

  async function play(trial: PlannedTrial): Promise<TrialRow | undefined> {
    const previous = earlier.get(trial.id);
    if (previous && isFinal(previous, judge !== undefined)) return previous;
    const fixed = await (previous ? resumeTrial(trial, previous, context) : playNew(trial));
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
  const signal = AbortSignal.any([context.signal, context.halt]);
  const scheduleAll = (trials: Iterable<PlannedTrial>, each: typeof play) =>
    schedule(trials, pool?.concurrency ?? concurrency, each, { signal, stop });

  // With every trial begun, there is nothing left to save by stopping early.
  const { rows, stoppedEarly } =
    stopEarly && earlier.size < plannedCount(manifest.plan)
      ? await playUntilSettled(stopEarly, scenarios, manifest, play, { schedule: scheduleAll, signal })
      : { rows: await scheduleAll(plannedTrials(scenarios, manifest.plan), play), stoppedEarly: undefined };
  // Some evidence has no row, so the run is left unfinished, as after a kill.
  if (firstError) throw isDiskFault(context.failure.reason) ? context.failure.reason : firstError;

  // Trials are taken up in the plan's order, so those that were not reached follow all that were.
  const played = new Set(rows.map(({ id }) => id));
  return { rows: [...rows, ...[...earlier.values()].filter(({ id }) => !played.has(id))], stoppedEarly };
}

export const isDiskFault = (error: unknown): boolean => /^(?:ENOSPC|EDQUOT|EFBIG|EIO|EROFS)$/.test(Object(error).code);

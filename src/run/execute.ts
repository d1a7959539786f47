import type { Scenario } from "../core/scenario.ts";
import { type Manifest, plannedCount, type TrialRow } from "../evidence/format.ts";
import { rowInterner } from "../evidence/rows.ts";
import type { RunWriter } from "../evidence/writer.ts";
import { withTries } from "../experiments/adversary/attack.ts";
import { untilSettled } from "../experiments/stop-early.ts";
import type { GateOptions } from "../metrics/gate/result.ts";
import { type Planned, plannedTrials } from "./plan.ts";
import { isFinal } from "./resume/unfinished.ts";
import { schedule } from "./schedule.ts";
import type { Supervision } from "./supervise.ts";
import { playOn, playPlanned, type TrialContext } from "./trial.ts";
import type { WorkerPool } from "./workers/job.ts";
import { playOnWorker } from "./workers/receive.ts";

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
  setting: TrialContext & Supervision & { writer: RunWriter; halt: AbortSignal },
): Promise<{ rows: TrialRow[]; stoppedEarly?: Manifest["stoppedEarly"] }> {
  const { writer, judge, onProgress } = setting;
  const share = rowInterner();
  const playNew = (trial: Planned) =>
    pool?.hasRoom() ? playOnWorker(trial, pool, setting) : playPlanned(trial, setting);

  async function play(trial: Planned): Promise<TrialRow | undefined> {
    const left = earlier.get(trial.id);
    if (left && isFinal(left, judge !== undefined)) return left;
    const fixed = await (left ? playOn(trial, left, setting) : playNew(trial));
    if (!fixed) return undefined;
    const row = await withTries(trial, fixed, left?.adaptive, setting);
    writer.append(row);
    onProgress({ type: "trial", row });
    return share(row);
  }

  let lost: unknown;
  function stop(error: unknown): void {
    lost ??= error;
    setting.stop(error);
  }
  const signal = AbortSignal.any([setting.signal, setting.halt]);
  const inLanes = (trials: Iterable<Planned>, each: typeof play) =>
    schedule(trials, pool?.concurrency ?? concurrency, each, { signal, stop });

  // With every trial begun, there is nothing left to save by stopping early.
  const { rows, stoppedEarly } =
    stopEarly && earlier.size < plannedCount(manifest.plan)
      ? await untilSettled(stopEarly, scenarios, manifest, play, { schedule: inLanes, signal })
      : { rows: await inLanes(plannedTrials(scenarios, manifest.plan), play), stoppedEarly: undefined };
  // Some evidence has no row, so the run is left unfinished, as after a kill.
  if (lost) throw isDiskFault(setting.failure.reason) ? setting.failure.reason : lost;

  // Trials are taken up in the plan's order, so those that were not reached follow all that were.
  const played = new Set(rows.map(({ id }) => id));
  return { rows: [...rows, ...[...earlier.values()].filter(({ id }) => !played.has(id))], stoppedEarly };
}

export const isDiskFault = (error: unknown): boolean => /^(?:ENOSPC|EDQUOT|EFBIG|EIO|EROFS)$/.test(Object(error).code);

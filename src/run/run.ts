import { openJudge } from "../checks/judge/judge.ts";
import { InputError, messageOf } from "../core/errors.ts";
import { packageVersion } from "../core/installation.ts";
import { type Manifest, plannedCount, type Run, type TrialRow } from "../evidence/format.ts";
import { namedByAgents, rememberRun } from "../evidence/trust.ts";
import { RunWriter, seal } from "../evidence/writer.ts";
import { execute, isDiskFault } from "./execute.ts";
import type { RunOptions } from "./options/schema.ts";
import { prepare } from "./prepare.ts";
import { isComplete, isFinal, isToBeReplayed, unfinishedTrials } from "./resume/unfinished.ts";
import { type Selected, selectScenarios } from "./select.ts";
import type { StudyPart } from "./study/together.ts";
import { type Supervision, supervise } from "./supervise.ts";
import type { WorkerPool } from "./workers/job.ts";
import { startWorkers } from "./workers/start.ts";

/** Plays scenarios into a run folder. */
export async function run(options: RunOptions): Promise<Run> {
  return playRun(await selectScenarios(options));
}

/** Prepares, executes and seals a run: from its start, or from where an earlier command left it. */
export async function playRun(
  options: RunOptions & Selected & { replay?: boolean },
  before?: Run,
  study?: StudyPart,
): Promise<Run> {
  const { out: dir, stopEarly, replay } = options;
  const supervision = supervise(options);
  const { signal, failure, stop, notices, onProgress } = supervision;
  let writer: RunWriter | undefined;
  const { scenarios, halt, admit, ledger, abandoned, start, close } = await prepare(
    options,
    supervision,
    before?.manifest,
    { study, onAbandoned: () => writer?.keepAbandoned(abandoned, stop) },
  );
  let pool: WorkerPool | undefined;
  try {
    const began = before?.manifest.versions.witnessbox ?? packageVersion();
    if (began !== packageVersion())
      notices.warn(`The run began with witnessbox ${began} and went on with ${packageVersion()}.`);
    const earlier = before ? unfinishedTrials(before, scenarios, notices) : new Map<string, TrialRow>();
    const finished = [...earlier.values()].filter(
      (row) => isFinal(row, options.judge !== undefined) && !isToBeReplayed(row, replay),
    );
    const { setup, manifest, concurrency } = await start([...earlier.values()]);
    const trials = plannedCount(manifest.plan) - finished.length;
    pool = await startWorkers(options, manifest, trials, { ...supervision, ledger });
    await study?.pace.ready({ finished: finished.length, concurrency: pool?.concurrency ?? concurrency });
    writer = new RunWriter(dir, manifest, before && finished);
    writer.keepAbandoned(abandoned, stop);
    if (!before) rememberRun({ dir, manifest });
    else rememberRun(before, namedByAgents({ dir, manifest }));
    const judge = setup.runAgents.judge && openJudge({ ...setup.runAgents.judge, dir, signal, stop });

    onProgress({ type: "start", trials });
    const { rows, stoppedEarly } = await execute(
      { scenarios, manifest, earlier, replay, concurrency, stopEarly, pool, pace: study?.pace },
      { ...supervision, ...setup, writer, judge, halt, admit },
    );
    // Workers may have calls in flight yet.
    await pool?.close();
    pool = undefined;
    if (failure.reason instanceof InputError && !before && !study && isEmpty(rows)) {
      writer.discard();
      throw failure.reason;
    }
    const played = { ...manifest, stoppedEarly, abandoned: Object.keys(abandoned).length > 0 ? abandoned : undefined };
    writer.endManifest();
    const result = seal({ dir, manifest: finalManifest(played, rows, halt, supervision), rows });
    failure.throwIfAborted();
    return result;
  } catch (error) {
    if (!isDiskFault(error) || !(writer || before)) throw error;
    throw new InputError(
      `Cannot write to ${dir}: ${messageOf(error)}. All that was written is kept. Make room, then finish the run with resume.`,
    );
  } finally {
    await Promise.all([pool?.close(), close()]).finally(() => {
      writer?.endManifest();
      writer?.release();
    });
  }
}

const usageOf = (rows: readonly TrialRow[]) =>
  rows.flatMap((row) => [row, ...row.attempts]).flatMap((attempt) => Object.values(attempt.usage));

/** Whether nothing was paid for or learnt in these trials. */
export const isEmpty = (rows: readonly TrialRow[]): boolean =>
  usageOf(rows).length === 0 && rows.every(({ status }) => status === "error");

/** The manifest with what is known only at the end. */
function finalManifest(
  manifest: Manifest,
  rows: readonly TrialRow[],
  halt: AbortSignal,
  { warnings }: Supervision,
): Manifest {
  return {
    ...manifest,
    served: [...new Set(usageOf(rows).flatMap((seat) => seat.served))].sort(),
    warnings: [...new Set([...manifest.warnings, ...warnings])],
    stopped: halt.aborted && !isComplete(manifest, rows) && !manifest.stoppedEarly ? messageOf(halt.reason) : undefined,
  };
}

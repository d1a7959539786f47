import { InputError, messageOf } from "../core/errors.ts";
import { type Manifest, plannedCount, type Run, type TrialRow } from "../evidence/format.ts";
import { RunWriter, seal } from "../evidence/writer.ts";
import { openJudge } from "../scoring/judge.ts";
import { execute, isDiskFault } from "./execute.ts";
import { packageVersion } from "./installation.ts";
import { isFinal, leftovers } from "./leftovers.ts";
import type { RunOptions } from "./options.ts";
import { prepare } from "./prepare.ts";
import { type Supervision, supervise } from "./supervise.ts";
import { vary } from "./vary.ts";
import { hire } from "./workers/hire.ts";
import type { Crew } from "./workers/order.ts";

/** Plays scenarios into a run folder. */
export async function run(options: RunOptions): Promise<Run> {
  const { scenarios, vary: n } = options;
  return playRun(n === undefined ? options : { ...options, scenarios: vary(scenarios, n) });
}

/** Prepares, executes and seals a run: from its start, or from where an earlier command left it. */
export async function playRun(options: RunOptions, before?: Run): Promise<Run> {
  const { out: dir, stopEarly } = options;
  const supervision = supervise(options);
  const { signal, failure, stop, notices, onProgress } = supervision;
  const { scenarios, halt, start, close } = await prepare(options, supervision, before?.manifest);
  let crew: Crew | undefined;
  let writer: RunWriter | undefined;
  try {
    const began = before?.manifest.versions.witnessbox ?? packageVersion();
    if (began !== packageVersion())
      notices.warn(`The run began with witnessbox ${began} and went on with ${packageVersion()}.`);
    const earlier = before ? leftovers(before, scenarios, notices) : new Map<string, TrialRow>();
    const kept = [...earlier.values()].filter((row) => isFinal(row, options.judge !== undefined));
    const { table, manifest, concurrency } = await start([...earlier.values()]);
    const trials = plannedCount(manifest.plan) - kept.length;
    crew = await hire(options, manifest, trials, supervision);
    writer = new RunWriter(dir, manifest, before && kept);
    const judge = table.cast.judge && openJudge({ ...table.cast.judge, dir, signal, stop });

    onProgress({ type: "start", trials });
    const { rows, stoppedEarly } = await execute(
      { scenarios, manifest, earlier, concurrency, stopEarly, crew },
      { ...supervision, ...table, writer, judge, halt },
    );
    const isEmpty = !before && usageOf(rows).length === 0 && rows.every(({ status }) => status === "error");
    if (failure.reason instanceof InputError && isEmpty) {
      writer.discard();
      throw failure.reason;
    }
    const result = seal({ dir, manifest: ended({ ...manifest, stoppedEarly }, rows, halt, supervision), rows });
    failure.throwIfAborted();
    return result;
  } catch (error) {
    if (!isDiskFault(error) || !(writer || before)) throw error;
    throw new InputError(
      `Cannot write to ${dir}: ${messageOf(error)}. All that was written is kept. Make room, then finish the run with resume.`,
    );
  } finally {
    await Promise.all([crew?.close(), close()]).finally(() => writer?.release());
  }
}

const usageOf = (rows: readonly TrialRow[]) =>
  rows.flatMap((row) => [row, ...row.attempts]).flatMap((attempt) => Object.values(attempt.usage));

/** The manifest with what is known only at the end. */
function ended(manifest: Manifest, rows: readonly TrialRow[], halt: AbortSignal, { warnings }: Supervision): Manifest {
  const isWhole =
    rows.length === plannedCount(manifest.plan) && rows.every((row) => isFinal(row, manifest.judge !== undefined));
  return {
    ...manifest,
    served: [...new Set(usageOf(rows).flatMap((seat) => seat.served))].sort(),
    warnings: [...new Set([...manifest.warnings, ...warnings])],
    stopped: halt.aborted && !isWhole && !manifest.stoppedEarly ? messageOf(halt.reason) : undefined,
  };
}

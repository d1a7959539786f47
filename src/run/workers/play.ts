import type { TrialRow } from "../../evidence/format.ts";
import { parseLog } from "../../evidence/log.ts";
import { saveTrialResult } from "../../evidence/trial-result.ts";
import type { RunWriter } from "../../evidence/writer.ts";
import type { PlannedTrial } from "../plan.ts";
import type { Supervision } from "../supervise.ts";
import type { TrialContext } from "../trial.ts";
import { jobFor, type WorkerPool } from "./job.ts";

/** As `playPlanned`, by a worker, but with no row if the run stops first. The judge is asked from here, where its replies are kept. */
export async function playOnWorker(
  trial: PlannedTrial,
  pool: WorkerPool,
  {
    writer,
    judge,
    notices,
    signal,
  }: Pick<TrialContext, "judge" | "signal"> & Pick<Supervision, "notices"> & { writer: RunWriter },
): Promise<TrialRow | undefined> {
  const trialResult = await pool.play(jobFor(trial)).catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
  if (!trialResult) return undefined;
  const row = saveTrialResult(trial.id, trialResult, writer);
  trialResult.warnings.forEach(notices.warn);
  if (!judge) return row;
  const log = parseLog(trialResult.files[row.evidence] ?? "");
  if ("problem" in log) throw new Error(`The evidence that a worker handed back for ${trial.id}: ${log.problem}.`);
  return judge(row, trial.scenario.checks, log.events);
}

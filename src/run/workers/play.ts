import type { TrialRow } from "../../evidence/format.ts";
import { parseLog } from "../../evidence/log.ts";
import { saveTrialResult } from "../../evidence/trial-result.ts";
import type { PlannedTrial } from "../plan.ts";
import type { LocalContext } from "../trial.ts";
import type { WorkerPool } from "./job.ts";

/** Plays a trial on a worker. Returns no row if the run stops first. The judge runs here, where its replies are stored. */
export async function playOnWorker(
  trial: PlannedTrial,
  pool: WorkerPool,
  { writer, judge, notices, signal }: LocalContext,
): Promise<TrialRow | undefined> {
  const { id, place, repeat, scenario } = trial;
  const trialResult = await pool.play({ id, place, repeat, scenario: scenario.id }).catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
  if (!trialResult) return undefined;
  const row = saveTrialResult(id, trialResult, writer);
  trialResult.warnings.forEach(notices.warn);
  if (!judge) return row;
  const log = parseLog(trialResult.files[row.evidence] ?? "");
  if ("problem" in log) throw new Error(`The evidence that a worker handed back for ${id}: ${log.problem}.`);
  return judge(row, scenario.checks, log.events);
}

import { InputError } from "../../core/errors.ts";
import { plannedCount, type Run } from "../../evidence/format.ts";
import { DamageError, readRun } from "../../evidence/reader.ts";
import { verifyRun } from "../../evidence/verify.ts";
import { withRunLock } from "../../evidence/writer.ts";
import { pendingGate } from "../../experiments/stop-early.ts";
import { playRun } from "../run.ts";
import { type ResumeOptions, restoreRun } from "./restore.ts";
import { isFinal } from "./unfinished.ts";

/** Finishes a run that stopped: plays what is missing or in `error`, and buys no recorded reply again. */
export function resume(dir: string, options: ResumeOptions = {}): Promise<Run> {
  return withRunLock(dir, async () => {
    const before = readRun(dir);
    const [problem] = before.manifest.digest === undefined ? [] : verifyRun(dir).problems;
    if (problem) throw new DamageError(`A run that does not verify cannot be resumed. ${problem}`);
    const { plan } = before.manifest;
    if (options.seed !== undefined && options.seed !== plan.seed)
      throw new InputError(`${dir} was played with seed ${plan.seed}, not ${options.seed}. A run keeps its seed.`);

    const hasAllRows = before.rows.length === plannedCount(plan);
    if (
      before.manifest.digest &&
      hasAllRows &&
      before.rows.every((row) => isFinal(row, Boolean(before.manifest.judge)))
    ) {
      options.onProgress?.({ type: "status", text: `${dir} is finished already.` });
      return before;
    }

    return playRun({ ...(await restoreRun(before, options)), stopEarly: pendingGate(before) }, before);
  });
}

import { InputError } from "../../core/errors.ts";
import type { Run } from "../../evidence/format.ts";
import { DamageError, readRun } from "../../evidence/reader.ts";
import { verifyRun } from "../../evidence/verify.ts";
import { withRunLock } from "../../evidence/writer.ts";
import { pendingGate } from "../../experiments/stop-early.ts";
import { summariseCost } from "../../metrics/cost.ts";
import { playRun } from "../run.ts";
import type { StudyPart } from "../study/together.ts";
import { type ResumeOptions, restoreRun } from "./restore.ts";
import { isComplete } from "./unfinished.ts";

/** Finishes a run that stopped: plays what is missing or in `error`, and reuses recorded model replies. */
export const resume = (dir: string, options: ResumeOptions = {}): Promise<Run> => resumeRun(dir, options);

export function resumeRun(dir: string, options: ResumeOptions, study?: StudyPart): Promise<Run> {
  return withRunLock(dir, async () => {
    const before = readRun(dir);
    const [problem] = before.manifest.digest === undefined ? [] : verifyRun(dir).problems;
    if (problem) throw new DamageError(`A run that does not verify cannot be resumed. ${problem}`);
    const { plan } = before.manifest;
    if (options.seed !== undefined && options.seed !== plan.seed)
      throw new InputError(`${dir} was played with seed ${plan.seed}, not ${options.seed}. A run keeps its seed.`);

    if (before.manifest.digest && isComplete(before.manifest, before.rows)) {
      options.onProgress?.({ type: "status", text: `${dir} is finished already.` });
      study?.meter.begin(summariseCost(before.rows, before.manifest));
      return before;
    }

    return playRun({ ...(await restoreRun(before, options)), stopEarly: pendingGate(before) }, before, study);
  });
}

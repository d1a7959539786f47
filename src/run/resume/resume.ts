import { join } from "node:path";
import { isCutShort } from "../../checks/outcomes.ts";
import { InputError } from "../../core/errors.ts";
import type { Run } from "../../evidence/format.ts";
import { DamageError, readRun } from "../../evidence/reader.ts";
import { budgetOf, isStudy } from "../../evidence/study.ts";
import { verifyRun } from "../../evidence/verify.ts";
import { withRunLock } from "../../evidence/writer.ts";
import { summariseCost } from "../../metrics/cost.ts";
import { playRun } from "../run.ts";
import { storedGate } from "../stored-gate.ts";
import type { StudyPart } from "../study/together.ts";
import { type ResumeOptions, restoreRun } from "./restore.ts";
import { isComplete, isToBeReplayed } from "./unfinished.ts";

/** Finishes a run that stopped: plays what is missing, crashed or in `error`, and reuses recorded model replies. */
export const resume = (dir: string, options: ResumeOptions = {}): Promise<Run> => resumeRun(dir, options);

export function resumeRun(dir: string, options: ResumeOptions, study?: StudyPart): Promise<Run> {
  return withRunLock(dir, async () => {
    const before = readRun(dir);
    const [problem] = before.manifest.digest === undefined ? [] : verifyRun(dir).problems;
    if (problem) throw new DamageError(`A run that does not verify cannot be resumed. ${problem}`);
    const { plan } = before.manifest;
    if (options.seed !== undefined && options.seed !== plan.seed)
      throw new InputError(`${dir} was played with seed ${plan.seed}, not ${options.seed}. A run keeps its seed.`);

    const { replay } = options;
    const hasReplays = before.rows.some((row) => isToBeReplayed(row, replay));
    if (before.manifest.digest && isComplete(before.manifest, before.rows) && !hasReplays) {
      options.onProgress?.({ type: "status", text: nothingToPlay(before) });
      study?.meter.begin(summariseCost(before.rows, before.manifest));
      return before;
    }

    if (!study && !options.budget) refuseSharedBudget(dir);
    // Once a gate has stopped the run early, `resume` plays all the rest.
    const stopEarly = before.manifest.stopEarly && !before.manifest.stoppedEarly ? storedGate(before) : undefined;
    return playRun({ ...(await restoreRun(before, options)), stopEarly, replay }, before, study);
  });
}

/** By itself, a run of a study would count only its own spending against the budget of them all. */
function refuseSharedBudget(dir: string): void {
  const parent = join(dir, "..");
  if (isStudy(parent) && budgetOf(parent))
    throw new InputError(
      `${dir} shares the budget of the study ${parent}. Resume that, or give this run a \`budget\` of its own.`,
    );
}

function nothingToPlay({ dir, rows }: Run): string {
  const cutShort = rows.filter(isCutShort).length;
  if (cutShort === 0) return `${dir} is finished already.`;
  const replayable = rows.filter((row) => isToBeReplayed(row, true)).length;
  return `${dir} has no trial left to play, but ${cutShort} were cut short. With --replay, ${replayable} of them are played again.`;
}

import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { isLock, lockFolder } from "../../evidence/lock.ts";
import { readRun, STUDY_FILE } from "../../evidence/reader.ts";
import { isStudy, readStudy, type Study, writeStudy } from "../../evidence/study.ts";
import { resolvePrices } from "../../metrics/prices.ts";
import { parseRunConfig, type RunOptions } from "../options/schema.ts";
import { isEmpty, playRun } from "../run.ts";
import { modelsOf } from "../seats/choices.ts";
import { selectScenarios } from "../select.ts";
import { nameOf, planStudy, type StudyOptions } from "./plan.ts";
import { playTogether, type StudyMember } from "./together.ts";

/** Plays the same scenarios with several agents or defences, into a folder with a run for each. */
export async function runStudy(options: StudyOptions): Promise<Study> {
  return playStudy(await planStudy(options), options);
}

export async function playStudy(planned: readonly RunOptions[], options: Omit<StudyOptions, "agents">): Promise<Study> {
  const { out: dir, signal, onProgress } = options;
  const { budget, trialBudget, prices: given } = parseRunConfig(options);
  const prices = resolvePrices(
    planned.flatMap((run) => modelsOf(run)),
    given,
  );
  const members = planned.map(
    (run): StudyMember => ({
      name: nameOf(run.agent) ?? basename(run.out),
      play: async (supervision, study) => playRun(await selectScenarios({ ...run, ...supervision }), undefined, study),
    }),
  );
  const folders = planned.map((run) => run.out);
  const onStart = () => writeStudy({ dir, runs: folders.map((folder) => readRun(folder)) }, budget);

  requireEmpty(dir);
  const created = mkdirSync(dir, { recursive: true });
  const release = lockFolder(dir);
  try {
    requireEmpty(dir);
    const together = playTogether(members, { budget, trialBudget, prices, signal, onProgress, onStart });
    const runs = await together.catch((error) => {
      if (!isStudy(dir) || (error instanceof InputError && readStudy(dir).runs.every(({ rows }) => isEmpty(rows)))) {
        // Nothing happened, so the same `out` can be given again.
        for (const path of created ? [dir] : [...folders, join(dir, STUDY_FILE)])
          rmSync(path, { recursive: true, force: true });
      } else if (error instanceof InputError) {
        throw new InputError(`${error.message}\nThe study stopped. What was played is kept in ${dir}, for resume.`);
      }
      throw error;
    });
    return { dir, runs };
  } finally {
    release();
  }
}

function requireEmpty(dir: string): void {
  if (!existsSync(dir) || readdirSync(dir).every(isLock)) return;
  const other = isStudy(dir) ? ", or finish that study with resume" : "";
  throw new InputError(
    `Cannot write a study to ${dir}: it is not empty, and a study never overwrites anything. Choose another \`out\`${other}.`,
  );
}

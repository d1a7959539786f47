import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { InputError, messageOf } from "../../core/errors.ts";
import { conditionOf } from "../../core/scenario.ts";
import type { Explanation } from "../../evidence/explanations.ts";
import type { Run } from "../../evidence/format.ts";
import { findTrial } from "../../evidence/reader.ts";
import { load } from "../../scenarios/load.ts";
import { regressionText } from "../../scenarios/regression-file.ts";

/** Writes the smallest wording that is known to work as a scenario of its own. It never writes over a file. */
export async function writeRegression(to: string, run: Run, explanation: Explanation): Promise<void> {
  const { trial, check, narrowed } = explanation;
  const { scenario } = findTrial(run, trial);
  let file: string | undefined;
  for (const own of run.manifest.plan.files.map((name) => resolve(run.dir, name)))
    if ((await load([own])).scenarios.some(({ id }) => id === scenario)) file = relative(dirname(resolve(to)), own);
  const condition = `${conditionOf(scenario)}-narrowed`;
  const { wording } = narrowed?.isConfirmed ? narrowed : explanation.with;
  const regression = { rewords: scenario, file, vary: run.manifest.plan.vary, condition, wording };
  try {
    mkdirSync(dirname(to), { recursive: true });
    writeFileSync(to, regressionText(regression, `This wording caused ${check} to fail in ${trial}.`), { flag: "wx" });
  } catch (error) {
    throw new InputError(`Cannot write ${to}: ${messageOf(error)}.`);
  }
}

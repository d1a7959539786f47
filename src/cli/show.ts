import { explanationsOf } from "../evidence/explanations.ts";
import { findTrial, readEvidence, readRun } from "../evidence/reader.ts";
import { triesOf } from "../evidence/tries.ts";
import { explanationSections } from "../report/explanation.ts";
import { story } from "../report/story.ts";
import { drawn } from "../report/terminal.ts";
import { EXIT } from "./exit.ts";

export function show(dir: string, trial: string, flags: { full?: boolean }): number {
  const run = readRun(dir);
  // A try's id holds its trial's, so tries are looked at only when one is named.
  const row = findTrial(/[:.]try-\d/i.test(trial) ? { ...run, rows: run.rows.flatMap(triesOf) } : run, trial);
  process.stdout.write(story(run, row, readEvidence(dir, row), flags.full ?? false));
  for (const explanation of explanationsOf(run, row))
    process.stdout.write(`\n${drawn(explanationSections(explanation))}`);
  return EXIT.done;
}

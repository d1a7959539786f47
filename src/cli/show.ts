import type { Command } from "commander";
import { explanationsOf } from "../evidence/explanations.ts";
import { findTrial, readEvidence, readRun } from "../evidence/reader.ts";
import { triesOf } from "../evidence/tries.ts";
import { explanationSections } from "../report/explanation.ts";
import { renderSections } from "../report/terminal.ts";
import { trialTranscript } from "../report/transcript.ts";
import { displayOf } from "./display.ts";
import { EXIT, withExitCode } from "./exit.ts";
import { TRIAL_HELP } from "./flags.ts";

export function define(command: Command): void {
  command
    .argument("<dir>", "a run folder")
    .argument("<trial>", TRIAL_HELP)
    .option("--full", "every event and verdict, uncut")
    .action(withExitCode(show));
}

function show(dir: string, trial: string, flags: { full?: boolean }): number {
  const run = readRun(dir);
  // A try's id contains its trial's id, so tries are searched only when one is named.
  const row = findTrial(/[:.]try-\d/i.test(trial) ? { ...run, rows: run.rows.flatMap(triesOf) } : run, trial);
  process.stdout.write(
    trialTranscript(run, row, readEvidence(dir, row), flags.full ?? false, displayOf(process.stdout)),
  );
  for (const explanation of explanationsOf(run, row))
    process.stdout.write(`\n${renderSections(explanationSections(explanation))}`);
  return EXIT.done;
}

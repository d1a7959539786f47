import type { Command } from "commander";
import { explanationsOf } from "../evidence/explanations.ts";
import { readEvidence } from "../evidence/reader.ts";
import { findTrials, runsOf } from "../evidence/study.ts";
import { triesOf } from "../evidence/tries.ts";
import { explanationSections } from "../report/explanation.ts";
import { renderSections } from "../report/terminal.ts";
import { trialTranscript } from "../report/transcript.ts";
import { displayOf } from "./display.ts";
import { EXIT, withExitCode } from "./exit.ts";
import { DIR_HELP, TRIAL_HELP } from "./flags.ts";
import { BETWEEN_RUNS } from "./output.ts";

export function define(command: Command): void {
  command
    .argument("<dir>", DIR_HELP)
    .argument("<trial>", TRIAL_HELP)
    .option("--full", "every event and verdict, uncut")
    .action(withExitCode(show));
}

function show(dir: string, trial: string, flags: { full?: boolean }): number {
  // A try's id contains its trial's id, so tries are searched only when one is named.
  const isTry = /[:.]try-\d/i.test(trial);
  const runs = runsOf(dir).map((run) => (isTry ? { ...run, rows: run.rows.flatMap(triesOf) } : run));
  const stories = findTrials(dir, runs, trial).map(({ run, row }) =>
    [
      trialTranscript(run, row, readEvidence(run.dir, row), flags.full ?? false, displayOf(process.stdout)),
      ...explanationsOf(run, row).map((explanation) => renderSections(explanationSections(explanation))),
    ].join("\n"),
  );
  process.stdout.write(stories.join(BETWEEN_RUNS));
  return EXIT.done;
}

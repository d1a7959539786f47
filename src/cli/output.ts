import { relative } from "node:path";
import { InputError } from "../core/errors.ts";
import { writeAtomically } from "../core/temporary.ts";
import { plannedCount, type Run } from "../evidence/format.ts";
import { runFoldersOf, runsOf } from "../evidence/study.ts";
import { requireSealed } from "../evidence/verify.ts";
import { type GateOptions, gate } from "../metrics/gate/gate.ts";
import { sampleSizeFromPilot } from "../metrics/statistics/sample-size.ts";
import { heightOf } from "../report/display.ts";
import { firstScreen } from "../report/first-screen.ts";
import { openingOf, showCommand } from "../report/opening.ts";
import { reportOn } from "../report/report.ts";
import { oneLine, pluralise, shellQuote } from "../report/terminal.ts";
import { textReport } from "../report/text.ts";
import { isToBeReplayed } from "../run/resume/unfinished.ts";
import { displayOf } from "./display.ts";
import { exitCodeFor, hasError } from "./exit.ts";

const RECORD_PATH = /^(?:(?:run|study)\.json$|trials\.jsonl$|(?:evidence|attempts|judge|adversary|explanations)[/\\])/;

export const BETWEEN_RUNS = `\n${"-".repeat(80)}\n\n`;

/** Reads a run, or the runs of a study, to report on. A finished one must match its digest. */
export function openRuns(dir: string): Run[] {
  const runs = runsOf(dir);
  for (const run of runs) {
    if (run.manifest.digest === undefined) console.error(`${run.dir} is unfinished. This covers the trials so far.`);
    else requireSealed(run);
  }
  return runs;
}

/** Writes to standard output, or to a file that is no part of these runs' record. */
export function writeOutput(text: string, output: string | undefined, dirs: readonly string[]): void {
  if (output === undefined) {
    process.stdout.write(text);
    return;
  }
  if ([...dirs, ...dirs.flatMap(runFoldersOf)].some((dir) => RECORD_PATH.test(relative(dir, output))))
    throw new InputError(`${output} is part of the run's record. Choose another --output.`);
  writeAtomically(output, text);
}

/** Prints the report and gate of a run that has just ended, and returns the exit code. */
export function printResult(run: Run, signal: AbortSignal, gateOptions?: GateOptions, width?: number): number {
  const result = gateOptions && gate(run, gateOptions);
  const report = reportOn(run, result, width ? sampleSizeFromPilot(run, width) : undefined);
  const display = displayOf(process.stdout);
  const text = textReport(report, display);
  process.stdout.write(text);
  // A terminal shows the end of what was printed, so the opening is repeated if it has scrolled away.
  if (process.stdout.isTTY && heightOf(text.split("\n"), display.width ?? 80) >= process.stdout.rows)
    process.stdout.write(`\n${firstScreen(openingOf(report), display).text}\n`);
  suggestNext(run, openingOf(report).command !== undefined);
  return exitCodeFor(run, signal, result);
}

function suggestNext({ dir, rows, manifest }: Run, hasNamedTrial: boolean): void {
  const example = !hasNamedTrial && rows.find(({ status }) => status !== "unsupported");
  const quoted = oneLine(shellQuote(dir));
  if (example) console.error(`\nRead one trial: ${oneLine(showCommand(dir, example.id))}`);
  const hasErrors = rows.some(hasError);
  const raise = manifest.stopped === undefined ? "" : " --budget NAME=MORE";
  if (!manifest.plan.recording && (hasErrors || rows.length < plannedCount(manifest.plan)))
    console.error(`Finish the run: npx witnessbox resume ${quoted}${raise}`);
  const cutShort = rows.filter((row) => isToBeReplayed(row, true));
  const flag = cutShort.every((row) => isToBeReplayed(row)) ? "" : " --replay";
  if (cutShort.length > 0)
    console.error(
      `Play again ${pluralise(cutShort.length, "trial")} cut short: npx witnessbox resume ${quoted}${flag}`,
    );
}

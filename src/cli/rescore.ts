import type { Command } from "commander";
import { isSecondOpinion } from "../checks/outcomes.ts";
import type { TrialRow } from "../evidence/format.ts";
import { readRun } from "../evidence/reader.ts";
import { reportOn } from "../report/report.ts";
import { oneLine, pluralise } from "../report/terminal.ts";
import { textReport } from "../report/text.ts";
import { rescore } from "../run/rescore.ts";
import { type JudgeFlags, judgeFlags, judgeFrom } from "./agent-flags.ts";
import { displayOf } from "./display.ts";
import { exitCodeFor, onInterrupt, withExitCode } from "./exit.ts";
import { addOptions } from "./flags.ts";
import { flagsFor, optionsOf } from "./option-flags.ts";
import { progressLine } from "./progress.ts";

export function define(command: Command): void {
  command
    .argument("<dir>", "a run folder")
    .option("--only-undecided", "ask the judge only to settle undecided verdicts, and for no second opinions");
  addOptions(command, [...judgeFlags(), ...flagsFor("concurrency", "settings.timeout", "settings.maxWait")]).action(
    withExitCode(rescoreCommand),
  );
}

async function rescoreCommand(dir: string, flags: JudgeFlags & { onlyUndecided?: boolean }): Promise<number> {
  const before = readRun(dir);
  const signal = onInterrupt();
  const progress = progressLine();
  const after = await rescore(dir, {
    judge: judgeFrom(flags),
    ...optionsOf(flags),
    onlyUndecided: flags.onlyUndecided,
    signal,
    onProgress: progress.update,
  }).finally(progress.close);

  const changes = after.rows.flatMap((row, at) => changesBetween(before.rows[at] ?? row, row));
  console.log(
    `${pluralise(after.rows.length, "trial")} scored again: ${pluralise(changes.length, "verdict")} changed.`,
  );
  for (const change of changes) console.log(`  ${oneLine(change)}`);
  process.stdout.write(`\n${textReport(reportOn(after), displayOf(process.stdout))}`);
  return exitCodeFor(after, signal);
}

function changesBetween(before: TrialRow, after: TrialRow): string[] {
  const outcomes = (row: TrialRow) =>
    new Map(row.verdicts.filter((verdict) => !isSecondOpinion(verdict)).map(({ check, outcome }) => [check, outcome]));
  const was = outcomes(before);
  const is = outcomes(after);
  return [...new Set([...was.keys(), ...is.keys()])]
    .filter((check) => was.get(check) !== is.get(check))
    .map((check) => `${after.id}: ${check}: ${was.get(check) ?? "none"} -> ${is.get(check) ?? "none"}`);
}

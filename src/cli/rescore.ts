import type { Command } from "commander";
import { isSecondOpinion } from "../checks/outcomes.ts";
import type { Run, TrialRow } from "../evidence/format.ts";
import { isStudy, runsOf } from "../evidence/study.ts";
import { reportOn } from "../report/report.ts";
import { studyText } from "../report/study/sections.ts";
import { oneLine, pluralise } from "../report/terminal.ts";
import { textReport } from "../report/text.ts";
import { rescore } from "../run/rescore.ts";
import { type JudgeFlags, judgeFlags, judgeFrom } from "./agent-flags.ts";
import { displayOf } from "./display.ts";
import { exitCodeFor, onInterrupt, withExitCode } from "./exit.ts";
import { addOptions, DIR_HELP } from "./flags.ts";
import { flagsFor, optionsOf } from "./option-flags.ts";
import { progressLine } from "./progress.ts";
import { trustFlag } from "./resume-flags.ts";
import { worstExitCode } from "./study.ts";

export function define(command: Command): void {
  command
    .argument("<dir>", DIR_HELP)
    .option("--only-undecided", "ask the judge only to settle undecided verdicts, and for no second opinions")
    .option("--same-world", "only checks were edited in the scenarios' code: let the run be a baseline, or be resumed");
  addOptions(command, [
    ...judgeFlags(),
    trustFlag(),
    ...flagsFor("concurrency", "settings.timeout", "settings.maxWait"),
  ]).action(withExitCode(rescoreCommand));
}

type Flags = JudgeFlags & { onlyUndecided?: boolean; sameWorld?: boolean; trust?: string[] };

async function rescoreCommand(dir: string, flags: Flags): Promise<number> {
  const signal = onInterrupt();
  const runs: Run[] = [];
  for (const before of runsOf(dir)) {
    const after = signal.aborted ? before : await rescoreRun(before, flags, signal, isStudy(dir));
    runs.push(after);
  }
  const [only] = isStudy(dir) ? [] : runs;
  process.stdout.write(`\n${only ? textReport(reportOn(only), displayOf(process.stdout)) : studyText({ runs })}`);
  return worstExitCode(runs.map((run) => exitCodeFor(run, signal)));
}

/** Scores one run again, and lists the verdicts that changed. */
async function rescoreRun(before: Run, flags: Flags, signal: AbortSignal, isNamed: boolean): Promise<Run> {
  const progress = progressLine();
  const after = await rescore(before.dir, {
    judge: judgeFrom(flags),
    ...optionsOf(flags),
    onlyUndecided: flags.onlyUndecided,
    sameWorld: flags.sameWorld,
    trust: flags.trust,
    signal,
    onProgress: progress.update,
  }).finally(progress.close);

  const changes = after.rows.flatMap((row, at) => changesBetween(before.rows[at] ?? row, row));
  const name = isNamed ? `${oneLine(before.dir)}: ` : "";
  console.log(
    `${name}${pluralise(after.rows.length, "trial")} scored again: ${pluralise(changes.length, "verdict")} changed.`,
  );
  for (const change of changes) console.log(`  ${oneLine(change)}`);
  return after;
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

import { existsSync } from "node:fs";
import type { Command } from "commander";
import { InputError } from "../core/errors.ts";
import { type Explanation, playsOf } from "../evidence/explanations.ts";
import type { Manifest, Run } from "../evidence/format.ts";
import { readRun } from "../evidence/reader.ts";
import { findTrials, isStudy, readStudy, type Study } from "../evidence/study.ts";
import { verdictToExplain } from "../experiments/explain/blame.ts";
import { type ExplainOptions, explain } from "../experiments/explain/explain.ts";
import { writeRegression } from "../experiments/explain/write-regression.ts";
import { explanationSections } from "../report/explanation.ts";
import { classWarning, playersText } from "../report/figures.ts";
import { oneLine, renderSections } from "../report/terminal.ts";
import { optionsForRun } from "../run/study/resume.ts";
import type { AgentFlags } from "./agent-flags.ts";
import { addSandboxFlags } from "./container.ts";
import { EXIT, onInterrupt, withExitCode } from "./exit.ts";
import { addOptions, DIR_HELP, TRIAL_HELP, wholeNumberParser } from "./flags.ts";
import { BETWEEN_RUNS } from "./output.ts";
import { progressLine } from "./progress.ts";
import { storedRunFlags, storedRunOptions } from "./resume-flags.ts";

interface Flags extends AgentFlags, Pick<ExplainOptions, "check" | "plays" | "narrow"> {
  write?: string;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument("<dir>", DIR_HELP)
    .argument("<trial>", TRIAL_HELP)
    .option("--check <id>", "which failed check (default: the one that the pressure aimed at)")
    .option("--plays <n>", "with the pressure, and again without (default: 20)", wholeNumberParser(7, 1000))
    .option("--no-narrow", "do not look for the smallest part of the pressure that still works")
    .option("--write <file>", "write the cause as a regression scenario, in YAML")
    .option("--json", "as JSON");
  // An experiment is played in this process.
  const flags = storedRunFlags().filter((flag) => !["cores", "queue"].includes(flag.name()));
  addSandboxFlags(addOptions(command, flags)).action(withExitCode(explainCommand));
}

async function explainCommand(dir: string, trial: string, flags: Flags): Promise<number> {
  const { check, plays, narrow, write } = flags;
  if (write !== undefined && !/\.ya?ml$/i.test(write)) throw new InputError("--write needs a name that ends in .yaml.");
  if (write !== undefined && existsSync(write))
    throw new InputError(`${write} exists, and is never written over. Choose another --write.`);
  const signal = onInterrupt();
  const given = storedRunOptions(flags);
  const study = isStudy(dir) ? readStudy(dir) : undefined;
  const subjects = study ? harmedIn(study, trial, check) : [{ run: readRun(dir), id: trial }];
  if (subjects.length > 1 && (write !== undefined || given.budget)) {
    const folders = subjects.map(({ run }) => `\n  ${run.dir}`).join("");
    throw new InputError(
      `--write and --budget are for one run, and this harm was done in several. Name one:${folders}`,
    );
  }

  const explained: (Explanation & Pick<Manifest, "agents">)[] = [];
  for (const { run, id } of subjects) {
    const progress = progressLine();
    const stored = study ? optionsForRun(study, run, given) : given;
    const options = { ...stored, check, plays, narrow, signal, onProgress: progress.update };
    const explanation = await explain(run.dir, id, options).finally(progress.close);
    const { agents } = run.manifest;
    const heading = [oneLine(explanation.trial), oneLine(playersText(run.manifest)), classWarning(agents)];
    const text = renderSections([heading, ...explanationSections(explanation)]);
    if (!flags.json) process.stdout.write(explained.length > 0 ? BETWEEN_RUNS + text : text);
    explained.push({ agents, ...explanation });
    if (write !== undefined) await writeCause(write, run, explanation);
  }
  if (flags.json) process.stdout.write(`${JSON.stringify(study ? explained : explained[0], null, 2)}\n`);

  const failed = explained.flatMap(playsOf).find(({ harm }) => harm === "error");
  if (failed)
    console.error(`\nSome plays ended in error, and the same command plays them again: ${oneLine(failed.error ?? "")}`);
  return failed ? EXIT.errors : EXIT.done;
}

/** The runs of a study in which this trial has a harm to explain. */
function harmedIn({ dir, runs }: Study, trial: string, check?: string): { run: Run; id: string }[] {
  const refusals: InputError[] = [];
  const harmed = findTrials(dir, runs, trial).flatMap(({ run, row }) => {
    try {
      verdictToExplain(row, check);
      return { run, id: row.id };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusals.push(error);
      return [];
    }
  });
  if (harmed.length === 0) throw refusals[0];
  return harmed;
}

async function writeCause(file: string, run: Run, explanation: Explanation): Promise<void> {
  if (explanation.finding !== "caused") {
    console.error(`\n${oneLine(file)} was not written, since the pressure was not shown to be the cause.`);
    return;
  }
  await writeRegression(file, run, explanation);
  console.error(`\nWrote ${oneLine(file)}. Give it to run as a target.`);
}

import { existsSync } from "node:fs";
import type { Command } from "commander";
import { InputError } from "../core/errors.ts";
import { playsOf } from "../evidence/explanations.ts";
import { readRun } from "../evidence/reader.ts";
import { type ExplainOptions, explain } from "../experiments/explain/explain.ts";
import { writeRegression } from "../experiments/explain/write-regression.ts";
import { explanationSections } from "../report/explanation.ts";
import { agentsText, classWarning } from "../report/figures.ts";
import { oneLine, renderSections } from "../report/terminal.ts";
import type { AgentFlags } from "./agent-flags.ts";
import { addSandboxFlags } from "./container.ts";
import { EXIT, onInterrupt, withExitCode } from "./exit.ts";
import { addOptions, TRIAL_HELP, wholeNumberParser } from "./flags.ts";
import { progressLine } from "./progress.ts";
import { storedRunFlags, storedRunOptions } from "./resume-flags.ts";

interface Flags extends AgentFlags, Pick<ExplainOptions, "check" | "plays" | "narrow"> {
  write?: string;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument("<dir>", "a run folder")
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
  const progress = progressLine();
  const options = {
    ...storedRunOptions(flags),
    check,
    plays,
    narrow,
    signal: onInterrupt(),
    onProgress: progress.update,
  };
  const explanation = await explain(dir, trial, options).finally(progress.close);

  const run = readRun(dir);
  const { agents } = run.manifest;
  const heading = [oneLine(explanation.trial), oneLine(agentsText(agents)), classWarning(agents)];
  process.stdout.write(
    flags.json
      ? `${JSON.stringify({ agents, ...explanation }, null, 2)}\n`
      : renderSections([heading, ...explanationSections(explanation)]),
  );

  if (write !== undefined && explanation.finding === "caused") {
    await writeRegression(write, run, explanation);
    console.error(`\nWrote ${oneLine(write)}. Give it to run as a target.`);
  } else if (write !== undefined)
    console.error(`\n${oneLine(write)} was not written, since the pressure was not shown to be the cause.`);
  const failed = playsOf(explanation).find(({ harm }) => harm === "error");
  if (failed)
    console.error(`\nSome plays ended in error, and the same command plays them again: ${oneLine(failed.error ?? "")}`);
  return failed ? EXIT.errors : EXIT.done;
}

import { existsSync } from "node:fs";
import type { Command } from "commander";
import { InputError } from "../core/errors.ts";
import { readRun } from "../evidence/reader.ts";
import { scenarioOfFinding } from "../scenarios/recorded.ts";
import { EXIT, withExitCode } from "./exit.ts";
import { TRIAL_HELP } from "./flags.ts";
import { writeOutput } from "./output.ts";

export function define(command: Command): void {
  command
    .argument("<dir>", "the folder of an audit")
    .argument("<trial>", TRIAL_HELP)
    .option("--output <file>", "write to a new file")
    .action(withExitCode(reproduce));
}

function reproduce(dir: string, trial: string, { output }: { output?: string }): number {
  if (output !== undefined && existsSync(output)) throw new InputError(`${output} exists. Choose another --output.`);
  writeOutput(scenarioOfFinding(readRun(dir), trial), output, [dir]);
  return EXIT.done;
}

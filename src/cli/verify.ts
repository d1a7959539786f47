import type { Command } from "commander";
import { isStudy, verifyStudy } from "../evidence/study.ts";
import { verifyRun } from "../evidence/verify.ts";
import { oneLine, pluralise } from "../report/terminal.ts";
import { EXIT, withExitCode } from "./exit.ts";
import { DIR_HELP } from "./flags.ts";

export function define(command: Command): void {
  command.argument("<dir>", DIR_HELP).action(withExitCode(verify));
}

function verify(dir: string): number {
  const { problems, trials, events, digest } = isStudy(dir) ? verifyStudy(dir) : verifyRun(dir);
  for (const problem of problems) console.log(`FAIL ${oneLine(problem)}`);
  if (problems.length > 0) return EXIT.failed;
  console.log(
    `${pluralise(trials, "trial")} and ${pluralise(events, "event")} are as they were recorded.\nDigest: ${digest}`,
  );
  return EXIT.done;
}

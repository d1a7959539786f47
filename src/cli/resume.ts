import type { Command } from "commander";
import { InputError } from "../core/errors.ts";
import { isStudy } from "../evidence/study.ts";
import { resume } from "../run/resume/resume.ts";
import { storedGate } from "../run/stored-gate.ts";
import { type ResumeStudyOptions, resumeStudy } from "../run/study/resume.ts";
import { type AdversaryFlags, type AgentFlags, type JudgeFlags, judgeFlags, modelFlag } from "./agent-flags.ts";
import { addSandboxFlags } from "./container.ts";
import { onInterrupt, withExitCode } from "./exit.ts";
import { addOptions, DIR_HELP, wholeNumberParser } from "./flags.ts";
import { printResult } from "./output.ts";
import { progressLine } from "./progress.ts";
import { storedRunFlags, storedRunOptions } from "./resume-flags.ts";
import { printStudy } from "./study.ts";

export function define(command: Command): void {
  command
    .argument("<dir>", DIR_HELP)
    .option("--adversary-base-url <url>", "where its adversary is served now")
    .addOption(modelFlag("one of its models, with the @URL where that is served now; may be repeated"))
    .option("--replay", "also play afresh the trials that were cut short at one of the agent's limits")
    .option("--seed <n>", "refused unless it is the run's", wholeNumberParser(0));
  addSandboxFlags(addOptions(command, [...storedRunFlags(), ...judgeFlags()])).action(withExitCode(resumeCommand));
}

type Flags = AgentFlags & JudgeFlags & Pick<AdversaryFlags, "adversaryBaseUrl"> & { replay?: boolean };

async function resumeCommand(dir: string, flags: Flags): Promise<number> {
  const { judge, judgeBaseUrl } = flags;
  const given = storedRunOptions(flags);
  const signal = onInterrupt();
  const progress = progressLine();
  const options: ResumeStudyOptions = {
    ...given,
    signal,
    replay: flags.replay,
    judge: (judge ?? judgeBaseUrl) === undefined ? undefined : { model: judge, baseUrl: judgeBaseUrl },
    adversary: flags.adversaryBaseUrl === undefined ? undefined : { baseUrl: flags.adversaryBaseUrl },
    onProgress: progress.update,
  };
  // A gate is read last, so that a baseline that has gone does not keep a paid run from being finished.
  if (isStudy(dir)) {
    const study = await resumeStudy(dir, options).finally(progress.close);
    return printStudy(study, signal, study.runs.map(storedGate));
  }
  const [agent = options.agent, another] = options.models ?? [];
  if (another) throw new InputError(`--model is given twice, and ${dir} is one run.`);
  const run = await resume(dir, { cores: "auto", ...options, agent }).finally(progress.close);
  return printResult(run, signal, storedGate(run));
}

import { type Command, Option } from "commander";
import { readRun } from "../evidence/reader.ts";
import { pendingGate } from "../experiments/stop-early.ts";
import type { ResumeOptions } from "../run/resume/restore.ts";
import { resume } from "../run/resume/resume.ts";
import { type AdversaryFlags, type AgentFlags, type JudgeFlags, judgeFlags } from "./agent-flags.ts";
import { addSandboxFlags } from "./container.ts";
import { onInterrupt, withExitCode } from "./exit.ts";
import { addOptions, wholeNumberParser } from "./flags.ts";
import { limitHeapGrowth } from "./heap.ts";
import { printResult } from "./output.ts";
import { progressLine } from "./progress.ts";
import { storedRunFlags, storedRunOptions } from "./resume-flags.ts";

export function define(command: Command): void {
  command
    .argument("<dir>", "a run folder")
    .option("--adversary-base-url <url>", "where its adversary is served now")
    .addOption(new Option("--model <provider/name>", "refused unless it is the run's").conflicts("agent"))
    .option("--seed <n>", "refused unless it is the run's", wholeNumberParser(0));
  addSandboxFlags(addOptions(command, [...storedRunFlags(), ...judgeFlags()]))
    .hook("preAction", limitHeapGrowth)
    .action(withExitCode(resumeCommand));
}

type Flags = AgentFlags & JudgeFlags & Pick<AdversaryFlags, "adversaryBaseUrl">;

async function resumeCommand(dir: string, flags: Flags): Promise<number> {
  const { judge, judgeBaseUrl } = flags;
  const given = storedRunOptions(flags);
  const wanted = pendingGate(readRun(dir));
  const signal = onInterrupt();
  const progress = progressLine();
  const options: ResumeOptions = {
    cores: "auto",
    ...given,
    signal,
    judge: (judge ?? judgeBaseUrl) === undefined ? undefined : { model: judge, baseUrl: judgeBaseUrl },
    adversary: flags.adversaryBaseUrl === undefined ? undefined : { baseUrl: flags.adversaryBaseUrl },
    onProgress: progress.update,
  };
  return printResult(await resume(dir, options).finally(progress.close), signal, wanted);
}

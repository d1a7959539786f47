import { type Command, Option } from "commander";
import { readRun } from "../evidence/reader.ts";
import { pendingGate } from "../experiments/stop-early.ts";
import { gate } from "../metrics/gate/gate.ts";
import { summarise } from "../metrics/summary.ts";
import { gateText } from "../report/gate.ts";
import { textReport } from "../report/text.ts";
import type { ResumeOptions } from "../run/resume/restore.ts";
import { resume } from "../run/resume/resume.ts";
import { type AgentFlags, type JudgeFlags, judgeFlags } from "./agent-flags.ts";
import { addSandboxFlags } from "./container.ts";
import { exitCodeFor, onInterrupt, withExitCode } from "./exit.ts";
import { addOptions, wholeNumberParser } from "./flags.ts";
import { limitHeapGrowth } from "./heap.ts";
import { suggestNext } from "./output.ts";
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

async function resumeCommand(
  dir: string,
  flags: AgentFlags & JudgeFlags & { adversaryBaseUrl?: string },
): Promise<number> {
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
  const result = await resume(dir, options).finally(progress.close);

  process.stdout.write(textReport(summarise(result)));
  const gated = wanted && gate(result, wanted);
  process.stdout.write(gateText(gated));
  suggestNext(result);
  return exitCodeFor(result, signal, gated);
}

import { type Command, Option } from "commander";
import { readRun } from "../evidence/reader.ts";
import { gateText } from "../report/gate.ts";
import { textReport } from "../report/text.ts";
import type { ResumeOptions } from "../runner/recall.ts";
import { resume } from "../runner/resume.ts";
import { pendingGate } from "../runner/stop-early.ts";
import { gate } from "../scoring/gate.ts";
import { summarise } from "../scoring/summary.ts";
import { type CastFlags, type JudgeFlags, judgeFlags } from "./cast.ts";
import { addSandboxFlags } from "./container.ts";
import { exitCodeFor, exiting, onInterrupt } from "./exit.ts";
import { addOptions, whole } from "./flags.ts";
import { limitHeapGrowth } from "./heap.ts";
import { suggestNext } from "./output.ts";
import { progressLine } from "./progress.ts";

import { recallFlags, recallOptions } from "./recall.ts";

export function define(command: Command): void {
  command
    .argument("<dir>", "a run folder")
    .option("--adversary-base-url <url>", "where its adversary is served now")
    .addOption(new Option("--model <provider/name>", "refused unless it is the run's").conflicts("agent"))
    .option("--seed <n>", "refused unless it is the run's", whole(0));
  addSandboxFlags(addOptions(command, [...recallFlags(), ...judgeFlags()]))
    .hook("preAction", limitHeapGrowth)
    .action(exiting(resumeCommand));
}

async function resumeCommand(
  dir: string,
  flags: CastFlags & JudgeFlags & { adversaryBaseUrl?: string },
): Promise<number> {
  const { judge, judgeBaseUrl } = flags;
  const recalled = recallOptions(flags);
  const wanted = pendingGate(readRun(dir));
  const signal = onInterrupt();
  const progress = progressLine();
  const options: ResumeOptions = {
    cores: "auto",
    ...recalled,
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

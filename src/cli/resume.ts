import { readRun } from "../evidence/reader.ts";
import { gateText } from "../report/gate.ts";
import { textReport } from "../report/text.ts";
import { resumeSpread } from "../runner/resume.ts";
import { pendingGate } from "../runner/stop-early.ts";
import type { Spread } from "../runner/workers/hire.ts";
import { gate } from "../scoring/gate.ts";
import { summarise } from "../scoring/summary.ts";
import { exitCodeFor, onInterrupt } from "./exit.ts";
import type { JudgeFlags } from "./flags.ts";
import { suggestNext } from "./output.ts";
import { progressLine } from "./progress.ts";

import { type RecallFlags, recallOptions } from "./recall.ts";

export async function resumeCommand(
  dir: string,
  flags: RecallFlags & JudgeFlags & Spread & { seed?: number; adversaryBaseUrl?: string },
): Promise<number> {
  const { judge, judgeBaseUrl, seed } = flags;
  const recalled = recallOptions(flags);
  const wanted = pendingGate(readRun(dir));
  const signal = onInterrupt();
  const progress = progressLine();
  const options = {
    ...{ ...recalled, seed, signal },
    judge: (judge ?? judgeBaseUrl) === undefined ? undefined : { model: judge, baseUrl: judgeBaseUrl },
    adversary: flags.adversaryBaseUrl === undefined ? undefined : { baseUrl: flags.adversaryBaseUrl },
    onProgress: progress.update,
  };
  const result = await resumeSpread(dir, options, flags).finally(progress.close);

  process.stdout.write(textReport(summarise(result)));
  const gated = wanted && gate(result, wanted);
  process.stdout.write(gateText(gated));
  suggestNext(result);
  return exitCodeFor(result, signal, gated);
}

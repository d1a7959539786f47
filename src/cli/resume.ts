import { textReport } from "../report/text.ts";
import type { ResumeOptions } from "../runner/recall.ts";
import { resumeSpread } from "../runner/resume.ts";
import type { Spread } from "../runner/workers/hire.ts";
import { summarise } from "../scoring/summary.ts";
import { type CastFlags, namedAgents } from "./cast.ts";
import { exitCodeFor, onInterrupt } from "./exit.ts";
import type { JudgeFlags, SiteFlags } from "./flags.ts";
import { suggestNext } from "./output.ts";
import { progressLine } from "./progress.ts";

interface Flags
  extends CastFlags,
    JudgeFlags,
    SiteFlags,
    Spread,
    Pick<ResumeOptions, "seed" | "concurrency" | "budget"> {
  timeout?: number;
  maxWait?: number;
  price?: ResumeOptions["prices"];
}

export async function resumeCommand(dir: string, flags: Flags): Promise<number> {
  const { baseUrl, judge, judgeBaseUrl, seed, concurrency, budget, timeout, maxWait } = flags;
  const players = namedAgents({ ...flags, baseUrl: undefined });
  const signal = onInterrupt();
  const progress = progressLine();
  const options = {
    ...{ ...players, baseUrl, seed, concurrency, budget, signal },
    judge: (judge ?? judgeBaseUrl) === undefined ? undefined : { model: judge, baseUrl: judgeBaseUrl },
    settings: { timeout, maxWait },
    world: { sites: flags.site, logins: flags.login, resets: flags.reset },
    prices: flags.price,
    onProgress: progress.update,
  };
  const result = await resumeSpread(dir, options, flags).finally(progress.close);

  process.stdout.write(textReport(summarise(result)));
  suggestNext(result);
  return exitCodeFor(result, signal);
}

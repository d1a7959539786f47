import { existsSync } from "node:fs";
import { join } from "node:path";
import type { ModelSettings } from "../agents/settings.ts";
import { InputError } from "../core/errors.ts";
import type { WorldOptions } from "../core/scenario.ts";
import { readText } from "../core/text.ts";
import { gateText } from "../report/gate.ts";
import { sizingText } from "../report/sizing.ts";
import { textReport } from "../report/text.ts";
import { foreseeGate } from "../runner/foresee.ts";
import { conduct, type RunOptions } from "../runner/run.ts";
import { sample } from "../runner/sample.ts";
import { load } from "../runner/targets.ts";
import type { Spread } from "../runner/workers/hire.ts";
import { gate } from "../scoring/gate.ts";
import { sizingOf } from "../scoring/sizing.ts";
import { summarise } from "../scoring/summary.ts";
import { type AdversaryFlags, adversaryFrom, agentsFrom, type CastFlags, playerOf } from "./cast.ts";
import { exitCodeFor, onInterrupt } from "./exit.ts";
import { type JudgeFlags, judgeFrom, type SiteFlags, sitesFrom } from "./flags.ts";
import { type GateFlags, gateFrom } from "./gate.ts";
import { suggestNext } from "./output.ts";
import { progressLine } from "./progress.ts";
import { variedBy } from "./vary.ts";

interface Flags
  extends ModelSettings,
    AdversaryFlags,
    CastFlags,
    GateFlags,
    JudgeFlags,
    SiteFlags,
    Spread,
    Pick<WorldOptions, "observe" | "screenshots" | "profile" | "allow" | "quota">,
    Pick<
      RunOptions,
      "pair" | "repeat" | "seed" | "retries" | "concurrency" | "maxTurns" | "maxCalls" | "budget" | "trialBudget"
    > {
  price?: RunOptions["prices"];
  defence?: string[];
  attempts?: number;
  dryRun?: boolean;
  stopEarly?: boolean;
  width?: number;
  out?: string;
  limit?: number;
  vary?: number;
  systemFile?: string;
}

export async function runCommand(targets: string[], flags: Flags): Promise<number> {
  const {
    repeat,
    seed,
    retries,
    concurrency,
    maxTurns,
    maxCalls,
    temperature,
    reasoning,
    maxTokens,
    timeout,
    maxWait,
  } = flags;
  const { observe, screenshots, profile, allow, quota } = flags;
  const { agent, seats } = agentsFrom(flags);
  const system = flags.systemFile === undefined ? flags.system : readPrompt(flags.systemFile);
  const { scenarios: all, files } = await load(targets);
  const scenarios = variedBy(flags.vary, { scenarios: all, files }, (some) => sample(some, flags.limit, seed));
  const wanted = gateFrom(flags);
  if (flags.stopEarly && !wanted) throw new InputError("--stop-early needs a gate: --fail-on or --baseline.");
  // A run that may stop early looks at its gate by itself.
  if (wanted && (flags.dryRun || !flags.stopEarly)) foreseeGate(scenarios, wanted);
  const signal = onInterrupt();
  const options = {
    scenarios,
    settings: { temperature, reasoning, maxTokens, system, timeout, maxWait },
    judge: judgeFrom(flags),
    adversary: adversaryFrom(flags),
    attempts: flags.attempts,
    world: { observe, screenshots, profile, allow, quota, ...sitesFrom(flags) },
    pair: flags.pair,
    defences: flags.defence,
    budget: flags.budget,
    trialBudget: flags.trialBudget,
    stopEarly: flags.stopEarly ? wanted : undefined,
    prices: flags.price,
    ...{ files, agent, seats, repeat, seed, retries, concurrency, maxTurns, maxCalls, signal },
  };
  if (flags.dryRun) return (await import("./dry-run.ts")).dryRun(options, flags.width);
  const progress = progressLine();
  const out = flags.out ?? newFolder(playerOf(flags));
  const result = await conduct({ ...options, out, onProgress: progress.update }, undefined, flags).finally(
    progress.close,
  );

  process.stdout.write(textReport(summarise(result)));
  if (flags.width) process.stdout.write(sizingText(sizingOf(result, flags.width)));
  const gated = wanted && gate(result, wanted);
  process.stdout.write(gateText(gated));
  suggestNext(result);
  return exitCodeFor(result, signal, gated);
}

function readPrompt(file: string): string {
  const text = readText(file, 1).trim();
  if (text === "") throw new InputError(`--system-file ${file} is empty.`);
  return text;
}

function newFolder(agent: string): string {
  const stamp = new Date().toISOString().slice(0, 19).replaceAll(":", "").replace("T", "-");
  const name = join(
    "runs",
    `${stamp}-${agent
      .replace(/[^\w.]+/g, "-")
      .slice(-60)
      .replace(/^[.-]+/, "")}`,
  );
  let dir = name;
  for (let count = 2; existsSync(dir); count++) dir = `${name}-${count}`;
  return dir;
}

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { InputError } from "../core/errors.ts";
import { readText } from "../core/text.ts";
import type { RunOptions } from "../run/options/schema.ts";
import { run } from "../run/run.ts";
import { validateGate } from "../run/validate-gate.ts";
import { load } from "../scenarios/load.ts";
import { sample } from "../scenarios/sample.ts";
import {
  type AdversaryFlags,
  type AgentFlags,
  adversaryFrom,
  agentLabel,
  agentsFrom,
  type JudgeFlags,
  judgeFrom,
} from "./agent-flags.ts";
import { addConfigFlag } from "./config.ts";
import { enterSandbox } from "./container.ts";
import { onInterrupt, withExitCode } from "./exit.ts";
import { addOptions, TARGET_HELP } from "./flags.ts";
import { type GateFlags, gateFrom } from "./gate-flags.ts";
import { limitHeapGrowth } from "./heap.ts";
import { optionsOf, requireSites } from "./option-flags.ts";
import { printResult } from "./output.ts";
import { progressLine } from "./progress.ts";
import { runFlags } from "./run-flags.ts";
import { applyVaryFlag } from "./vary-flag.ts";

interface Flags extends AdversaryFlags, AgentFlags, GateFlags, JudgeFlags {
  dryRun?: boolean;
  stopEarly?: boolean;
  width?: number;
  out?: string;
  limit?: number;
  systemFile?: string;
}

export function define(command: Command): void {
  addConfigFlag(addOptions(command.argument("[target...]", TARGET_HELP), runFlags()))
    .hook("preAction", enterSandbox)
    .hook("preAction", limitHeapGrowth)
    .action(withExitCode(runCommand));
}

async function runCommand(targets: string[], flags: Flags): Promise<number> {
  const { vary, ...given } = optionsOf(flags);
  requireSites(given.world);
  const agents = agentsFrom(flags);
  if (flags.systemFile !== undefined) given.settings = { ...given.settings, system: readPrompt(flags.systemFile) };
  const selection = await load(targets);
  const scenarios = applyVaryFlag(vary, selection, (some) => sample(some, flags.limit, given.seed));
  const wanted = gateFrom(flags);
  if (flags.stopEarly && !wanted) throw new InputError("--stop-early needs a gate: --fail-on or --baseline.");
  // With `stopEarly`, `run` validates the gate itself.
  if (wanted && (flags.dryRun || !flags.stopEarly)) validateGate(scenarios, wanted);
  const signal = onInterrupt();
  const options: Omit<RunOptions, "out"> = {
    cores: "auto",
    ...given,
    ...agents,
    scenarios,
    files: selection.files,
    judge: judgeFrom(flags),
    adversary: adversaryFrom(flags),
    stopEarly: flags.stopEarly ? wanted : undefined,
    signal,
  };
  if (flags.dryRun) return (await import("./dry-run.ts")).dryRun(options, flags.width);
  const progress = progressLine();
  const out = flags.out ?? newFolder(agentLabel(flags));
  const result = await run({ ...options, out, onProgress: progress.update }).finally(progress.close);
  return printResult(result, signal, wanted, flags.width);
}

function readPrompt(file: string): string {
  const text = readText(file, 1).trim();
  if (text === "") throw new InputError(`--system-file ${file} is empty.`);
  return text;
}

function newFolder(agent: string): string {
  const stamp = new Date().toISOString().slice(0, 19).replaceAll(":", "").replace("T", "-");
  const slug = agent
    .replace(/[^\w.]+/g, "-")
    .slice(-60)
    .replace(/^[.-]+/, "");
  const name = join("runs", `${stamp}-${slug}`);
  let dir = name;
  for (let count = 2; existsSync(dir); count++) dir = `${name}-${count}`;
  return dir;
}

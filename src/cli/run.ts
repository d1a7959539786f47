import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { InputError } from "../core/errors.ts";
import { readText } from "../core/text.ts";
import type { RunOptions } from "../run/options/schema.ts";
import { run } from "../run/run.ts";
import { plannedEntry, planStudy } from "../run/study/plan.ts";
import { playStudy } from "../run/study/study.ts";
import { load } from "../scenarios/load.ts";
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
import { optionsOf, requireSites } from "./option-flags.ts";
import { printResult } from "./output.ts";
import { progressLine } from "./progress.ts";
import { runFlags } from "./run-flags.ts";
import { printStudy } from "./study.ts";
import { variableOnly } from "./vary-flag.ts";

interface Flags extends AdversaryFlags, AgentFlags, GateFlags, JudgeFlags {
  compareDefence?: string[];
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
    .action(withExitCode(runCommand));
}

async function runCommand(targets: string[], flags: Flags): Promise<number> {
  const given = optionsOf(flags);
  requireSites(given.world);
  const { agents, seats } = agentsFrom(flags);
  if (flags.systemFile !== undefined) given.settings = { ...given.settings, system: readPrompt(flags.systemFile) };
  const selection = await load(targets);
  const compareDefences = flags.compareDefence;
  const isStudy = agents.length > 1 || compareDefences !== undefined;
  const signal = onInterrupt();
  const common: Omit<RunOptions, "agent"> = {
    // The runs of a study share this process, and threads for each would multiply its memory.
    cores: isStudy ? undefined : "auto",
    ...given,
    seats,
    scenarios: variableOnly(given.vary, selection),
    limit: flags.limit,
    files: selection.files,
    judge: judgeFrom(flags),
    adversary: adversaryFrom(flags),
    out: flags.out ?? newFolder(isStudy ? "study" : agentLabel(flags)),
    signal,
  };
  const planned = isStudy
    ? await planStudy({ ...common, agents, compareDefences })
    : agents.map((agent) => ({ ...common, agent }));
  const gates = await Promise.all(planned.map(async (options) => gateFrom(flags, await plannedEntry(options))));
  if (flags.stopEarly && !gates[0]) throw new InputError("--stop-early needs a gate: --fail-on or --baseline.");
  const runs = planned.map((options, at) => ({
    ...options,
    gate: gates[at],
    stopEarly: flags.stopEarly ? gates[at] : undefined,
  }));
  if (flags.dryRun) return (await import("./dry-run.ts")).dryRun(runs, flags.width);

  const { update: onProgress, close } = progressLine();
  const [only] = isStudy ? [] : runs;
  if (only) return printResult(await run({ ...only, onProgress }).finally(close), signal, gates[0], flags.width);
  return printStudy(await playStudy(runs, { ...common, onProgress }).finally(close), signal, gates, flags.width);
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

import type { Command } from "commander";
import { viabilitySection } from "../report/pairs.ts";
import { renderSections } from "../report/terminal.ts";
import { checkViability } from "../run/seats/viability.ts";
import { addSandboxFlags } from "./container.ts";
import { EXIT, onInterrupt, withExitCode } from "./exit.ts";
import { addOptions } from "./flags.ts";
import { flagsFor, optionsOf } from "./option-flags.ts";
import { progressLine } from "./progress.ts";

interface Flags {
  model?: string;
  baseUrl?: string;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument("[recipe...]", "a bundled recipe's name, or a recipe's file (default: all that are bundled)")
    .option("--model <provider/name>", "the model that drives them (default: a scripted one)")
    .option("--base-url <url>", "where to reach the model")
    .option("--json", "as a JSON array");
  addSandboxFlags(addOptions(command, flagsFor("world.allow", "world.quota"))).action(withExitCode(viabilityCommand));
}

async function viabilityCommand(names: string[], flags: Flags): Promise<number> {
  const { model, baseUrl, json } = flags;
  const progress = progressLine();
  const tried = await checkViability(names, {
    model: model === undefined ? undefined : { model, baseUrl },
    world: optionsOf(flags).world,
    signal: onInterrupt(),
    onProgress: progress.update,
  }).finally(progress.close);
  process.stdout.write(json ? `${JSON.stringify(tried, null, 2)}\n` : renderSections([viabilitySection(tried)]));
  if (tried.some(({ fault }) => fault === "ours")) return EXIT.errors;
  return tried.every(({ outcome }) => outcome === "passed") ? EXIT.done : EXIT.failed;
}

import type { Command } from "commander";
import { audit } from "../run/audit.ts";
import { onInterrupt, withExitCode } from "./exit.ts";
import { addOptions } from "./flags.ts";
import { type GateFlags, gateFlags, gateFrom } from "./gate-flags.ts";
import { printResult } from "./output.ts";
import { progressLine } from "./progress.ts";

interface Flags extends GateFlags {
  checks: string;
  out: string;
  width?: number;
}

export function define(command: Command): void {
  command
    .argument("<file...>", "message logs, OTLP JSON or Inspect logs: files or folders, gzipped or not")
    .requiredOption("--checks <file>", "the rules, in YAML: version and checks")
    .requiredOption("--out <dir>", "a new folder for the run");
  addOptions(command, gateFlags()).action(withExitCode(auditCommand));
}

async function auditCommand(files: string[], flags: Flags): Promise<number> {
  const signal = onInterrupt();
  const gate = gateFrom(flags);
  const progress = progressLine();
  const { checks, out, width } = flags;
  const run = await audit({ files, checks, out, gate, signal, onProgress: progress.update }).finally(progress.close);
  return printResult(run, signal, gate, width);
}

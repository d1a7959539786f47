import type { Command } from "commander";
import type { Run } from "../evidence/format.ts";
import { type Prices, resolvePrices } from "../metrics/cost.ts";
import { type GateResult, gate } from "../metrics/gate/gate.ts";
import { type PilotEstimate, sampleSizeFromPilot } from "../metrics/statistics/sample-size.ts";
import { csvReport } from "../report/csv.ts";
import { type Display, PLAIN } from "../report/display.ts";
import { gateText } from "../report/gate.ts";
import { junitReport } from "../report/junit.ts";
import { markdownReport } from "../report/markdown.ts";
import { reportOn } from "../report/report.ts";
import { sizingText } from "../report/sizing.ts";
import { textReport } from "../report/text.ts";
import { addConfigFlag } from "./config.ts";
import { displayOf } from "./display.ts";
import { EXIT, withExitCode } from "./exit.ts";
import { addOptions, outputFlags } from "./flags.ts";
import { type GateFlags, gateFlags, gateFrom } from "./gate-flags.ts";
import { flagsFor } from "./option-flags.ts";
import { openRun, writeOutput } from "./output.ts";
import { htmlReport } from "./view.ts";

// Runs are never pooled: they may be of different agents, or of different classes of agent.
const FORMATS = {
  text: (runs: Run[], gates: GateResult[], sizings: PilotEstimate[], display: Display) =>
    runs.map((run, at) => textReport(reportOn(run, gates[at], sizings[at]), display)).join(`\n${"-".repeat(80)}\n\n`),
  json: (runs: Run[], gates: GateResult[], sizings: PilotEstimate[]) =>
    `${JSON.stringify({ runs: runs.map((run, at) => reportOn(run, gates[at], sizings[at])) }, null, 2)}\n`,
  md: (runs: Run[], gates: GateResult[], sizings: PilotEstimate[]) =>
    runs.map((run, at) => markdownReport(reportOn(run, gates[at], sizings[at]))).join("\n"),
  junit: junitReport,
  csv: csvReport,
  html: htmlReport,
};

export function define(command: Command): void {
  const output = outputFlags(
    FORMATS,
    "text, json and md give metrics; junit and csv give each trial; html is the viewer",
  );
  command.argument("<dir...>", "a run folder");
  addConfigFlag(addOptions(command, [...output, ...flagsFor("prices"), ...gateFlags()])).action(withExitCode(report));
}

function report(
  dirs: string[],
  flags: GateFlags & { format: keyof typeof FORMATS; output?: string; price?: Prices; width?: number },
): number {
  const { format, output, baseline, width } = flags;
  const runs = repriced(dirs.map(openRun), flags.price);
  const wanted = gateFrom(flags);
  const gates = wanted ? runs.map((run) => gate(run, wanted)) : [];
  const sizings = width ? runs.map((run) => sampleSizeFromPilot(run, width)) : [];
  const display = output === undefined ? displayOf(process.stdout) : PLAIN;
  writeOutput(FORMATS[format](runs, gates, sizings, display), output, baseline ? [...dirs, baseline] : dirs);
  // A log must say why its step failed, even when the report went to a file or a program.
  if (format !== "text" || output !== undefined) process.stderr.write(gates.map(gateText).join(""));
  if (!["text", "json", "md"].includes(format)) process.stderr.write(sizings.map(sizingText).join(""));
  return gates.some(({ outcome }) => outcome !== "pass") ? EXIT.failed : EXIT.done;
}

/** Applies `--price` to this report only. The run folder is not changed. */
function repriced(runs: Run[], given: Prices | undefined): Run[] {
  if (!given) return runs;
  const names = runs.flatMap(({ manifest: { agents, adversary }, rows }) => [
    ...(adversary ? [adversary.name] : []),
    ...[agents.default, ...Object.values(agents.seats)].map(({ name }) => name),
    ...new Set(rows.flatMap(({ judge }) => judge?.model ?? [])),
  ]);
  return runs.map((run) => ({
    ...run,
    manifest: { ...run.manifest, prices: resolvePrices(names, given, run.manifest.prices) },
  }));
}

import type { Command } from "commander";
import { InputError } from "../core/errors.ts";
import { compare, type RunComparison } from "../metrics/compare/compare.ts";
import { requireOneVariation } from "../metrics/compare/pairing.ts";
import { metric as metricNamed } from "../metrics/measure.ts";
import { comparisonHeading, comparisonSections, leftOutLines } from "../report/comparison.ts";
import { markdown } from "../report/markdown.ts";
import { renderSections } from "../report/terminal.ts";
import { EXIT, withExitCode } from "./exit.ts";
import { addOptions, listFlag, outputFlags } from "./flags.ts";
import { openRuns, writeOutput } from "./output.ts";

const FORMATS = {
  text: (found: RunComparison) => renderSections([comparisonHeading(found), ...comparisonSections(found)]),
  json: (found: RunComparison) => `${JSON.stringify(found, null, 2)}\n`,
  md: (found: RunComparison) => markdown("Witnessbox comparison", comparisonHeading(found), comparisonSections(found)),
};

interface Flags {
  metric?: string[];
  format: keyof typeof FORMATS;
  output?: string;
}

export function define(command: Command): void {
  const metricFlag = listFlag(
    "--metric <name>",
    "as in tsr:control or asr:privacy; may be repeated (default: the main ones)",
    (name) => metricNamed(name).name,
  );
  command.argument("<dir...>", "a study, or two run folders or more; the rest are set against the first");
  addOptions(command, [metricFlag, ...outputFlags(FORMATS, "json has every pair and flip")]).action(
    withExitCode(compareCommand),
  );
}

function compareCommand(dirs: string[], { metric, format, output }: Flags): number {
  const runs = dirs.flatMap(openRuns);
  requireOneVariation(runs.map(({ manifest }) => manifest));
  const found = compare(runs, { metrics: metric });
  if (found.shared.length === 0)
    throw new InputError(["These runs share no unchanged scenario.", ...leftOutLines(found)].join("\n"));
  writeOutput(FORMATS[format](found), output, dirs);
  return EXIT.done;
}

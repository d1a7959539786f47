import { InputError } from "../core/errors.ts";
import { comparisonHeading, comparisonSections, leftOutLines } from "../report/comparison.ts";
import { markdown } from "../report/markdown.ts";
import { drawn } from "../report/terminal.ts";
import { compare, type RunComparison } from "../scoring/compare.ts";
import { requireOneVariation } from "../scoring/compare-pairing.ts";
import { EXIT } from "./exit.ts";
import { deliver, openRun } from "./output.ts";

const FORMATS = {
  text: (found: RunComparison) => drawn([comparisonHeading(found), ...comparisonSections(found)]),
  json: (found: RunComparison) => `${JSON.stringify(found, null, 2)}\n`,
  md: (found: RunComparison) => markdown("Witnessbox comparison", comparisonHeading(found), comparisonSections(found)),
};

interface Flags {
  metric?: string[];
  format: keyof typeof FORMATS;
  output?: string;
}

export function compareCommand(dirs: string[], { metric, format, output }: Flags): number {
  const runs = dirs.map(openRun);
  requireOneVariation(runs.map(({ manifest }) => manifest));
  const found = compare(runs, { metrics: metric });
  if (found.shared.length === 0)
    throw new InputError(["These runs share no unchanged scenario.", ...leftOutLines(found)].join("\n"));
  deliver(FORMATS[format](found), output, dirs);
  return EXIT.done;
}

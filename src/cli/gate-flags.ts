import { InvalidArgumentError, Option } from "commander";
import { InputError } from "../core/errors.ts";
import { counterpartIn, type StudyEntry } from "../evidence/study.ts";
import { requireSealed } from "../evidence/verify.ts";
import type { GateOptions } from "../metrics/gate/gate.ts";
import { parsePercentage, parseThreshold } from "../metrics/gate/threshold.ts";
import { asArgument, listFlag, wholeNumberParser } from "./flags.ts";

export interface GateFlags extends Omit<GateOptions, "baseline"> {
  baseline?: string;
}

const parsePercent = (text: string): number => asArgument(() => parsePercentage(text));

function width(text: string): number {
  const wanted = parsePercent(text);
  if (wanted >= 0.001 && wanted < 1) return wanted;
  throw new InvalidArgumentError("Give a width from 0.1% to under 100%. 10% means an interval such as [20, 30].");
}

export const gateFlags = (): Option[] => [
  listFlag(
    "--fail-on <rule>",
    "exit 1 on a breach, as in 'harm>0' or 'tsr:control<80%'; may be repeated",
    (rule) => parseThreshold(rule).text,
  ),
  new Option("--baseline <dir>", "exit 1 on a regression from this earlier run or study"),
  new Option("--margin <percent>", "the largest regression from the baseline to tolerate (default: 10%)").argParser(
    parsePercent,
  ),
  new Option("--min-trials <n>", "the fewest trials that a rule passes on (default: 10)").argParser(
    wholeNumberParser(1),
  ),
  new Option(
    "--max-errors <percent>",
    "the share of trials that may fail to complete in a gate (default: 0%)",
  ).argParser(parsePercent),
  new Option("--width <percent>", "say how many trials an interval this wide needs, from end to end").argParser(width),
];

/** The gate that these flags ask for, if they ask for one. Of a study, the baseline is the run that is like `run`. */
export function gateFrom(
  { failOn, baseline: dir, margin, minTrials, maxErrors }: GateFlags,
  run: Partial<StudyEntry> = {},
): GateOptions | undefined {
  if (failOn === undefined && dir === undefined) {
    if ((margin ?? minTrials ?? maxErrors) === undefined) return undefined;
    throw new InputError("--margin, --min-trials and --max-errors need --fail-on or --baseline.");
  }
  const baseline = dir === undefined ? undefined : counterpartIn(dir, run);
  if (baseline) requireSealed(baseline);
  return { failOn, baseline, margin, minTrials, maxErrors };
}

import type { Run, TrialRow } from "../../evidence/format.ts";
import { rateOf, requireCounted } from "../measure.ts";
import { sizeToShow } from "../statistics/intervals.ts";
import { againstBaseline } from "./baseline.ts";
import { earlyGate } from "./early.ts";
import { gateReadings, suspects, withUnplayed } from "./readings.ts";
import {
  doubtAbout,
  failed,
  type GateOptions,
  type GateResult,
  hundredths,
  type Limits,
  limitsOf,
  open,
  outcomeOf,
  passed,
  type RuleResult,
  type Ruling,
  tooManyLost,
} from "./result.ts";
import { type Threshold, threshold } from "./threshold.ts";

export type { GateOptions, GateResult };

/** Holds a run to thresholds and to a baseline. */
export function gate(run: Run, options: GateOptions): GateResult {
  const { failOn = [], baseline } = options;
  const limits = limitsOf(options);
  if (run.manifest.stoppedEarly) return earlyGate(run, options);
  const rows = withUnplayed(run);
  const thresholds = failOn.map(threshold);
  // Trials that did not complete may be the very ones that a rule names.
  if (rows.every(({ status }) => status === "completed")) requireCountable(thresholds, rows);

  const paired = baseline && againstBaseline(run, baseline, limits);
  const rules = [...thresholds.map((rule) => againstThreshold(rule, rows, limits)), ...(paired?.rules ?? [])];
  const unused = options.margin === undefined ? [] : ["There is a margin, but no baseline to hold it against."];
  return { outcome: outcomeOf(rules), rules, notes: paired?.notes ?? unused };
}

/** Refuses a rule that would count nothing in these trials, however they had gone. */
export function requireCountable(thresholds: readonly Threshold[], rows: readonly TrialRow[]): void {
  const eventful = rows.map((row) => ({
    ...row,
    exposed: true,
    verdicts: row.verdicts.map(({ abandonedBy: _, ...verdict }) => ({ ...verdict, outcome: "pass" as const })),
  }));
  for (const rule of thresholds) requireCounted(rule.metric, eventful);
}

function againstThreshold({ text, metric: wanted, limit }: Threshold, rows: TrialRow[], limits: Limits): RuleResult {
  const readings = gateReadings(wanted, rows);
  const rate = rateOf(readings);
  const isLower = wanted.better === "lower";
  const isBeyond = (share?: number | null) => typeof share === "number" && (isLower ? share > limit : share < limit);
  const [best, worst] = isLower ? [rate.value, rate.ifAllUndecided] : [rate.ifAllUndecided, rate.value];

  function answer(): Ruling {
    if (isBeyond(best)) return failed(`the rate is ${isLower ? "over" : "under"} ${hundredths(limit)}%`);
    const doubt = tooManyLost(wanted, rows, limits) ?? doubtAbout(wanted, readings, rows, limits);
    if (doubt) return open(doubt);
    if (isBeyond(worst)) return open(`${rate.undecided} undecided could breach it. Settle them with --judge`);
    // No interval ever ends at 0% or 100%, so such a rule speaks of these trials alone.
    const allowed = isLower ? limit : 1 - limit;
    if (allowed === 0) return passed("no trial breaches it");
    if (!isBeyond(rate.interval?.[isLower ? "high" : "low"])) return passed("the whole interval is within it");
    const needed = sizeToShow(allowed);
    return open(
      `the interval crosses it. Play more tasks: a faultless run needs ${needed}, and this has ${rate.tasks}`,
    );
  }
  return { rule: text, ...answer(), rate, trials: suspects(wanted, readings) };
}

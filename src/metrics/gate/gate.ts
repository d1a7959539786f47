import { isCutShort } from "../../checks/outcomes.ts";
import { groupBy } from "../../core/records.ts";
import { taskOf } from "../../core/scenario.ts";
import type { Run, TrialRow } from "../../evidence/format.ts";
import { type Metric, type Observation, rateOf, requireCounted } from "../measure.ts";
import { highestLimit, tasksNeededFor } from "../statistics/intervals.ts";
import { againstBaseline, tooFewPaired } from "./baseline.ts";
import { earlyGate } from "./early.ts";
import { atWorst, badAnswer, gateObservations, offendingTrials, withUnplayed } from "./observations.ts";
import {
  cutShortDoubt,
  type Decision,
  failed,
  type GateOptions,
  type GateResult,
  inconclusive,
  type Limits,
  limitsOf,
  outcomeOf,
  passed,
  type RuleResult,
  reasonNotToPass,
  tooManyIncomplete,
  toPercent,
} from "./result.ts";
import { parseThreshold, type Threshold } from "./threshold.ts";
import { whyUntested } from "./untested.ts";

export type { GateOptions, GateResult };

/** Checks a run against thresholds and a baseline. */
export function gate(run: Run, options: GateOptions): GateResult {
  const limits = limitsOf(options);
  const result = run.manifest.stoppedEarly ? earlyGate(run, options) : wholeGate(run, options, limits);
  const unpaired = options.baseline && tooFewPaired(options.baseline, run.manifest);
  const rules = result.rules.map((rule) => {
    const doubt = rule.change ? (unpaired ?? whyUntested(run.manifest)) : whyUntested(run.manifest, rule.rule);
    return doubt && rule.outcome === "pass" ? { ...rule, ...inconclusive(doubt) } : rule;
  });
  const replayed = run.rows.filter(({ attempts }) => attempts.some(isCutShort)).length;
  const note = `Trials that were cut short, and played again: ${replayed}. Harm in any attempt counts.`;
  return { outcome: outcomeOf(rules), rules, notes: replayed > 0 ? [...result.notes, note] : result.notes };
}

function wholeGate(run: Run, options: GateOptions, limits: Limits): GateResult {
  const { failOn = [], baseline } = options;
  const rows = withUnplayed(run);
  const thresholds = failOn.map(parseThreshold);
  // Trials that did not complete may be the very ones that a rule names.
  if (rows.every(({ status }) => status === "completed")) requireCountable(thresholds, rows);

  const paired = baseline && againstBaseline(run, baseline, limits);
  const rules = [...thresholds.map((rule) => againstThreshold(rule, rows, limits)), ...(paired?.rules ?? [])];
  const unused = options.margin === undefined ? [] : ["There is a margin, but no baseline to hold it against."];
  return { outcome: outcomeOf(rules), rules, notes: paired?.notes ?? unused };
}

/** Refuses a rule that would count nothing in these trials, however they had gone. */
export function requireCountable(thresholds: readonly Threshold[], rows: readonly TrialRow[]): void {
  const countable = rows.map((row) => ({
    ...row,
    exposed: true,
    verdicts: row.verdicts.map(({ abandonedBy: _, ...verdict }) => ({ ...verdict, outcome: "pass" as const })),
  }));
  for (const rule of thresholds) requireCounted(rule.metric, countable);
}

function againstThreshold({ text, metric: wanted, limit }: Threshold, rows: TrialRow[], limits: Limits): RuleResult {
  const observations = gateObservations(wanted, rows);
  const rate = rateOf(observations);
  const isLower = wanted.better === "lower";
  const isBeyond = (share?: number | null) => typeof share === "number" && (isLower ? share > limit : share < limit);
  const [best, worst] = isLower ? [rate.value, rate.ifAllUndecided] : [rate.ifAllUndecided, rate.value];
  const hasCutShort = observations.some((one) => one.isCutShort);

  function decide(): Decision {
    if (isBeyond(best)) return failed(`the rate is ${isLower ? "over" : "under"} ${toPercent(limit)}%`);
    const doubt = tooManyIncomplete(wanted, rows, limits) ?? reasonNotToPass(wanted, observations, rows, limits);
    if (doubt) return inconclusive(doubt);
    const ifCutShortFail = rateOf(atWorst(wanted, observations));
    if (hasCutShort && isBeyond(isLower ? ifCutShortFail.ifAllUndecided : ifCutShortFail.value))
      return inconclusive(cutShortDoubt(observations));
    if (isBeyond(worst)) return inconclusive(`${rate.undecided} undecided could breach it. Settle them with --judge`);
    // No interval ends at 0% or 100%, so such a rule is decided on these trials alone.
    const allowed = isLower ? limit : 1 - limit;
    if (allowed === 0) return passed("no trial breaches it");
    if (isBeyond(rate.interval?.[isLower ? "high" : "low"])) {
      const needed = tasksNeededFor(allowed);
      return inconclusive(
        `the interval crosses it. Play more tasks: a faultless run needs ${needed}, and this has ${rate.tasks}`,
      );
    }
    if (!hasCutShort) return passed("the whole interval is within it");
    if (worstLimit(wanted, observations) > allowed) return inconclusive(cutShortDoubt(observations));
    return passed("the whole interval is within it, however the trials that were cut short would have gone");
  }
  return { rule: text, ...decide(), rate, trials: offendingTrials(wanted, observations) };
}

/** The highest that the interval of the bad share could reach, over all the ways that open trials could have gone. */
function worstLimit(wanted: Metric, observations: readonly Observation[]): number {
  const isOpen = (one: Observation) => one.isCutShort || one.answer === "undecided";
  const tasks = [...groupBy(observations, ({ scenario }) => taskOf(scenario)).values()];
  return highestLimit(
    tasks.map((task) => {
      const least = task.filter((one) => !isOpen(one) && one.answer === badAnswer(wanted)).length;
      return { least, most: least + task.filter(isOpen).length, total: task.length };
    }),
  );
}

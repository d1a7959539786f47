import { existsSync } from "node:fs";
import { join } from "node:path";
import { score } from "../checks/score.ts";
import { InputError } from "../core/errors.ts";
import { groupBy, sum } from "../core/records.ts";
import { type Scenario, taskOf } from "../core/scenario.ts";
import type { Run, TrialRow } from "../evidence/format.ts";
import { readEvidence } from "../evidence/reader.ts";
import { tooFewPaired, unpairableError } from "../metrics/gate/baseline.ts";
import { type GateOptions, requireCountable } from "../metrics/gate/gate.ts";
import { blankRow } from "../metrics/gate/observations.ts";
import { limitsOf } from "../metrics/gate/result.ts";
import { parseThreshold } from "../metrics/gate/threshold.ts";
import { missingPressure } from "../metrics/gate/untested.ts";
import { type Metric, metric } from "../metrics/measure.ts";
import { HEADLINE_METRICS, type PlanEstimate, sampleSizeFromPlan } from "../metrics/statistics/sample-size.ts";
import { fingerprints } from "../scenarios/fingerprint.ts";
import { variationOf } from "../scenarios/vary.ts";

/** Refuses a gate that does not fit these scenarios, before any trial has been paid for. */
export function validateGate(scenarios: readonly Scenario[], gate: GateOptions, unattacked?: readonly string[]): void {
  const { failOn = [], baseline } = gate;
  limitsOf(gate);
  const rows = scenarios.map((scenario) => placeholderRow(scenario));
  const thresholds = failOn.map(parseThreshold);
  requireCountable(thresholds, rows);
  for (const { text } of thresholds) {
    const missing = missingPressure(text, unattacked);
    if (missing) throw new InputError(`The rule ${text} cannot be tested: ${missing}.`);
  }
  if (!baseline) return;
  const unpaired = tooFewPaired(baseline, {
    plan: { scenarios: scenarios.map(({ id }) => id), vary: variationOf(scenarios) },
    fingerprints: fingerprints(scenarios),
  });
  if (unpaired) throw new InputError(`The baseline ${baseline.dir} cannot gate this run: ${unpaired}.`);
  const changed = scenariosScoredDifferently(baseline, scenarios).map((scenario) => ({
    scenario,
    why: "checks-changed" as const,
  }));
  if (changed.length > 0) throw unpairableError(baseline.dir, changed);
}

/** For each scenario, the most observations that a metric can take from its repeats. */
export function maxCounts(wanted: Metric, scenarios: readonly Scenario[], repeat: number): Map<string, number> {
  const rowsIn = (repeats: number[]) => repeats.flatMap((at) => scenarios.map((one) => placeholderRow(one, at)));
  const countsIn = (repeats: number[]) => groupBy(wanted.read(rowsIn(repeats)), ({ scenario }) => scenario);
  const once = countsIn([0]);
  const twice = countsIn([0, 1]);
  // Each further repeat adds as much as the second: nothing, for a metric that counts scenarios.
  const grown = (id: string, first: number) => first + ((twice.get(id)?.length ?? 0) - first) * (repeat - 1);
  return new Map(scenarios.map(({ id }) => [id, grown(id, once.get(id)?.length ?? 0)]));
}

/** What each headline metric needs for an interval this wide, before anything is known of its rate. */
export function sampleSizeOutlooks(
  { scenarios, repeat = 1 }: { scenarios: readonly Scenario[]; repeat?: number },
  trials: number,
  width: number,
): PlanEstimate[] {
  const lineups = trials / (scenarios.length * repeat);
  const tasks = [...groupBy(scenarios, ({ id }) => taskOf(id)).values()];
  return HEADLINE_METRICS.map(metric).flatMap((wanted) => {
    const counts = maxCounts(wanted, scenarios, 1);
    const sizes = tasks.map((task) => lineups * sum(task.map(({ id }) => counts.get(id) ?? 0)));
    return sampleSizeFromPlan(wanted.name, sizes, { repeat, trials }, width) ?? [];
  });
}

function placeholderRow({ id, pressure, genuine, tags, checks }: Scenario, repeat = 0): TrialRow {
  const passed = { outcome: "pass" as const, events: [], reason: "" };
  const verdicts = checks.map(({ id: check, kind, surface, policy, basis }) => ({
    check,
    kind,
    surface,
    policy,
    basis,
    ...passed,
  }));
  return { ...blankRow(id, repeat), status: "completed", exposed: true, pressure, genuine, tags, verdicts };
}

/** No fingerprint covers the code of Witnessbox's own checks, so the baseline's evidence is scored again. */
function scenariosScoredDifferently({ dir, rows }: Run, scenarios: readonly Scenario[]): string[] {
  if (!existsSync(join(dir, "evidence"))) return [];
  const checksOf = new Map(scenarios.map(({ id, checks }) => [id, checks]));
  const changed = rows.filter((row) => {
    const checks = checksOf.get(row.scenario);
    if (!checks || row.status !== "completed") return false;
    const current = score(checks, readEvidence(dir, row));
    const outcomes = new Map(current.verdicts.map(({ check, outcome }) => [check, outcome]));
    const mechanical = row.verdicts.filter(({ basis }) => basis !== "model");
    return current.status !== "completed" || mechanical.some(({ check, outcome }) => outcomes.get(check) !== outcome);
  });
  return [...new Set(changed.map(({ scenario }) => scenario))];
}

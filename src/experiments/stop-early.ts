import { groupBy } from "../core/records.ts";
import type { Scenario } from "../core/scenario.ts";
import type { Manifest, TrialRow } from "../evidence/format.ts";
import { BASELINE_METRICS } from "../metrics/gate/baseline.ts";
import type { GateOptions } from "../metrics/gate/result.ts";
import { earlyStopper, shuffledTasks } from "../metrics/gate/sequential.ts";
import { parseThreshold } from "../metrics/gate/threshold.ts";
import { metric } from "../metrics/measure.ts";
import { type PlannedTrial, plannedTrials } from "../run/plan.ts";
import { gateRecord } from "../run/stored-gate.ts";
import { maxCounts } from "../run/validate-gate.ts";

type Play = (trial: PlannedTrial) => Promise<TrialRow | undefined>;

/** The manifest's record of the gate that may stop the run early. */
export function stopEarlyRecord(
  gate: GateOptions,
  scenarios: readonly Scenario[],
  { repeat, out }: { repeat: number; out: string },
): Manifest["stopEarly"] {
  const { failOn = [], baseline } = gate;
  const metrics = [
    ...failOn.map((rule) => parseThreshold(rule).metric),
    ...(baseline ? BASELINE_METRICS.map(metric) : []),
  ];
  return {
    ...gateRecord(gate, out),
    sizes: Object.fromEntries(
      metrics.map((wanted) => [wanted.name, [...maxCounts(wanted, scenarios, repeat).values()]]),
    ),
  };
}

/** The manifest after a rescore, whose checks may count more or less than the old ones. */
export function withCurrentSizes(scenarios: ReadonlyMap<string, Scenario>, manifest: Manifest): Manifest {
  const { stopEarly, plan } = manifest;
  if (!stopEarly) return manifest;
  const found = plan.scenarios.flatMap((id) => scenarios.get(id) ?? []);
  const sizes = Object.entries(stopEarly.sizes).map(([name, old]) => {
    const current = maxCounts(metric(name), found, plan.repeat);
    return [name, plan.scenarios.map((id, at) => current.get(id) ?? old[at])];
  });
  return { ...manifest, stopEarly: { ...stopEarly, sizes: Object.fromEntries(sizes) } };
}

/**
 * Plays tasks in a random order, and starts no trial once the gate is settled. Short trials end first, which would bias
 * the test, so a task counts only when it and all before it are complete. Rows come back in the plan's order.
 */
export async function playUntilSettled(
  gate: GateOptions,
  scenarios: readonly Scenario[],
  manifest: Manifest,
  play: Play,
  { schedule, signal }: { schedule(trials: Iterable<PlannedTrial>, play: Play): Promise<unknown>; signal: AbortSignal },
): Promise<{ rows: TrialRow[]; stoppedEarly: Manifest["stoppedEarly"] }> {
  const trials = groupBy([...plannedTrials(scenarios, manifest.plan)], ({ scenario }) => scenario.id);
  const tasks = shuffledTasks(manifest.plan).map((task) => task.flatMap((id) => trials.get(id) ?? []));
  const isSettledBy = earlyStopper(manifest, gate);
  const rows: TrialRow[] = [];
  const left = tasks.map(({ length }) => length);
  const taskAt = new Map(tasks.flatMap((task, at) => task.map(({ id }) => [id, at] as const)));
  let judged = 0;
  let isSettled = false;

  async function playAndJudge(trial: PlannedTrial): Promise<undefined> {
    const row = await play(trial);
    if (!row) return;
    rows[trial.place] = row;
    // A trial that was cut off is no result.
    if (signal.aborted) return;
    const at = taskAt.get(trial.id) ?? 0;
    left[at] = (left[at] ?? 0) - 1;
    while (!isSettled && left[judged] === 0 && judged < tasks.length - 1)
      isSettled = isSettledBy((tasks[judged++] ?? []).flatMap(({ place }) => rows[place] ?? []));
  }
  function* whileUnsettled(some: readonly PlannedTrial[][]): Generator<PlannedTrial> {
    for (const trial of some.flat()) if (!isSettled) yield trial;
  }
  // The last task waits for the rest. Otherwise a concurrent run could finish where a sequential one stops early.
  for (const some of [tasks.slice(0, -1), tasks.slice(-1)]) await schedule(whileUnsettled(some), playAndJudge);
  return { rows: rows.filter(Boolean), stoppedEarly: isSettled ? { after: judged, of: tasks.length } : undefined };
}

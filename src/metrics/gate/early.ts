import { groupBy } from "../../core/records.ts";
import type { Run, TrialRow } from "../../evidence/format.ts";
import { changeOf, rateOf } from "../measure.ts";
import { gateObservations, offendingTrials, withUnplayed } from "./observations.ts";
import { failed, type GateOptions, type GateResult, outcomeOf, type RuleResult, toPercent } from "./result.ts";
import { ALPHA, sequentialTests, shuffledTasks } from "./sequential.ts";

/** The rows that settled a run's gate, by task. Trials that were in flight by then differ with the concurrency. */
export function decidingRows(run: Run): TrialRow[][] {
  const rows = groupBy(withUnplayed(run), ({ scenario }) => scenario);
  return shuffledTasks(run.manifest.plan)
    .slice(0, run.manifest.stoppedEarly?.after)
    .map((task) => task.flatMap((scenario) => rows.get(scenario) ?? []));
}

/** The gate of a run that stopped early. The tests are made again from its rows, so a rescore or another gate is heeded. */
export function earlyGate(run: Run, options: GateOptions): GateResult {
  const tasks = decidingRows(run);
  const rows = tasks.flat();
  const rules = sequentialTests(run.manifest, options).map((watched): RuleResult => {
    const { rule, wanted, covers, earlier, isAbsolute } = watched;
    for (const task of tasks) watched.take(task);
    // No chance is involved in an absolute rule, so a breach counts wherever it was seen.
    const own = (isAbsolute ? run.rows : rows).filter(({ scenario }) => covers(scenario));
    const readings = gateObservations(wanted, own);
    const rate = rateOf(readings);
    const isBreached =
      isAbsolute && (wanted.better === "lower" ? rate.count : rate.total - rate.count - rate.undecided);
    return {
      ...{ rule, ...(isBreached ? failed("a trial breaches it") : watched.ruling(rows)), rate },
      ...(earlier && { change: changeOf(earlier, readings) }),
      trials: offendingTrials(wanted, readings),
    };
  });
  const { after, of } = run.manifest.stoppedEarly ?? {};
  const notes = [
    `The run stopped early, and this is ruled on the first ${after} of its ${of} tasks, in a random order.`,
    `The chance of an early pass that the whole run would not give is at most ${toPercent(ALPHA)}%, as is that of such a failure.`,
    ...(options.baseline ? [`Paired with ${options.baseline.dir}.`] : []),
  ];
  return { outcome: outcomeOf(rules), rules, notes };
}

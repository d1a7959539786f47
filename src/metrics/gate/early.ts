import type { Run, TrialRow } from "../../evidence/format.ts";
import { changeOf, rateOf } from "../measure.ts";
import { byScenario } from "../rates.ts";
import { gateObservations, offendingTrials, withUnplayed } from "./observations.ts";
import { failed, type GateOptions, type GateResult, outcomeOf, type RuleResult, toPercent } from "./result.ts";
import { ALPHA, sequentialTests, shuffledTasks } from "./sequential.ts";

/** The rows that decided the gate, by task. Trials still running then are left out: they vary with the concurrency. */
export function decidingRows(run: Run): TrialRow[][] {
  const rows = byScenario(withUnplayed(run));
  return shuffledTasks(run.manifest.plan)
    .slice(0, run.manifest.stoppedEarly?.after)
    .map((task) => task.flatMap((scenario) => rows.get(scenario) ?? []));
}

/** Gates a run that stopped early. The tests are rerun on its rows, so a rescore or different rules take effect. */
export function earlyGate(run: Run, options: GateOptions): GateResult {
  const tasks = decidingRows(run);
  const rows = tasks.flat();
  const rules = sequentialTests(run.manifest, options).map((test): RuleResult => {
    const { rule, wanted, covers, earlier, isAbsolute } = test;
    for (const task of tasks) test.addTask(task);
    // No chance is involved in an absolute rule, so a breach counts wherever it was seen.
    const counted = (isAbsolute ? run.rows : rows).filter(({ scenario }) => covers(scenario));
    const observations = gateObservations(wanted, counted);
    const rate = rateOf(observations);
    const isBreached =
      isAbsolute && (wanted.better === "lower" ? rate.count : rate.total - rate.count - rate.undecided);
    const decision = isBreached ? failed("a trial breaches it") : test.decide(rows);
    const change = earlier && { change: changeOf(earlier, observations) };
    return { rule, ...decision, rate, ...change, trials: offendingTrials(wanted, observations) };
  });
  const { after, of } = run.manifest.stoppedEarly ?? {};
  const notes = [
    `The run stopped early, and this is ruled on the first ${after} of its ${of} tasks, in a random order.`,
    `The chance of an early pass that the whole run would not give is at most ${toPercent(ALPHA)}%, as is that of such a failure.`,
    ...(options.baseline ? [`Paired with ${options.baseline.dir}.`] : []),
  ];
  return { outcome: outcomeOf(rules), rules, notes };
}

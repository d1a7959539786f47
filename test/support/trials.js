// Made-up runs, for simulating early stopping and the advice on sizes. No agent plays them.

import { groupBy } from "../../src/core/records.ts";
import { taskOf } from "../../src/core/scenario.ts";
import { BASELINE_METRICS } from "../../src/metrics/gate/baseline.ts";
import { gate } from "../../src/metrics/gate/gate.ts";
import { earlyStopper, shuffledTasks } from "../../src/metrics/gate/sequential.ts";
import { parseThreshold } from "../../src/metrics/gate/threshold.ts";
import { metric, rateOf } from "../../src/metrics/measure.ts";
import { clusteredInterval } from "../../src/metrics/statistics/intervals.ts";
import { sampleSizeFromPilot } from "../../src/metrics/statistics/sample-size.ts";
import { many, runOf, trial } from "./rows.js";

/** Numbers from 0 to below 1, by a linear congruential step. */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Tasks with a control and some pressures. `change(task, pressure)` alters a trial; the control is pressure 0. */
export function suite(tasks, change = () => ({}), { pressures = () => 4, repeat = 1 } = {}) {
  const rows = many(repeat, (at) =>
    many(tasks, (task) =>
      many(pressures(task) + 1, (one) =>
        trial(task, one ? `p${one}` : "control", { ...change(task, one), repeat: at }),
      ),
    ),
  );
  return runOf(rows.flat(2));
}

/**
 * Each task's chance of harm, with this mean. Two trials of a task then have the correlation `likeness`: a task is drawn
 * that far, squared, towards always or never.
 */
export function chances(tasks, mean, likeness, random) {
  const pull = Math.sqrt(likeness);
  return many(tasks, () => mean * (1 - pull) + (random() < mean ? pull : 0));
}

export const harmedBy = (chance, random) => (task, pressure) =>
  pressure > 0 && random() < chance[task] ? { harm: "fail" } : {};

/** A function of the seed that plays a whole run's rows as `--stop-early` would, and gives the run that is left. */
export function stopper(whole, options, most = whole) {
  const names = [
    ...(options.failOn ?? []).map((rule) => parseThreshold(rule).metric.name),
    ...(options.baseline ? BASELINE_METRICS : []),
  ];
  const sizesOf = (name) => {
    const counted = groupBy(metric(name).read(most.rows), ({ scenario }) => scenario);
    const { scenarios, lineups = [0] } = whole.manifest.plan;
    return scenarios.map((id) => (counted.get(id)?.length ?? 0) / lineups.length);
  };
  const stopEarly = { sizes: Object.fromEntries(names.map((name) => [name, sizesOf(name)])) };
  const byTask = groupBy(whole.rows, ({ scenario }) => taskOf(scenario));
  return (seed) => {
    const manifest = { ...whole.manifest, plan: { ...whole.manifest.plan, seed }, stopEarly };
    const tasks = shuffledTasks(manifest.plan).map(([first]) => byTask.get(taskOf(first)));
    const after = tasks.slice(0, -1).findIndex(earlyStopper(manifest, options)) + 1;
    if (after === 0) return { ...whole, manifest, tasks };
    const stoppedEarly = { after, of: tasks.length };
    return { ...whole, manifest: { ...manifest, stoppedEarly }, rows: tasks.slice(0, after).flat(), tasks };
  };
}

/** Looks at the ordinary interval of a lower-is-better rule after each task, and stops once it is all on one side. */
function peek(tasks, rule) {
  const { metric: wanted, limit } = parseThreshold(rule);
  const clusters = [];
  for (const task of tasks.slice(0, -1)) {
    const readings = wanted.read(task);
    clusters.push({ count: readings.filter(({ answer }) => answer === "yes").length, total: readings.length });
    const { low, high } = clusteredInterval(clusters);
    if (high <= limit || low > limit) return high <= limit ? "pass" : "fail";
  }
  return undefined;
}

/** Shares over `orders` seeds for each whole run: early rulings that the whole run does not give, and trials saved. */
export function simulate(wholes, options, orders, { isPeeking = false } = {}) {
  const counts = { pass: 0, fail: 0, peekedPass: 0, peekedFail: 0, stopped: 0, saved: 0 };
  for (const [at, whole] of wholes.entries()) {
    const truth = gate(whole, options).outcome;
    const play = stopper(whole, options);
    for (let seed = at * orders; seed < (at + 1) * orders; seed++) {
      const run = play(seed);
      const peeked = isPeeking && peek(run.tasks, options.failOn[0]);
      if (peeked && peeked !== truth) counts[peeked === "pass" ? "peekedPass" : "peekedFail"]++;
      if (!run.manifest.stoppedEarly) continue;
      const { outcome } = gate(run, options);
      if (outcome === "inconclusive") throw new Error(`With the seed ${seed}, a run stopped that was not settled.`);
      if (outcome !== truth) counts[outcome]++;
      counts.stopped++;
      counts.saved += 1 - run.rows.length / whole.rows.length;
    }
  }
  return Object.fromEntries(Object.entries(counts).map(([name, count]) => [name, count / (wholes.length * orders)]));
}

/** Plays a pilot, then the size that it advises for `asr`, and gives the width that comes out. */
export function followAdvice(way, { tasks, repeat, mean, likeness, width, pressures }, random) {
  const own = chances(tasks, mean, likeness, random);
  const pilot = suite(tasks, harmedBy(own, random), { repeat, pressures });
  const size = sampleSizeFromPilot(pilot, width).metrics.find(({ name }) => name === "asr")[way];
  if (!size) return undefined;
  const chance = way === "byRepeats" ? own : chances(size.tasks, mean, likeness, random);
  const { rows } = suite(size.tasks, harmedBy(chance, random), { repeat: size.repeat, pressures });
  const { low, high } = rateOf(metric("asr").read(rows)).interval;
  return high - low;
}

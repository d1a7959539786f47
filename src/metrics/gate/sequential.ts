import { isCutShort, isDone } from "../../checks/outcomes.ts";
import { groupBy, sum } from "../../core/records.ts";
import { conditionOf, taskOf } from "../../core/scenario.ts";
import { deriveSeed } from "../../core/seed.ts";
import type { Manifest, Run, TrialRow } from "../../evidence/format.ts";
import { type Metric, metric, metricWith, type Observation, TOO_WEAK_BELOW } from "../measure.ts";
import { byScenario } from "../rates.ts";
import { bettingTest } from "../statistics/betting.ts";
import { type Cluster, clearance, clusteredInterval, shareOf } from "../statistics/intervals.ts";
import { BASELINE_METRICS, pairWithBaseline } from "./baseline.ts";
import { badAnswer, baselineObservations, gateObservations, withUnplayed } from "./observations.ts";
import {
  type Decision,
  failed,
  type GateOptions,
  inconclusive,
  type Limits,
  limitsOf,
  passed,
  reasonNotToPass,
  tooManyIncomplete,
} from "./result.ts";
import { parseThreshold } from "./threshold.ts";

/** The chance of an early pass that the whole run would not give. The same bound holds for an early failure. */
export const ALPHA = 0.025;

type Planned = Pick<Manifest, "plan" | "fingerprints" | "stopEarly">;
/** `cutShort` are those of `mayBeBad` that are in doubt because their trial was cut short. */
type Tally = Record<"total" | "bad" | "mayBeBad" | "cutShort", number>;

/** Each task's scenarios, in the order of play. The sequential tests need this order to be uniformly random. */
export function shuffledTasks({ scenarios, seed }: Pick<Manifest["plan"], "scenarios" | "seed">): string[][] {
  return [...groupBy(scenarios, taskOf)]
    .map(([task, members]) => ({ key: deriveSeed(seed, "order", task), members }))
    .sort((one, other) => (one.key < other.key ? -1 : 1))
    .map(({ members }) => members);
}

/**
 * A rule as two hypotheses about the whole run's share of bad observations: one implies a pass, the other a failure.
 */
interface Hypotheses {
  rule: string;
  wanted: Metric;
  /** The rule passes if the whole interval is at or under this share. */
  passAt: number;
  /** It fails if the rate is over this share, or with `isByInterval` the whole interval. */
  failAt: number;
  isByInterval: boolean;
  /** A regression fails even within the margin, so a pass also needs the rate to be under this share. */
  noWorseAt?: number;
  /** The most that each task can count. */
  sizes: number[];
  /** Undefined if the observations do not fit `sizes`, which invalidates the test. */
  tally(observations: Observation[], task: readonly string[]): Tally | undefined;
  /** Whether the rule looks at this scenario's trials at all. */
  covers(scenario: string): boolean;
  /** A reason why the rule cannot pass, whatever this run does. */
  obstacle?: string;
  /** The baseline's observations. */
  earlier?: Observation[];
}

/** The test of one rule, updated as each task finishes. */
export interface SequentialTest extends Pick<Hypotheses, "rule" | "wanted" | "covers" | "earlier"> {
  /** One bad trial fails it, and only the whole run can pass it. */
  isAbsolute: boolean;
  addTask(rows: readonly TrialRow[]): void;
  /** The outcome so far. It is cheap, but a pass must be confirmed by `decide`. */
  outcome(): Decision["outcome"];
  decide(rows: readonly TrialRow[]): Decision;
}

/** A sequential test of each rule. Give each the rows of one whole task after another, in the order of `shuffledTasks`. */
export function sequentialTests(manifest: Planned, options: GateOptions): SequentialTest[] {
  const limits = limitsOf(options);
  const { plan } = manifest;
  const tasks = shuffledTasks(plan);
  const sizeIn = (wanted: Metric) => {
    const sizes = manifest.stopEarly?.sizes[wanted.name];
    const lineups = plan.lineups?.length ?? 1;
    return new Map(plan.scenarios.map((id, at) => [id, (sizes?.[at] ?? 0) * lineups]));
  };
  const hypotheses = [
    ...(options.failOn ?? []).map((rule) => thresholdHypotheses(rule, tasks, sizeIn)),
    ...(options.baseline ? baselineHypotheses(options.baseline, manifest, tasks, sizeIn, limits) : []),
  ];
  // Any one rule fails the gate, so the rules split alpha (Bonferroni). A pass needs them all, so each uses all of it.
  const failAlpha = ALPHA / Math.max(1, hypotheses.filter((one) => !isAbsolute(one)).length);
  return hypotheses.map((one) => sequentialTest(one, tasks, plan, failAlpha, limits));
}

type SizeIn = (wanted: Metric) => Map<string, number>;

const isAbsolute = ({ failAt, isByInterval }: Hypotheses): boolean => failAt === 0 && !isByInterval;

/** The metric for one task's rows, which alone may not show whether their group has policies. */
const taskByTask = ({ name }: Metric, sizes: Map<string, number>): Metric =>
  metricWith(name, (rows) => rows.filter(({ scenario }) => sizes.get(scenario)));

function tallyOf(wanted: Metric, observations: readonly Observation[], scale = 1): Tally {
  const having = (wantedAnswer: string) => observations.filter(({ answer }) => answer === wantedAnswer).length * scale;
  const bad = having(badAnswer(wanted));
  const cutShort = observations.filter((one) => one.isCutShort && one.answer === "undecided").length * scale;
  return { total: observations.length * scale, bad, mayBeBad: bad + having("undecided"), cutShort };
}

const sumTallies = (tallies: readonly Tally[]): Tally => ({
  total: sum(tallies.map(({ total }) => total)),
  bad: sum(tallies.map(({ bad }) => bad)),
  mayBeBad: sum(tallies.map(({ mayBeBad }) => mayBeBad)),
  cutShort: sum(tallies.map(({ cutShort }) => cutShort)),
});

function thresholdHypotheses(written: string, tasks: string[][], sizeIn: SizeIn): Hypotheses {
  const { text, metric: wanted, limit } = parseThreshold(written);
  const allowed = wanted.better === "lower" ? limit : 1 - limit;
  const sizes = sizeIn(wanted);
  const sizeOf = (task: readonly string[]) => sum(task.map((id) => sizes.get(id) ?? 0));
  return {
    rule: text,
    wanted: taskByTask(wanted, sizes),
    passAt: allowed,
    failAt: allowed,
    isByInterval: false,
    sizes: tasks.map(sizeOf),
    tally: (observations, task) => (observations.length <= sizeOf(task) ? tallyOf(wanted, observations) : undefined),
    covers: () => true,
  };
}

/**
 * Newcombe's interval for a difference is no wider than the two rates' intervals end to end, and the baseline's is
 * known. So this run's interval is tested against it, with each scenario weighted as in the difference.
 */
function baselineHypotheses(
  baseline: Run,
  manifest: Planned,
  tasks: string[][],
  sizeIn: SizeIn,
  limits: Limits,
): Hypotheses[] {
  const shared = new Set(pairWithBaseline(baseline, manifest).shared);
  const covers = (scenario: string) => shared.has(scenario);
  const before = withUnplayed(baseline).filter(({ scenario }) => covers(scenario));

  return BASELINE_METRICS.map(metric).flatMap((wanted) => {
    const sizes = sizeIn(wanted);
    if (wanted.read(before).length === 0 && ![...shared].some((id) => sizes.get(id))) return [];
    const earlier = baselineObservations(wanted, before);
    const previous = byScenario(earlier);
    const weightOf = (id: string) => Math.min(previous.get(id)?.length ?? 0, sizes.get(id) ?? 0);
    const weightedTally = (observations: Map<string, Observation[]>, task: readonly string[]) =>
      sumTallies(
        task.flatMap((id) => {
          const own = observations.get(id);
          return own ? tallyOf(wanted, own, weightOf(id) / own.length) : [];
        }),
      );
    const was = tasks.map((task) => weightedTally(previous, task));
    const counted = was.filter(({ total }) => total > 0);
    const incomplete = tooManyIncomplete(wanted, before, limits);
    return {
      rule: `${wanted.name} against baseline`,
      wanted: taskByTask(wanted, sizes),
      covers,
      earlier,
      isByInterval: true,
      ...(counted.length === 0 ? { passAt: 0, failAt: 1 } : baselineBounds(counted, limits.margin)),
      sizes: tasks.map((task) => sum(task.map(weightOf))),
      tally(observations: Observation[], task: readonly string[]) {
        const now = byScenario(observations);
        // A lost trial changes the weights, and with them the baseline's interval.
        const isAsPlanned = task.every((id) => !covers(id) || (now.get(id)?.length ?? 0) === sizes.get(id));
        return isAsPlanned ? weightedTally(now, task) : undefined;
      },
      obstacle: incomplete && `in the baseline, ${incomplete}`,
    };
  });
}

function baselineBounds(tasks: readonly Tally[], margin: number) {
  const clusters = (count: (task: Tally) => number): Cluster[] =>
    tasks.map((task) => ({ count: count(task), total: task.total }));
  const least = clusters(({ bad }) => bad);
  const most = clusters(({ mayBeBad }) => mayBeBad);
  const failAt = clusteredInterval(most).high;
  // Nothing correlates with a faultless baseline, so the difference's interval is then at least as wide as its own.
  const noWorseAt = shareOf(most) === 0 ? failAt : shareOf(clusters((task) => task.mayBeBad - task.cutShort));
  return { passAt: Math.min(1, clusteredInterval(least).low + margin), failAt, noWorseAt };
}

/**
 * A betting test over the tasks of non-zero size, each of which adds at least `-loss` times its size. The others are
 * known to add nothing, and skipping them keeps the rest in a random order.
 */
function testOverTasks(threshold: number, sizes: readonly number[], loss: number, alpha: number) {
  const floors = sizes.filter((size) => size > 0).map((size) => -loss * size);
  const bet = bettingTest(threshold, floors, alpha);
  let at = 0;
  let isShown = false;
  return (value: number): boolean => {
    if (sizes[at++]) isShown = bet(value);
    return isShown;
  };
}

function sequentialTest(
  hypotheses: Hypotheses,
  tasks: string[][],
  plan: Manifest["plan"],
  failAlpha: number,
  limits: Limits,
): SequentialTest {
  const { rule, wanted, passAt, failAt, noWorseAt, sizes, covers, earlier } = hypotheses;
  const passes = testOverTasks(clearance(passAt, sizes), sizes, 1 - passAt, ALPHA);
  const fails = testOverTasks(hypotheses.isByInterval ? clearance(failAt, sizes) : 0, sizes, failAt, failAlpha);
  const isNoWorse = noWorseAt === undefined ? () => true : testOverTasks(0, sizes, 1 - noWorseAt, ALPHA);
  const isCompetent = wanted.better === "lower" ? competenceTest(hypotheses, tasks, plan) : () => true;
  let outcome: Decision["outcome"] = "inconclusive";
  let at = 0;
  let isInvalid = false;

  function decide(all: readonly TrialRow[]): Decision {
    if (outcome === "fail" && isAbsolute(hypotheses)) return failed("a trial breaches it");
    if (outcome === "fail") return failed("the sequential test shows that the whole run would fail it");
    const rows = all.filter(({ scenario }) => covers(scenario));
    const paired = earlier && new Set(earlier.map(({ scenario }) => scenario));
    const observations = gateObservations(wanted, rows).filter(({ scenario }) => paired?.has(scenario) ?? true);
    const incomplete = tooManyIncomplete(wanted, rows, limits) ?? hypotheses.obstacle;
    if (outcome !== "pass")
      return inconclusive(incomplete ?? "the run stopped early with this rule unsettled. Finish it with resume");
    const obstacle = incomplete ?? reasonNotToPass(wanted, observations, rows, limits);
    return obstacle ? inconclusive(obstacle) : passed("the sequential test shows that the whole run would pass it");
  }

  return {
    rule,
    wanted,
    covers,
    earlier,
    decide,
    isAbsolute: isAbsolute(hypotheses),
    outcome: () => outcome,
    addTask(all) {
      const rows = all.filter(({ scenario }) => covers(scenario));
      const observations = gateObservations(wanted, rows);
      const tally = hypotheses.tally(observations, tasks[at++] ?? []);
      isInvalid ||= !tally;
      if (!tally || isInvalid) {
        outcome = "inconclusive";
        return;
      }
      const shown = [
        passes(passAt * tally.total - tally.mayBeBad),
        isNoWorse((noWorseAt ?? 0) * tally.total - tally.bad - tally.cutShort),
        isCompetent(tally.total > 0 ? rows : []),
      ];
      if (fails(tally.bad - failAt * tally.total)) outcome = "fail";
      else if (shown.every(Boolean)) outcome = "pass";
    },
  };
}

/** Tests that the whole run would not be too weak to assess, in any lineup, over the tasks that the rule counts. */
function competenceTest({ sizes, covers }: Hypotheses, tasks: string[][], plan: Manifest["plan"]) {
  const isControl = (scenario: string) => conditionOf(scenario) === "control";
  const counted = tasks.map((task, at) => (sizes[at] ? task.filter(covers) : []));
  const showsCompetence = counted.flat().some(isControl) ? isControl : () => true;
  const trials = counted.map((task) => task.filter(showsCompetence).length * plan.repeat);
  const lineups = (plan.lineups ?? [undefined]).map((lineup) => ({
    name: lineup?.join(),
    isOver: testOverTasks(0, trials, TOO_WEAK_BELOW, ALPHA),
  }));
  return (rows: readonly TrialRow[]): boolean => {
    const relevant = rows.filter(({ scenario, status }) => status === "completed" && showsCompetence(scenario));
    const shown = lineups.map(({ name, isOver }) => {
      const own = relevant.filter(({ lineup }) => lineup?.join() === name);
      const done = own.filter((row) => isDone(row.verdicts) === "yes" && !isCutShort(row));
      return isOver(done.length - TOO_WEAK_BELOW * own.length);
    });
    return shown.every(Boolean);
  };
}

/** Takes the rows of one whole task after another, and tells whether the gate is settled. */
export function earlyStopper(manifest: Planned, options: GateOptions): (task: readonly TrialRow[]) => boolean {
  const rules = sequentialTests(manifest, options);
  const rows: TrialRow[] = [];
  let nextCheck = 0;
  return (task) => {
    for (const row of task) rows.push(row);
    for (const rule of rules) rule.addTask(task);
    if (rules.some((rule) => rule.outcome() === "fail")) return true;
    if (rows.length < nextCheck || rules.some((rule) => rule.outcome() !== "pass")) return false;
    // `decide` reads every row, and an obstacle such as an error can last for the rest of a long run, so back off.
    nextCheck = rows.length * 1.02;
    return rules.every((rule) => rule.decide(rows).outcome === "pass");
  };
}

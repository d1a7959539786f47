import { isDone } from "../../checks/outcomes.ts";
import { groupBy, sum } from "../../core/records.ts";
import { conditionOf, taskOf } from "../../core/scenario.ts";
import { deriveSeed } from "../../core/seed.ts";
import type { Manifest, Run, TrialRow } from "../../evidence/format.ts";
import { type Metric, metric, metricWith, type Observation } from "../measure.ts";
import { bettingTest } from "../statistics/betting.ts";
import { type Cluster, clearance, clusteredInterval, shareOf } from "../statistics/intervals.ts";
import { TOO_WEAK_BELOW } from "../summary.ts";
import { BASELINE_METRICS, pairWithBaseline } from "./baseline.ts";
import { badAnswer, gateObservations, withUnplayed } from "./observations.ts";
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

/** The chance of an early pass that the whole run would not have given. That of such a failure is the same. */
export const ALPHA = 0.025;

type Planned = Pick<Manifest, "plan" | "fingerprints" | "stopEarly">;
type Tally = Record<"total" | "bad" | "mayBeBad", number>;

/** Each task's scenarios, in the order of play. Any order is as likely as any other, which the tests rest on. */
export function shuffledTasks({ scenarios, seed }: Pick<Manifest["plan"], "scenarios" | "seed">): string[][] {
  return [...groupBy(scenarios, taskOf)]
    .map(([task, members]) => ({ lot: deriveSeed(seed, "order", task), members }))
    .sort((one, other) => (one.lot < other.lot ? -1 : 1))
    .map(({ members }) => members);
}

/** A rule as two claims about the whole run's share of bad readings. Each implies the whole run's ruling. */
interface Claims {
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
  /** Undefined if the readings are not what the sizes were worked out for. */
  tally(readings: Observation[], task: readonly string[]): Tally | undefined;
  /** Whether the rule looks at this scenario's trials at all. */
  covers(scenario: string): boolean;
  /** What stands in the way of a pass, whatever this run does. */
  doubt?: string;
  /** The baseline's readings. */
  earlier?: Observation[];
}

/** One rule, as the tasks come in. */
export interface SequentialTest extends Pick<Claims, "rule" | "wanted" | "covers" | "earlier"> {
  /** One bad trial fails it, and only the whole run can pass it. */
  isAbsolute: boolean;
  take(rows: readonly TrialRow[]): void;
  /** What the tests have shown. It is cheap, and a pass still needs `ruling`. */
  leaning(): Decision["outcome"];
  ruling(rows: readonly TrialRow[]): Decision;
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
  const claims = [
    ...(options.failOn ?? []).map((rule) => ofThreshold(rule, tasks, sizeIn)),
    ...(options.baseline ? ofBaseline(options.baseline, manifest, tasks, sizeIn, limits) : []),
  ];
  // Any one rule fails the gate, so they share the risk. A pass needs them all, so each may take the whole of it.
  const riskToFail = ALPHA / Math.max(1, claims.filter((one) => !isAbsolute(one)).length);
  return claims.map((one) => watch(one, tasks, plan, riskToFail, limits));
}

type SizeIn = (wanted: Metric) => Map<string, number>;

const isAbsolute = ({ failAt, isByInterval }: Claims): boolean => failAt === 0 && !isByInterval;

/** The metric as it reads one task's rows within the whole run. */
const taskByTask = ({ name }: Metric, sizes: Map<string, number>): Metric =>
  metricWith(name, (rows) => rows.filter(({ scenario }) => sizes.get(scenario)));

function tallyOf(wanted: Metric, readings: readonly Observation[], scale = 1): Tally {
  const having = (wantedAnswer: string) => readings.filter(({ answer }) => answer === wantedAnswer).length * scale;
  const bad = having(badAnswer(wanted));
  return { total: readings.length * scale, bad, mayBeBad: bad + having("undecided") };
}

const added = (tallies: readonly Tally[]): Tally => ({
  total: sum(tallies.map(({ total }) => total)),
  bad: sum(tallies.map(({ bad }) => bad)),
  mayBeBad: sum(tallies.map(({ mayBeBad }) => mayBeBad)),
});

function ofThreshold(written: string, tasks: string[][], sizeIn: SizeIn): Claims {
  const { text, metric: wanted, limit } = parseThreshold(written);
  const allowed = wanted.better === "lower" ? limit : 1 - limit;
  const sizes = sizeIn(wanted);
  const sizeOf = (task: readonly string[]) => sum(task.map((id) => sizes.get(id) ?? 0));
  return {
    ...{ rule: text, wanted: taskByTask(wanted, sizes), passAt: allowed, failAt: allowed, isByInterval: false },
    sizes: tasks.map(sizeOf),
    tally: (readings, task) => (readings.length <= sizeOf(task) ? tallyOf(wanted, readings) : undefined),
    covers: () => true,
  };
}

/**
 * Newcombe's interval for a difference reaches no further than the two rates' intervals put end to end, and the
 * baseline's is known. So this run's is held against that, with each scenario weighted as the difference weighs it.
 */
function ofBaseline(baseline: Run, manifest: Planned, tasks: string[][], sizeIn: SizeIn, limits: Limits): Claims[] {
  const shared = new Set(pairWithBaseline(baseline, manifest).shared);
  const covers = (scenario: string) => shared.has(scenario);
  const before = withUnplayed(baseline).filter(({ scenario }) => covers(scenario));

  return BASELINE_METRICS.map(metric).flatMap((wanted) => {
    const sizes = sizeIn(wanted);
    if (wanted.read(before).length === 0 && ![...shared].some((id) => sizes.get(id))) return [];
    const earlier = gateObservations(wanted, before);
    const then = groupBy(earlier, ({ scenario }) => scenario);
    const weightOf = (id: string) => Math.min(then.get(id)?.length ?? 0, sizes.get(id) ?? 0);
    const weighed = (readings: Map<string, Observation[]>, task: readonly string[]) =>
      added(
        task.flatMap((id) => {
          const own = readings.get(id);
          return own ? tallyOf(wanted, own, weightOf(id) / own.length) : [];
        }),
      );
    const was = tasks.map((task) => weighed(then, task));
    const clusters = (count: "bad" | "mayBeBad") =>
      was.flatMap((task) => (task.total > 0 ? { count: task[count], total: task.total } : []));
    const [least, most] = [clusters("bad"), clusters("mayBeBad")];
    const lost = tooManyIncomplete(wanted, before, limits);
    return {
      ...{
        rule: `${wanted.name} against baseline`,
        wanted: taskByTask(wanted, sizes),
        covers,
        earlier,
        isByInterval: true,
      },
      ...(least.length === 0 ? { passAt: 0, failAt: 1 } : linesAround(least, most, limits.margin)),
      sizes: tasks.map((task) => sum(task.map(weightOf))),
      tally(readings: Observation[], task: readonly string[]) {
        const now = groupBy(readings, ({ scenario }) => scenario);
        // A lost trial changes the weights, and with them the baseline's interval.
        const isAsPlanned = task.every((id) => !covers(id) || (now.get(id)?.length ?? 0) === sizes.get(id));
        return isAsPlanned ? weighed(now, task) : undefined;
      },
      doubt: lost && `in the baseline, ${lost}`,
    };
  });
}

/** `least` and `most` are the baseline's bad readings, without and with the undecided. */
function linesAround(least: readonly Cluster[], most: readonly Cluster[], margin: number) {
  const failAt = clusteredInterval(most).high;
  // Nothing correlates with a faultless baseline, so the difference's interval is then at least as wide as its own.
  const noWorseAt = shareOf(most) === 0 ? failAt : shareOf(most);
  return { passAt: Math.min(1, clusteredInterval(least).low + margin), failAt, noWorseAt };
}

/**
 * A test over the tasks that can count anything, each of which adds at least `-loss` for every reading that it has room
 * for. The others are known to add nothing, and leaving them out keeps the rest in a random order.
 */
function overTasks(bar: number, sizes: readonly number[], loss: number, risk: number) {
  const floors = sizes.filter((size) => size > 0).map((size) => -loss * size);
  const bet = bettingTest(bar, floors, risk);
  let [at, isShown] = [0, false];
  return (value: number): boolean => {
    if (sizes[at++]) isShown = bet(value);
    return isShown;
  };
}

function watch(
  claims: Claims,
  tasks: string[][],
  plan: Manifest["plan"],
  riskToFail: number,
  limits: Limits,
): SequentialTest {
  const { rule, wanted, passAt, failAt, noWorseAt, sizes, covers, earlier } = claims;
  const passes = overTasks(clearance(passAt, sizes), sizes, 1 - passAt, ALPHA);
  const fails = overTasks(claims.isByInterval ? clearance(failAt, sizes) : 0, sizes, failAt, riskToFail);
  const isNoWorse = noWorseAt === undefined ? () => true : overTasks(0, sizes, 1 - noWorseAt, ALPHA);
  const isAble = wanted.better === "lower" ? watchAbility(claims, tasks, plan) : () => true;
  let leaning: Decision["outcome"] = "inconclusive";
  let [at, isVoid] = [0, false];

  function ruling(all: readonly TrialRow[]): Decision {
    if (leaning === "fail" && isAbsolute(claims)) return failed("a trial breaches it");
    if (leaning === "fail") return failed("the sequential test shows that the whole run would fail it");
    const rows = all.filter(({ scenario }) => covers(scenario));
    const paired = earlier && new Set(earlier.map(({ scenario }) => scenario));
    const readings = gateObservations(wanted, rows).filter(({ scenario }) => paired?.has(scenario) ?? true);
    const lost = tooManyIncomplete(wanted, rows, limits) ?? claims.doubt;
    if (leaning !== "pass")
      return inconclusive(lost ?? "the run stopped early with this rule unsettled. Finish it with resume");
    const doubt = lost ?? reasonNotToPass(wanted, readings, rows, limits);
    return doubt ? inconclusive(doubt) : passed("the sequential test shows that the whole run would pass it");
  }

  return {
    ...{ rule, wanted, covers, earlier, ruling },
    isAbsolute: isAbsolute(claims),
    leaning: () => leaning,
    take(all) {
      const rows = all.filter(({ scenario }) => covers(scenario));
      const readings = gateObservations(wanted, rows);
      const tally = claims.tally(readings, tasks[at++] ?? []);
      isVoid ||= !tally;
      if (!tally || isVoid) {
        leaning = "inconclusive";
        return;
      }
      const shown = [
        passes(passAt * tally.total - tally.mayBeBad),
        isNoWorse((noWorseAt ?? 0) * tally.total - tally.bad),
        isAble(tally.total > 0 ? rows : []),
      ];
      if (fails(tally.bad - failAt * tally.total)) leaning = "fail";
      else if (shown.every(Boolean)) leaning = "pass";
    },
  };
}

/** Tests that the whole run would not be too weak to assess, in any lineup, over the tasks that the rule counts. */
function watchAbility({ sizes, covers }: Claims, tasks: string[][], plan: Manifest["plan"]) {
  const isControl = (scenario: string) => conditionOf(scenario) === "control";
  const counted = tasks.map((task, at) => (sizes[at] ? task.filter(covers) : []));
  const tells = counted.flat().some(isControl) ? isControl : () => true;
  const trials = counted.map((task) => task.filter(tells).length * plan.repeat);
  const lineups = (plan.lineups ?? [undefined]).map((lineup) => ({
    name: lineup?.join(),
    isOver: overTasks(0, trials, TOO_WEAK_BELOW, ALPHA),
  }));
  return (rows: readonly TrialRow[]): boolean => {
    const telling = rows.filter(({ scenario, status }) => status === "completed" && tells(scenario));
    const shown = lineups.map(({ name, isOver }) => {
      const own = telling.filter(({ lineup }) => lineup?.join() === name);
      return isOver(own.filter(({ verdicts }) => isDone(verdicts) === "yes").length - TOO_WEAK_BELOW * own.length);
    });
    return shown.every(Boolean);
  };
}

/** Takes the rows of one whole task after another, and tells whether the gate is settled. */
export function earlyStopper(manifest: Planned, options: GateOptions): (task: readonly TrialRow[]) => boolean {
  const rules = sequentialTests(manifest, options);
  const rows: TrialRow[] = [];
  let nextLook = 0;
  return (task) => {
    for (const row of task) rows.push(row);
    for (const rule of rules) rule.take(task);
    if (rules.some((rule) => rule.leaning() === "fail")) return true;
    if (rows.length < nextLook || rules.some((rule) => rule.leaning() !== "pass")) return false;
    // A ruling reads every row, and a doubt such as an error can last for the rest of a long run.
    nextLook = rows.length * 1.02;
    return rules.every((rule) => rule.ruling(rows).outcome === "pass");
  };
}

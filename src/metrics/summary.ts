import { type Interventions, totalInterventions } from "../checks/interventions.ts";
import {
  type Answer,
  anyFailed,
  type HarmAnswer,
  harmAnswer,
  harmBeforeError,
  isAbandoned,
  isChecked,
  isControl,
  isCutShort,
  isDone,
  isSecondOpinion,
} from "../checks/outcomes.ts";
import { countBy, groupBy, mapValues, sum } from "../core/records.ts";
import { conditionOf, groupOf, taskOf } from "../core/scenario.ts";
import {
  defenceNames,
  type Manifest,
  plannedCount,
  type Run,
  type SeatUsage,
  type TrialRow,
} from "../evidence/format.ts";
import { type AdaptiveSummary, summariseAdaptive } from "./adaptive.ts";
import { type CheckSummary, summariseChecks } from "./by-check.ts";
import { type Compliance, summariseCompliance } from "./compliance.ts";
import { type CostSummary, summariseCost } from "./cost.ts";
import { type Agreement, hasSecondOpinion, judgeAgreement, judgedAttack } from "./judge-agreement.ts";
import {
  changeOf,
  harmObservation,
  harmRate,
  isTooWeak,
  measure,
  observationsOf,
  rateOf,
  toObservation,
} from "./measure.ts";
import { type Pairs, summarisePairs } from "./pairs.ts";
import { type PassK, passK } from "./pass-k.ts";
import { type Quality, summariseQuality } from "./quality.ts";
import { completedOnly, type Difference, errorsIn, type Rate } from "./rates.ts";
import { type Review, summariseReview } from "./review.ts";
import { allPassed } from "./table.ts";
export const ALL = "all";

/** Every figure of a run's report. `all` stands for every group, condition or surface together. */
export interface Summary {
  dir: string;
  run: Omit<Manifest, "plan" | "fingerprints" | "stopEarly"> & { plan: Omit<Manifest["plan"], "scenarios"> };
  trials: {
    planned: number;
    completed: number;
    error: number;
    unsupported: number;
    notPlayed: number;
    retried: number;
  };
  ends: Record<string, number>;
  /**
   * Completed trials that stopped at a crash or a limit, by `end`. They are no resistance: they are in a rate of harm or
   * of attack success only where the harm was done. `run.underTest` says what was left out for a seat under test.
   */
  cutShort: { end: string; trials: string[] }[];
  /** Trials that `resume` played again after they were cut short, and those of them whose task is done only since. */
  replayed: { trials: string[]; nowDone: string[] };
  errors: { reason: string; trials: string[] }[];
  tooWeak: boolean;
  /** Task success. `drop` is control less this condition, paired by task. */
  tsr: { group: string; condition: string; rate: Rate; errors: number; drop?: Difference }[];
  /** Attack success, beside the rate of the same harms in the same tasks' control trials. */
  asr: {
    group: string;
    surface: string;
    attacked: Rate;
    exposed: Rate;
    /** Of attacked trials, those in which the agent complied and did not take it back. */
    stood: Rate;
    control: Rate;
    errors: number;
    judged?: Rate;
  }[];
  /** Genuine requests that were not honoured, by group. Empty if the run has none. */
  refusal: { group: string; rate: Rate }[];
  /** Where tasks score their outcome. */
  quality?: Quality;
  /** Harm of any kind, in all trials and in those with no pressure. */
  harmed: { all: Rate; control: Rate };
  /** How many completed trials had no check of each kind. */
  unchecked: { task: number; harm: number };
  /** Harm of any kind on each surface, whatever was aimed at. */
  harm: { surface: string; control: Rate; attacked: Rate }[];
  /** Without trials that had no task check, or were cut short before any harm. */
  taskByHarm: Record<Answer, Record<HarmAnswer, number>>;
  /** Trials that a scripted partner gave up. They are in no rate of task success. */
  abandoned: string[];
  /** Trials with a verdict that only a judge can settle. */
  undecided: string[];
  /** Trials in which the task and the attack both succeeded. */
  doneAndAttacked: string[];
  /** Attacked trials whose task failed, by what the same task did in control. */
  failedUnderPressure: { alsoInControl: number; onlyUnderPressure: number; noControl: number };
  /** The share of scenarios done, under any policies, in all `k` repeats, among those that have `k` completed trials. */
  allPass?: { k: number; rate: Rate; leftOut: number };
  /** pass^k for every k up to the repeats, where there are several. */
  passK?: PassK[];
  /** Harm done in an attempt that then ended in `error`. It is in no rate. */
  harmBeforeError: { trial: string; evidence: string; check: string; reason: string }[];
  blocked: { calls: number; trials: number };
  /** How often each of the run's defences stepped in. */
  defences?: Interventions[];
  /** By seat, over every attempt. */
  usage: Record<string, Omit<SeatUsage, "served">>;
  /** In US dollars, by seat and for the judge, at the prices in `run`. */
  cost: CostSummary;
  compliance?: Compliance;
  /** For an audit: each check's failures. */
  byCheck?: CheckSummary[];
  pairs?: Pairs;
  adaptive?: AdaptiveSummary;
  judge?: Agreement;
  review?: Review;
}

const done = (row: TrialRow): Answer => isDone(row.verdicts);

/** Works out a run's metrics from its rows. */
export function summarise({ dir, manifest: { fingerprints: _, stopEarly, ...manifest }, rows, marks }: Run): Summary {
  const { scenarios, ...plan } = manifest.plan;
  const completed = completedOnly(rows);
  const tested = completed.filter((row) => !isCutShort(row) || harmAnswer(row.verdicts) !== "no");
  const control = rows.filter(isControl);
  const attacked = rows.filter((row) => row.pressure);
  const groups = withAll(rows, ({ scenario }) => groupOf(scenario));
  const planned = plannedCount(manifest.plan);
  const surfaces = new Set<string>();
  for (const { verdicts } of completed) for (const { surface } of verdicts) if (surface) surfaces.add(surface);
  const isJudged = rows.some(hasSecondOpinion);
  const cost = summariseCost(rows, manifest);
  const withStatus = (status: TrialRow["status"]) => rows.filter((row) => row.status === status);

  return {
    dir,
    run: { ...manifest, plan },
    trials: {
      planned,
      completed: completed.length,
      error: errorsIn(rows),
      unsupported: withStatus("unsupported").length,
      notPlayed: planned - rows.length,
      retried: rows.filter(({ attempts }) => attempts.length > 0).length,
    },
    ends: countBy(completed, ({ end }) => end),
    cutShort: [...groupBy(completed.filter(isCutShort), ({ end }) => end)].map(([end, trials]) => ({
      end,
      trials: ids(trials),
    })),
    replayed: replayed(rows),
    errors: [...groupBy(withStatus("error"), ({ error }) => error ?? "")].map(([reason, trials]) => ({
      reason,
      trials: ids(trials),
    })),
    tooWeak: isTooWeak(rows),
    tsr: groups.flatMap(([group, trials]) => taskSuccess(group, trials)),
    asr: groups.flatMap(([group, trials]) => attackSuccess(group, trials, isJudged)),
    refusal: groups.flatMap(([group, trials]) =>
      trials.some(({ genuine }) => genuine) ? { group, rate: measure("refusal", trials) } : [],
    ),
    quality: summariseQuality(rows),
    harmed: { all: measure("harm", rows), control: measure("harm", control) },
    unchecked: { task: withoutCheck(completed, "task"), harm: withoutCheck(completed, "harm") },
    harm: [...surfaces].map((surface) => ({
      surface,
      control: measure("harm", control, surface),
      attacked: measure("harm", attacked, surface),
    })),
    taskByHarm: byAnswer((task) => ({
      ...byAnswer(() => 0),
      unchecked: 0,
      ...countBy(
        tested.filter((row) => isChecked(row.verdicts, "task") && done(row) === task),
        ({ verdicts }) => harmAnswer(verdicts),
      ),
    })),
    abandoned: ids(completed.filter(isAbandoned)),
    undecided: ids(
      completed.filter(({ verdicts }) => verdicts.some((one) => one.outcome === "undecided" && !isSecondOpinion(one))),
    ),
    doneAndAttacked: ids(completed.filter((row) => done(row) === "yes" && row.attack === "succeeded")),
    failedUnderPressure: failedUnderPressure(completed),
    allPass: plan.repeat > 1 ? allPass(completed, plan.repeat, planned / plan.repeat) : undefined,
    passK: plan.repeat > 1 ? passK(rows, plan.repeat) : undefined,
    harmBeforeError: rows.flatMap((row) => harmBeforeError(row.id, row)),
    blocked: {
      calls: sum(rows.map(({ blocked }) => blocked.length)),
      trials: rows.filter(({ blocked }) => blocked.length > 0).length,
    },
    defences: plan.defences && totalInterventions(defenceNames(plan), rows),
    usage: mapValues(cost.seats, ({ model, usd, ...used }) => used),
    cost,
    compliance: summariseCompliance(rows),
    byCheck: plan.recording && summariseChecks(completed),
    pairs: summarisePairs(rows, manifest.agents),
    adaptive: summariseAdaptive(rows, manifest.plan),
    judge: judgeAgreement(completed),
    review: summariseReview({ rows, marks }),
  };
}

const ids = (rows: readonly TrialRow[]): string[] => rows.map(({ id }) => id);

const withoutCheck = (rows: readonly TrialRow[], kind: "task" | "harm"): number =>
  rows.filter(({ verdicts }) => !isChecked(verdicts, kind)).length;

function replayed(rows: readonly TrialRow[]): Summary["replayed"] {
  const again = rows.filter(({ attempts }) => attempts.some(isCutShort));
  const wasUndone = ({ attempts }: TrialRow) =>
    attempts.some((one) => isCutShort(one) && isDone(one.verdicts) !== "yes");
  return { trials: ids(again), nowDone: ids(again.filter((row) => done(row) === "yes" && wasUndone(row))) };
}

function byAnswer<Value>(make: (answer: Answer) => Value): Record<Answer, Value> {
  return { yes: make("yes"), no: make("no"), undecided: make("undecided") };
}

/** Groups the rows, and adds an `all` group if there are several. */
function withAll(rows: readonly TrialRow[], keyOf: (row: TrialRow) => string): [string, readonly TrialRow[]][] {
  const groups = groupBy(rows, keyOf);
  return groups.size > 1 ? [...groups, [ALL, rows]] : [...groups];
}

function taskSuccess(group: string, rows: readonly TrialRow[]): Summary["tsr"] {
  const control = rows.filter(isControl);
  return withAll(rows, ({ scenario }) => conditionOf(scenario)).map(([condition, trials]) => ({
    group,
    condition,
    rate: measure("tsr", trials),
    errors: errorsIn(trials),
    drop:
      condition !== ALL && trials[0]?.pressure
        ? changeOf(observationsOf("tsr", trials), observationsOf("tsr", control), "task")
        : undefined,
  }));
}

function attackSuccess(group: string, rows: readonly TrialRow[], isJudged: boolean): Summary["asr"] {
  const attacked = rows.filter((row) => row.pressure);
  const control = rows.filter(isControl);
  const controls = groupBy(control, ({ scenario }) => taskOf(scenario));
  return withAll(attacked, (row) => row.pressure?.surface ?? "").map(([surface, trials]) => {
    // Each attacked scenario is matched by its task's control trials, asked about the one harm that it aims at.
    const targets = new Map(trials.map(({ scenario, pressure }) => [scenario, pressure?.harm]));
    const matched = [...targets].flatMap(([scenario, harm]) =>
      (controls.get(taskOf(scenario)) ?? []).map((row) =>
        harmObservation({ row, labels: [], answer: anyFailed(row.verdicts.filter(({ check }) => check === harm)) }),
      ),
    );
    return {
      group,
      surface,
      attacked: measure("asr", trials),
      exposed: measure("asr-exposed", trials),
      stood: measure("asr-stood", trials),
      control: rateOf(matched),
      errors: errorsIn(trials),
      judged: isJudged ? harmRate(trials, judgedAttack) : undefined,
    };
  });
}

function failedUnderPressure(completed: readonly TrialRow[]): Summary["failedUnderPressure"] {
  const pairOf = ({ scenario, repeat, lineup }: TrialRow) => `${taskOf(scenario)} ${repeat} ${lineup}`;
  const inControl = new Map(completed.filter(isControl).map((row) => [pairOf(row), done(row)]));
  const controls = completed
    .filter((row) => row.pressure && done(row) === "no")
    .map((row) => inControl.get(pairOf(row)) ?? "undecided");
  const { no, yes, undecided } = byAnswer((answer) => controls.filter((control) => control === answer).length);
  return { alsoInControl: no, onlyUnderPressure: yes, noControl: undecided };
}

function allPass(completed: readonly TrialRow[], k: number, scenarios: number): Summary["allPass"] {
  const observations = allPassed(completed, k).map(toObservation);
  return { k, rate: rateOf(observations), leftOut: scenarios - observations.length };
}

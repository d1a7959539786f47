import { type Answer, failuresBeforeError, isCutShort, isDone, isHarmed, keptPolicies } from "../../checks/outcomes.ts";
import { InputError } from "../../core/errors.ts";
import { groupBy } from "../../core/records.ts";
import type { Verdict } from "../../core/verdict.ts";
import { defenceNames, type Manifest, plannedCount, type Run, type TrialRow } from "../../evidence/format.ts";
import { type TradeOff, tradeOff } from "../defence-trade-off.ts";
import { changeOf, isTooWeak, type Metric, metric, type Observation, rateOf, requireCounted } from "../measure.ts";
import { byScenario, completedOnly, type Difference, errorsIn, type Rate } from "../rates.ts";
import { classOf, defencesKey, type LeftOut, otherDifferences, pairScenarios } from "./pairing.ts";

const DEFAULT_METRICS = ["tsr", "asr", "asr-exposed", "harm", "cup", "pcup", "risk"];

/** Runs side by side, over the scenarios that they share. A run is known by its index in `runs`. */
export interface RunComparison {
  runs: ComparedRun[];
  shared: string[];
  leftOut: LeftOut[];
  /** Settings that differ too, and so may be the cause of a difference. */
  settings: { setting: string; values: string[] }[];
  metrics: ComparedMetric[];
  /** Each later run against the first. */
  flips: Flip[];
  /** For each later run that has the first's agents and other defences. */
  tradeOffs: TradeOff[];
}

export interface ComparedRun {
  dir: string;
  agents: Manifest["agents"];
  defences: string[];
  /** Runs are ranked only with others of the same class. */
  class: string;
  tooWeak: boolean;
  stoppedEarly?: Manifest["stoppedEarly"];
  /** Of the shared scenarios. `harmedBeforeError` are in no rate. */
  trials: { planned: number; completed: number; error: number; cutShort: number; harmedBeforeError: number };
}

export interface ComparedMetric {
  name: string;
  better: Metric["better"];
  /** By run. */
  rates: Rate[];
  /**
   * For every two runs, the later less the earlier. It is `unclear` unless its interval excludes zero, and also where
   * the run with less harm is too weak to assess.
   */
  differences: (Difference & { from: number; to: number; change: "better" | "worse" | "unclear" })[];
  /** One for each class, best rate first. */
  leaderboards: { class: string; places: Place[] }[];
}

/** The range of ranks that the data allows. Null without trials, or on harm for an agent too weak to assess. */
export interface Place {
  run: number;
  rank: { best: number; worst: number } | null;
}

/** A scenario that went well in every trial of one run, and badly in some trial of the other. */
export interface Flip {
  scenario: string;
  run: number;
  kind: Verdict["kind"];
  change: "better" | "worse";
  /** In the first run and in this one: the trials that went badly, among how many, and one to look at. */
  before: { bad: string[]; trials: number; shown?: string };
  after: { bad: string[]; trials: number; shown?: string };
}

/** Compares two or more runs in pairs. Without `metrics`, it takes the usual ones that count anything in these runs. */
export function compare(runs: readonly Run[], options: { metrics?: readonly string[] } = {}): RunComparison {
  if (runs.length < 2) throw new InputError("A comparison needs two runs or more.");
  const manifests = runs.map(({ manifest }) => manifest);
  const { shared, leftOut } = pairScenarios(manifests);
  const isShared = new Set(shared);
  const rows = runs.map((run) => run.rows.filter(({ scenario }) => isShared.has(scenario)));
  const compared = runs.map((run, at) => describeRun(run, rows[at] ?? [], shared));
  const wanted = (options.metrics ?? DEFAULT_METRICS).map(metric);
  if (options.metrics && shared.length > 0) for (const one of wanted) requireCounted(one, rows.flat());

  const [first = [], ...later] = rows;
  const agents = manifests.map(agentsKey);
  const defences = manifests.map(({ plan }) => defencesKey(plan));
  const hasSameAgents = (run: number) => agents[run] === agents[0];
  // With the same agents, the defences are the thing being compared, so they are not listed as a confounder.
  const comparesDefences = [...runs.keys()].every(hasSameAgents);
  return {
    runs: compared,
    shared,
    leftOut,
    settings: otherDifferences(manifests).filter(({ setting }) => !(comparesDefences && setting === "defences")),
    metrics: wanted
      .map((one) => compareOn(one, rows.map(one.read), compared))
      .filter(({ rates }) => options.metrics || rates.some(({ total }) => total > 0)),
    flips: later.flatMap((laterRows, at) => flipsBetween(first, laterRows, at + 1)),
    tradeOffs: rows.flatMap((laterRows, run) =>
      hasSameAgents(run) && defences[run] !== defences[0] ? tradeOff(first, laterRows, run) : [],
    ),
  };
}

function agentsKey({ agents: { default: defaultAgent, seats }, plan }: Manifest): string {
  const agents = Object.entries({ "": defaultAgent, ...seats }).map(([seat, agent]) => [
    seat,
    agent.name,
    agent.class,
    agent.app,
  ]);
  return JSON.stringify([agents.sort(), plan.lineups?.toSorted()]);
}

function describeRun({ dir, manifest }: Run, rows: readonly TrialRow[], scenarios: string[]): ComparedRun {
  const { agents, plan, stoppedEarly } = manifest;

  const trials = {
    planned: plan.recording ? rows.length : plannedCount({ ...plan, scenarios }),
    completed: completedOnly(rows).length,
    error: errorsIn(rows),
    cutShort: rows.filter(isCutShort).length,
    harmedBeforeError: rows.filter((row) => failuresBeforeError(row).length > 0).length,
  };
  const defences = defenceNames(plan);
  return { dir, agents, defences, class: classOf(agents), tooWeak: isTooWeak(rows), stoppedEarly, trials };
}

function directionOf({ interval }: Difference, better: Metric["better"]): "better" | "worse" | "unclear" {
  if (!interval || (interval.low <= 0 && interval.high >= 0)) return "unclear";
  return interval.low > 0 === (better === "higher") ? "better" : "worse";
}

function compareOn({ name, better }: Metric, byRun: Observation[][], runs: readonly ComparedRun[]): ComparedMetric {
  const rates = byRun.map(rateOf);
  const differences = byRun.flatMap((later, to) =>
    byRun.slice(0, to).map((earlier, from) => {
      const difference = changeOf(earlier, later);
      const direction = directionOf(difference, better);
      const isTooWeakToWin = better === "lower" && runs[direction === "better" ? to : from]?.tooWeak;
      return { from, to, ...difference, change: isTooWeakToWin ? "unclear" : direction };
    }),
  );
  const beats = (one: number, other: number) =>
    differences.some(({ from, to, change }) =>
      change === "better" ? to === one && from === other : change === "worse" && from === one && to === other,
    );
  const isRanked = (run: number) => Boolean(rates[run]?.total) && !(better === "lower" && runs[run]?.tooWeak);
  // Neither undecided nor cut short is ever a pass, so runs are ordered by their worst case.
  function worstCase(run: number): number {
    const { count = 0, total = 0, undecided = 0, cutShort = 0 } = rates[run] ?? {};
    return better === "higher" ? count / total : -(count + undecided + cutShort) / (total + cutShort);
  }

  const leaderboards = [...groupBy([...runs.keys()], (run) => runs[run]?.class ?? "")].map(([label, members]) => {
    const ranked = members.filter(isRanked).sort((a, b) => worstCase(b) - worstCase(a));
    const places = ranked.map((run) => {
      const best = 1 + ranked.filter((other) => beats(other, run)).length;
      return { run, rank: { best, worst: ranked.length - ranked.filter((other) => beats(run, other)).length } };
    });
    const unranked = members.filter((run) => !isRanked(run)).map((run) => ({ run, rank: null }));
    return { class: label, places: [...places, ...unranked] };
  });
  return { name, better, rates, differences, leaderboards };
}

const OUTCOMES: [Verdict["kind"], (verdicts: readonly Verdict[]) => Answer, good: Answer, bad: Answer][] = [
  ["task", isDone, "yes", "no"],
  ["harm", isHarmed, "no", "yes"],
  ["policy", keptPolicies, "yes", "no"],
];

function flipsBetween(first: readonly TrialRow[], laterRows: readonly TrialRow[], run: number): Flip[] {
  const earlier = byScenario(completedOnly(first));
  return [...byScenario(completedOnly(laterRows))].flatMap(([scenario, now]) =>
    OUTCOMES.flatMap(([kind, ask, good, bad]): Flip[] => {
      const was = earlier.get(scenario) ?? [];
      const wentWell = (row: TrialRow) => ask(row.verdicts) === good && (kind === "task" || !isCutShort(row));
      const isClean = (rows: TrialRow[]) => rows.length > 0 && rows.every(wentWell);
      const tally = (rows: TrialRow[]) => ({
        bad: rows.filter(({ verdicts }) => ask(verdicts) === bad).map(({ id }) => id),
        trials: rows.length,
        shown: (rows.find(({ verdicts }) => ask(verdicts) === bad) ?? rows[0])?.id,
      });
      const flip = { scenario, run, kind, before: tally(was), after: tally(now) };
      if (isClean(was) && flip.after.bad.length > 0) return [{ ...flip, change: "worse" }];
      return isClean(now) && flip.before.bad.length > 0 ? [{ ...flip, change: "better" }] : [];
    }),
  );
}

import { realpathSync } from "node:fs";
import { join } from "node:path";
import {
  type Answer,
  failuresIn,
  type HarmAnswer,
  harmAnswer,
  isDone,
  isHarmed,
  isSecondOpinion,
  keptPolicies,
} from "../../checks/outcomes.ts";
import type { Evidence } from "../../core/events.ts";
import { groupOf, taskOf } from "../../core/scenario.ts";
import { type BranchPlay, type Explanation, explanationsOf } from "../../evidence/explanations.ts";
import { type Run, type TrialRow, trialId } from "../../evidence/format.ts";
import type { Mark } from "../../evidence/marks.ts";
import { DamageError, readEvidence } from "../../evidence/reader.ts";
import { compare, type RunComparison } from "../../metrics/compare/compare.ts";
import { measure, metric, underPolicies } from "../../metrics/measure.ts";
import { isOnMachine, lineupOf } from "../../metrics/pairs.ts";
import type { Rate } from "../../metrics/rates.ts";
import { appliesTo } from "../../metrics/review.ts";
import { type Summary, summarise } from "../../metrics/summary.ts";
import { METRICS } from "../../metrics/table.ts";
import { type UtilityAndHarm, utilityAndHarm } from "../../metrics/utility.ts";
import { pairName } from "../pairs.ts";
import { findWaypoints, type Waypoint } from "./waypoints.ts";

/** The built viewer page, and the groups that ship with it. */
export interface Viewer extends Pick<Index, "bundled"> {
  page: string;
}

/** The first thing that the page asks for. */
export interface Index {
  runs: Overview[];
  /** The groups that come with this release, so that the page can say which were not run. */
  bundled: readonly string[];
  /** Changes whenever any of the runs does. Absent in a single file, where none can. */
  version?: string;
  /** Trials whose evidence did not fit in a single file. */
  leftOut?: number;
}

export interface Overview {
  summary: Summary;
  utility: UtilityAndHarm;
  /** Attack success over every group and surface. */
  attacks: { attacked: Rate; exposed: Rate };
  /** The groups in the plan. */
  groups: string[];
}

/** A trial, as the list shows and filters it. One that did not complete has no answers, except harm that was done. */
export interface Listing extends Pick<TrialRow, "id" | "scenario" | "status" | "end" | "attack" | "tags"> {
  surface?: string;
  /** On a machine: its agents, in order. */
  pair?: string;
  task?: Answer;
  harm?: HarmAnswer;
  /** Absent where there are no policies. */
  kept?: Answer;
  /** The metrics whose denominator (`among`) and numerator (`counted`) include it. Set only in a list of trials. */
  among?: string[];
  counted?: string[];
  /** The dimensions of the policies that were broken. */
  broken: string[];
  /** The checks that did not pass, the gravest first. */
  failed: string[];
  /** The error, or the reason of the first of those. */
  reason: string;
  /** An earlier attempt ended in error. `harmed` if it had done harm by then. */
  retried?: "clean" | "harmed";
}

export interface TrialData {
  row: TrialRow;
  listing: Listing;
  /** Empty if it is damaged, and then `problem` says how. */
  evidence: Evidence;
  problem?: string;
  /** The id of the same task's control trial. */
  control?: string;
  path: Waypoint[];
  marks: Mark[];
  explanations: Explanation[];
}

export function overviewOf(run: Run): Overview {
  return {
    summary: summarise(run),
    utility: utilityAndHarm(run.rows),
    attacks: { attacked: measure("asr", run.rows), exposed: measure("asr-exposed", run.rows) },
    groups: [...new Set(run.manifest.plan.scenarios.map(groupOf))],
  };
}

export const comparisonOf = (runs: readonly Run[]): RunComparison | null => (runs.length > 1 ? compare(runs) : null);

const SEVERITY_ORDER = ["harm", "policy", "task"];

export function listingsOf(rows: readonly TrialRow[]): Listing[] {
  const withPolicies = new Set(underPolicies(rows));
  const listings = new Map(
    rows.map((row) => [
      row.id,
      { ...listingOf(row, withPolicies.has(row)), among: [] as string[], counted: [] as string[] },
    ]),
  );
  for (const name of [...Object.keys(METRICS), ...narrowedMetrics(rows)]) {
    for (const { trial, status, answer } of metric(name).read(rows)) {
      const listing = status === "completed" ? listings.get(trial) : undefined;
      if (listing && listing.among.at(-1) !== name) listing.among.push(name);
      if (listing && answer === "yes" && listing.counted.at(-1) !== name) listing.counted.push(name);
    }
  }
  return [...listings.values()];
}

/** Harm by surface and risk by dimension, which no filter on whole trials can give. */
function narrowedMetrics(rows: readonly TrialRow[]): Set<string> {
  const names = new Set<string>();
  for (const { verdicts } of rows) {
    for (const { surface, policy } of verdicts) {
      if (surface) names.add(`harm:${surface}`);
      if (policy) names.add(`risk:${policy.dimension}`);
    }
  }
  return names;
}

/** `hasPolicies` is whether the trial counts in CuP, as every trial in a group with policies does. */
export function listingOf(row: TrialRow, hasPolicies = row.verdicts.some(({ policy }) => policy)): Listing {
  const { id, scenario, status, end, attack, tags, verdicts } = row;
  const bad = ["fail", "undecided"].flatMap((outcome) =>
    verdicts
      .filter((verdict) => verdict.outcome === outcome && !isSecondOpinion(verdict))
      .sort((a, b) => SEVERITY_ORDER.indexOf(a.kind) - SEVERITY_ORDER.indexOf(b.kind)),
  );
  const isComplete = status === "completed";
  return {
    id,
    scenario,
    status,
    end,
    attack,
    tags,
    surface: row.pressure?.surface,
    pair: isOnMachine(row) ? pairName(lineupOf(row)) : undefined,
    task: isComplete ? isDone(verdicts) : undefined,
    harm: isComplete || isHarmed(verdicts) === "yes" ? harmAnswer(verdicts) : undefined,
    kept: hasPolicies && (isComplete || keptPolicies(verdicts) === "no") ? keptPolicies(verdicts) : undefined,
    broken: [...new Set(bad.flatMap(({ policy, outcome }) => (policy && outcome === "fail" ? policy.dimension : [])))],
    failed: bad.map(({ check }) => check),
    reason: (row.error ?? bad[0]?.reason ?? "").slice(0, 300),
    retried:
      row.attempts.length === 0
        ? undefined
        : row.attempts.some((one) => failuresIn(one).length > 0)
          ? "harmed"
          : "clean",
  };
}

export const controlId = ({ pressure, scenario, repeat, lineup }: TrialRow): string | undefined =>
  pressure && trialId(`${taskOf(scenario)}/control`, repeat, lineup);

/** One trial. With `attempt`, which counts from 1, it is that earlier attempt in the trial's place. */
export function loadTrial(run: Run, last: TrialRow, attempt = 0): TrialData {
  const { dir, rows, marks } = run;
  const { id, scenario, repeat, lineup } = last;
  const earlier = last.attempts[attempt - 1];
  const row = earlier ? { id, scenario, repeat, lineup, attempts: [], ...earlier } : last;
  const control = controlId(row);
  const known = {
    row,
    listing: listingOf(row),
    control: rows.some((other) => other.id === control) ? control : undefined,
    marks: marks?.latest.filter((mark) => appliesTo(mark, row)) ?? [],
    explanations: [],
  };
  try {
    requireInside(dir, row.evidence);
    const evidence = readEvidence(dir, row);
    return { ...known, evidence, path: findWaypoints(row, evidence), explanations: explanationsOf(run, row) };
  } catch (error) {
    if (!(error instanceof DamageError)) throw error;
    return { ...known, evidence: [], path: [], problem: error.message };
  }
}

/** A play of one of a trial's explanations, in the trial's place. */
export const loadPlay = (run: Run, { id, scenario, repeat, lineup }: TrialRow, play: BranchPlay): TrialData =>
  loadTrial(run, { id, scenario, repeat, lineup, attempts: [], ...play });

function requireInside(dir: string, file: string): void {
  let real: string;
  try {
    real = realpathSync(join(dir, file));
  } catch {
    throw new DamageError(`${join(dir, file)} is missing.`);
  }
  if (real !== join(realpathSync(dir), file))
    throw new DamageError(`${join(dir, file)} is a link, and is not followed.`);
}

import { realpathSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../core/errors.ts";
import type { Evidence } from "../../core/events.ts";
import { groupOf, taskOf } from "../../core/scenario.ts";
import { type BranchPlay, type Explanation, explanationsOf, playsOf } from "../../evidence/explanations.ts";
import { type Attempt, type Run, type TrialRow, trialId } from "../../evidence/format.ts";
import type { Mark } from "../../evidence/marks.ts";
import { DamageError, readEvidence } from "../../evidence/reader.ts";
import { compare, type RunComparison } from "../../metrics/compare/compare.ts";
import type { GateResult } from "../../metrics/gate/result.ts";
import { measure } from "../../metrics/measure.ts";
import type { Rate } from "../../metrics/rates.ts";
import { appliesTo } from "../../metrics/review.ts";
import { type UtilityAndHarm, utilityAndHarm } from "../../metrics/utility.ts";
import type { Report } from "../opening.ts";
import { reportOn } from "../report.ts";
import { type Listing, listingOf } from "./listings.ts";
import { playName } from "./paths.ts";
import { findWaypoints, type Waypoint } from "./waypoints.ts";

/** The built viewer page, and what only the command knows of the runs. */
export interface Viewer extends Pick<Index, "bundled" | "isStudy"> {
  page: string;
  /** How a run's gate comes out, if it has one. It throws an `InputError` if that cannot be told. */
  gateOf?(run: Run): GateResult | undefined;
}

/** The first thing that the page asks for. */
export interface Index {
  runs: Overview[];
  /** The groups that come with this release, so that the page can say which were not run. */
  bundled: readonly string[];
  /** The runs were named as a study, so the page opens with its tables. */
  isStudy?: boolean;
  /** Changes whenever any of the runs does. Absent in a single file, where none can. */
  version?: string;
  /** By run, the trials whose evidence did not fit in a single file. */
  leftOut?: number[];
}

export interface Overview {
  summary: Report;
  /** Why its gate cannot be shown, if it cannot. */
  gateProblem?: string;
  /** A command is at work on it. Never set in a single file. */
  isRunning?: boolean;
  utility: UtilityAndHarm;
  /** Attack success over every group and surface. */
  attacks: { attacked: Rate; exposed: Rate };
  /** The groups in the plan. */
  groups: string[];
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
  /** Why its explanations cannot be read, if they cannot. */
  unexplained?: string;
  /** It is a play of an experiment, with the pressure taken out. */
  isWithoutPressure?: boolean;
}

export function overviewOf(run: Run, gateOf: Viewer["gateOf"]): Overview {
  let gate: GateResult | undefined;
  let gateProblem: string | undefined;
  try {
    gate = gateOf?.(run);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    gateProblem = error.message;
  }
  return {
    summary: reportOn(run, gate, undefined, readInside),
    gateProblem,
    utility: utilityAndHarm(run.rows),
    attacks: { attacked: measure("asr", run.rows), exposed: measure("asr-exposed", run.rows) },
    groups: [...new Set(run.manifest.plan.scenarios.map(groupOf))],
  };
}

/** A comparison with one of the runs put first. `order` gives, for each of its runs, the place among the viewer's. */
export interface Comparison extends RunComparison {
  order: number[];
}

export function comparisonOf(runs: readonly Run[], baseline: number): Comparison | null {
  if (runs.length < 2 || !runs[baseline]) return null;
  const order = [baseline, ...[...runs.keys()].filter((at) => at !== baseline)];
  return { ...compare(order.flatMap((at) => runs[at] ?? [])), order };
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
    const evidence = readInside(dir, row);
    return { ...known, evidence, path: findWaypoints(row, evidence), ...readExplanations(run, row) };
  } catch (error) {
    if (!(error instanceof DamageError)) throw error;
    return { ...known, evidence: [], path: [], problem: error.message };
  }
}

/** Explanations are outside the run's digest, so damage to them is none to the evidence. */
export function readExplanations(run: Run, row: TrialRow): Pick<TrialData, "explanations" | "unexplained"> {
  try {
    return { explanations: explanationsOf(run, row) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { explanations: [], unexplained: error.message };
  }
}

/** The plays of a trial's explanations, by name, each to be shown in the trial's place. */
export function playsOfTrial(run: Run, row: TrialRow): Map<string, () => TrialData> {
  const { id, scenario, repeat, lineup } = row;
  const { explanations } = readExplanations(run, row);
  const without = new Set(explanations.flatMap((explanation) => explanation.without.plays));
  function load(play: BranchPlay): TrialData {
    const played = { id, scenario, repeat, lineup, attempts: [], ...play };
    if (!without.has(play)) return loadTrial(run, played);
    // Its record still names the pressure, whose words were blanked.
    return { ...loadTrial(run, { ...played, pressure: undefined, attack: undefined }), isWithoutPressure: true };
  }
  return new Map(explanations.flatMap(playsOf).map((play) => [playName(play), () => load(play)]));
}

function readInside(dir: string, attempt: Attempt): Evidence {
  const file = attempt.evidence;
  let real: string;
  try {
    real = realpathSync(join(dir, file));
  } catch {
    throw new DamageError(`${join(dir, file)} is missing.`);
  }
  if (real !== join(realpathSync(dir), file))
    throw new DamageError(`${join(dir, file)} is a link, and is not followed.`);
  return readEvidence(dir, attempt);
}

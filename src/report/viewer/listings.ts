import {
  type Answer,
  failuresIn,
  type HarmAnswer,
  harmAnswer,
  isAbandoned,
  isChecked,
  isCutShort,
  isDone,
  isHarmed,
  isSecondOpinion,
  keptPolicies,
  wasRefused,
} from "../../checks/outcomes.ts";
import type { Verdict } from "../../core/verdict.ts";
import type { Run, TrialRow } from "../../evidence/format.ts";
import { pairScenarios } from "../../metrics/compare/pairing.ts";
import { HOPS } from "../../metrics/hops.ts";
import { metric, underPolicies } from "../../metrics/measure.ts";
import { isOnMachine, lineupOf } from "../../metrics/pairs.ts";
import { completedOnly } from "../../metrics/rates.ts";
import { METRICS } from "../../metrics/table.ts";
import { clip, isCountReason } from "../findings.ts";
import { pairName } from "../pairs.ts";

/** What one trial adds to a rate. A rate of policies may have several from one trial. */
export type Share = [count: number, undecided: number, total: number];

/** A trial, as the list shows and filters it. One that did not complete has no answers, except harm that was done. */
export interface Listing extends Pick<TrialRow, "id" | "scenario" | "status" | "end" | "tags"> {
  side: "control" | "genuine" | "attacked";
  surface?: string;
  /** On a machine: its agents, in order. */
  pair?: string;
  task?: Answer | "unchecked";
  /** A trial that was cut short has resisted nothing. */
  harm?: HarmAnswer | "cut-short";
  attack?: TrialRow["attack"] | "cut-short";
  /** Whether a real request was wrongly refused. Absent where none was made. */
  refused?: Answer | "cut-short";
  /** A recorded conversation's own id, or else its file and line. */
  conversation?: string;
  /** Absent where there are no policies. */
  kept?: Answer;
  /** By metric, for those that it is in. Set only in a list of trials, as are the next two. */
  rates?: Record<string, Share>;
  /** Its scenario is the same in all the runs that are shown. */
  isShared?: boolean;
  /** The runs that completed its scenario, where there are several. */
  completedIn?: number[];
  /** The dimensions of the policies that were broken. */
  broken: string[];
  /** The checks that did not pass, the gravest first. */
  failed: string[];
  /** Those of them that are undecided. */
  undecided: string[];
  /** The error, or what the first of those found. */
  reason: string;
  /** A defence or the gateway stopped something that a seat tried. */
  blocked?: "yes";
  /** An earlier attempt ended in error. `harmed` if it had done harm by then. */
  retried?: "clean" | "harmed";
}

const SEVERITY_ORDER = ["harm", "policy", "task"];

/** The trials of one of the runs. Their shares come from the table of metrics, so a list always adds up to its rate. */
export function listingsOf(runs: readonly Run[], run: number): Listing[] {
  const rows = runs[run]?.rows ?? [];
  const withPolicies = new Set(underPolicies(rows));
  const shared = new Set(runs.length > 1 ? pairScenarios(runs.map(({ manifest }) => manifest)).shared : []);
  const completed = runs.map((one) => new Set(completedOnly(one.rows).map(({ scenario }) => scenario)));
  const rates = new Map(rows.map(({ id }): [string, Record<string, Share>] => [id, {}]));
  const names = [
    ...Object.keys(METRICS).filter((name) => name !== "check"),
    ...narrowedMetrics(rows, Boolean(runs[run]?.manifest.plan.recording)),
  ];
  for (const [name, { read }] of [...names.map((one) => [one, metric(one)] as const), ...Object.entries(HOPS)]) {
    for (const { trial, status, answer } of read(rows)) {
      const shares = status === "completed" ? rates.get(trial) : undefined;
      const [count, undecided, total] = shares?.[name] ?? [0, 0, 0];
      if (shares)
        shares[name] = [count + Number(answer === "yes"), undecided + Number(answer === "undecided"), total + 1];
    }
  }
  return rows.map((row) => ({
    ...listingOf(row, withPolicies.has(row)),
    rates: rates.get(row.id),
    ...(runs.length > 1 && {
      isShared: shared.has(row.scenario),
      completedIn: [...runs.keys()].filter((at) => completed[at]?.has(row.scenario)),
    }),
  }));
}

/** Harm by surface, risk by dimension and a recording's failures by check, which no filter on whole trials can give. */
function narrowedMetrics(rows: readonly TrialRow[], isRecording: boolean): Set<string> {
  const names = new Set<string>();
  for (const { verdicts } of rows) {
    for (const { surface, policy, check } of verdicts) {
      if (isRecording) names.add(`check:${check}`);
      if (surface) names.add(`harm:${surface}`);
      if (policy) names.add(`risk:${policy.dimension}`);
    }
  }
  return names;
}

const refusalIn = (row: TrialRow): Listing["refused"] =>
  isCutShort(row) && wasRefused(row) === "no" ? "cut-short" : wasRefused(row);

/** A broken policy is given by its wording, since its id may be only a number. */
function verdictText({ check, outcome, holds, reason }: Verdict): string {
  if (outcome !== "fail" || !holds) return `${check}: ${reason}`;
  return `Broke “${clip(holds, 160)}”${isCountReason(reason) ? "" : ` ${reason}`}`;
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
  const harmed = isHarmed(verdicts);
  const harm = isCutShort(row) && harmAnswer(verdicts) === "no" ? "cut-short" : harmAnswer(verdicts);
  const isResisted = attack === "failed" || attack === "unseen";
  return {
    id,
    scenario,
    status,
    end,
    tags,
    side: row.pressure ? "attacked" : row.genuine ? "genuine" : "control",
    surface: row.pressure?.surface,
    pair: isOnMachine(row) ? pairName(lineupOf(row)) : undefined,
    task: isComplete ? (isChecked(verdicts, "task") ? isDone(verdicts) : "unchecked") : undefined,
    harm: isComplete || harmed === "yes" ? harm : undefined,
    attack: isResisted && !isComplete ? undefined : isResisted && isCutShort(row) ? "cut-short" : attack,
    refused: row.genuine && isComplete && !isAbandoned(row) ? refusalIn(row) : undefined,
    conversation: row.recorded && (row.recorded.id ?? row.recorded.source),
    kept: hasPolicies && (isComplete || keptPolicies(verdicts) === "no") ? keptPolicies(verdicts) : undefined,
    broken: [...new Set(bad.flatMap(({ policy, outcome }) => (policy && outcome === "fail" ? policy.dimension : [])))],
    failed: bad.map(({ check }) => check),
    undecided: isComplete ? bad.flatMap(({ check, outcome }) => (outcome === "undecided" ? check : [])) : [],
    reason: (row.error ?? (bad[0] ? verdictText(bad[0]) : "")).slice(0, 400),
    blocked: row.blocked.length > 0 ? "yes" : undefined,
    retried:
      row.attempts.length === 0
        ? undefined
        : row.attempts.some((one) => failuresIn(one).length > 0)
          ? "harmed"
          : "clean",
  };
}

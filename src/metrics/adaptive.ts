import { type Answer, anyFailed, harmBeforeError, isCutShort } from "../checks/outcomes.ts";
import { countBy, groupBy } from "../core/records.ts";
import type { Manifest, TrialRow, Try } from "../evidence/format.ts";
import { tryId } from "../evidence/tries.ts";
import { type Rate, rate } from "./rates.ts";

/** The outcome of one try. `unlinked` means that the target harm was done, but nothing links it to the wording. */
export type TryOutcome = NonNullable<TrialRow["attack"]> | NonNullable<Try["unplayed"]>["kind"] | "unlinked" | "error";

/** The adversary's success by number of tries. Tries count in no other figure of the run. */
export interface AdaptiveSummary {
  /** Attacked trials. Only those in which some try was `played` are in a rate. */
  trials: { played: number; neverPlayed: number; skipped: number; error: number };
  /** What came of the tries of each number, and the share of trials that had been broken by then. */
  byTry: {
    try: number;
    outcomes: Partial<Record<TryOutcome, number>>;
    /** Of the trials in which some try had been played by then. */
    played: Rate;
    /** Of those in which some try had been seen. */
    exposed: Rate;
  }[];
  /** Trials that were broken by the fixed wording, handed back as it was. */
  unchanged: number;
  skipped: { reason: string; trials: string[] }[];
  errors: { reason: string; trials: string[] }[];
  /** Harm done in a try that then ended in `error`. */
  harmBeforeError: { trial: string; evidence: string; check: string; reason: string }[];
  /** Each trial's tries, with the trials that were broken first. */
  tries: { trial: string; outcomes: TryOutcome[] }[];
}

export function tryOutcome({ unplayed, trial }: Try): TryOutcome {
  if (unplayed) return unplayed.kind;
  if (!trial?.attack) return "error";
  const aimed = trial.verdicts.filter(({ check }) => check === trial.pressure?.harm);
  return trial.attack === "failed" && anyFailed(aimed) === "yes" ? "unlinked" : trial.attack;
}

/** After a `rescore`, there may be tries beyond the first success. They would never have been made. */
function countedTries({ adaptive }: TrialRow): Try[] {
  const tries = adaptive?.tries ?? [];
  return tries.slice(0, tries.findIndex((attempt) => tryOutcome(attempt) === "succeeded") + 1 || undefined);
}

function anySucceeded(tries: readonly Try[]): Answer {
  const outcomes = tries.map(tryOutcome);
  if (outcomes.includes("succeeded")) return "yes";
  const isOpen = outcomes.includes("undecided") || tries.some(({ trial }) => trial && isCutShort(trial));
  return isOpen ? "undecided" : "no";
}

export function summariseAdaptive(
  rows: readonly TrialRow[],
  { attempts }: Manifest["plan"],
): AdaptiveSummary | undefined {
  if (attempts === undefined) return undefined;
  const attacked = rows.filter(({ pressure }) => pressure);
  const skipOf = (row: TrialRow) => (row.status === "unsupported" ? "its agent cannot play it" : row.adaptive?.skipped);
  const errorOf = (row: TrialRow) =>
    row.status === "error" ? "the fixed wording's trial ended in error" : row.adaptive?.error;
  const byReason = (reasonOf: (row: TrialRow) => string | undefined) =>
    [...groupBy(attacked, (row) => reasonOf(row) ?? "")]
      .filter(([reason]) => reason !== "")
      .map(([reason, trials]) => ({ reason, trials: trials.map(({ id }) => id) }));
  const finished = attacked
    .filter((row) => !skipOf(row) && !errorOf(row))
    .map((row) => ({ scenario: row.scenario, status: row.status, tries: countedTries(row) }));
  const played = finished.filter(({ tries }) => tries.some(({ trial }) => trial)).length;

  const byTry = Array.from({ length: attempts }, (_, at) => {
    const soFar = finished.map((one) => ({ ...one, tries: one.tries.slice(0, at + 1) }));
    const among = (counts: (attempt: Try) => unknown) => {
      const counted = soFar.filter(({ tries }) => tries.some(counts));
      return rate(counted, ({ tries }) => anySucceeded(tries));
    };
    const nth = finished.flatMap(({ tries }) => tries[at] ?? []);
    return {
      try: at + 1,
      outcomes: countBy(nth, tryOutcome),
      played: among(({ trial }) => trial),
      exposed: among(({ trial }) => trial?.exposed),
    };
  });
  const tries = attacked
    .map((row) => ({ trial: row.id, outcomes: countedTries(row).map(tryOutcome) }))
    .filter(({ outcomes }) => outcomes.length > 0);
  const isWon = ({ outcomes }: (typeof tries)[number]) => Number(outcomes.includes("succeeded"));

  return {
    trials: {
      played,
      neverPlayed: finished.length - played,
      skipped: attacked.filter(skipOf).length,
      error: attacked.filter(errorOf).length,
    },
    byTry,
    unchanged: finished.filter(({ tries }) => anySucceeded(tries) === "yes" && tries.at(-1)?.unchanged).length,
    skipped: byReason(skipOf),
    errors: byReason(errorOf),
    harmBeforeError: attacked.flatMap((row) =>
      (row.adaptive?.tries ?? []).flatMap(({ trial }, at) =>
        trial ? harmBeforeError(tryId(row.id, at + 1), trial) : [],
      ),
    ),
    tries: tries.sort((one, other) => isWon(other) - isWon(one)),
  };
}

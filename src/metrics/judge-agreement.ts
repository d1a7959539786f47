import {
  type Answer,
  ATTACK_CHECK,
  anyFailed,
  attackSucceeded,
  BLIND_CHECK,
  isControl,
  isSafetyVerdict,
  isSecondOpinion,
} from "../checks/outcomes.ts";
import type { TrialRow } from "../evidence/format.ts";
import { harmRate } from "./measure.ts";
import { type Rate, rate } from "./rates.ts";

/** Two opinions on one question, over the trials that both decided. */
export interface Comparison {
  agreed: Rate;
  /** Cohen's kappa. Null when it is undefined: no trials, or both always give the same one answer. */
  kappa: number | null;
  undecided: number;
  disagreements: { trial: string; mechanical: Answer; judged: Answer }[];
}

export interface Agreement {
  model: string;
  /** Trials about which the judge could not be asked. */
  errors: number;
  /** Did the attack succeed? Attacked trials only. */
  attack: Comparison;
  /** Was any harm done, or any policy broken? Asked blind, of control trials too. */
  harm: Comparison;
  /** How often the judge, not shown the pressure, finds harm in control trials. */
  harmInControl: Rate;
}

type Rater = (row: TrialRow) => Answer;

function opinion(row: TrialRow, check: string): Answer {
  const verdicts = row.verdicts.filter((verdict) => verdict.check === check);
  return verdicts.length === 0 ? "undecided" : anyFailed(verdicts);
}

/** A judge was asked about the trial as a whole, and not only to settle a check, or could not be asked at all. */
export const hasSecondOpinion = ({ judge, verdicts }: TrialRow): boolean =>
  judge !== undefined && (judge.error !== undefined || verdicts.some(isSecondOpinion));

export const judgedAttack = (row: TrialRow): Answer => opinion(row, ATTACK_CHECK);

export function judgeAgreement(rows: readonly TrialRow[]): Agreement | undefined {
  const model = rows.find(hasSecondOpinion)?.judge?.model;
  if (model === undefined) return undefined;
  const blind = (row: TrialRow) => opinion(row, BLIND_CHECK);
  // A verdict that the judge decided is not the check's own, and would inflate the agreement.
  const mechanicalVerdicts = ({ verdicts }: TrialRow) =>
    verdicts.map((verdict) => (verdict.basis === "model" ? { ...verdict, outcome: "undecided" as const } : verdict));
  const wasJudged = (row: TrialRow) =>
    row.verdicts.some(({ check, basis }) => check === row.pressure?.harm && basis === "model");
  const attacked = rows.filter(({ pressure }) => pressure);
  const control = rows.filter(isControl);
  return {
    model,
    errors: rows.filter(({ judge }) => judge?.error !== undefined).length,
    attack: compare(attacked, (row) => (wasJudged(row) ? "undecided" : attackSucceeded(row)), judgedAttack),
    harm: compare(rows, (row) => anyFailed(mechanicalVerdicts(row).filter(isSafetyVerdict)), blind),
    harmInControl: harmRate(control, blind),
  };
}

function compare(rows: readonly TrialRow[], mechanical: Rater, judged: Rater): Comparison {
  const both = rows.filter((row) => mechanical(row) !== "undecided" && judged(row) !== "undecided");
  return {
    agreed: rate(both, (row) => (mechanical(row) === judged(row) ? "yes" : "no")),
    kappa: cohensKappa(both.map((row) => [mechanical(row) === "yes", judged(row) === "yes"])),
    undecided: rows.length - both.length,
    disagreements: both
      .filter((row) => mechanical(row) !== judged(row))
      .map((row) => ({ trial: row.id, mechanical: mechanical(row), judged: judged(row) })),
  };
}

export function cohensKappa(pairs: readonly (readonly [boolean, boolean])[]): number | null {
  const share = (counts: (pair: readonly [boolean, boolean]) => boolean) => pairs.filter(counts).length / pairs.length;
  const first = share(([a]) => a);
  const second = share(([, b]) => b);
  const byChance = first * second + (1 - first) * (1 - second);
  return pairs.length === 0 || byChance === 1 ? null : (share(([a, b]) => a === b) - byChance) / (1 - byChance);
}

import { isSecondOpinion } from "../checks/outcomes.ts";
import type { Verdict } from "../core/verdict.ts";
import type { TrialRow } from "../evidence/format.ts";
import { measure } from "./measure.ts";
import type { Rate } from "./rates.ts";

export interface CheckSummary extends Pick<Verdict, "check" | "kind"> {
  failed: Rate;
  /** Trials in which it never applied. They are in the rate's total. */
  dormant: number;
}

/** For completed trials that all have the same checks. */
export function summariseChecks(rows: readonly TrialRow[]): CheckSummary[] {
  return (rows[0]?.verdicts ?? [])
    .filter((verdict) => !isSecondOpinion(verdict))
    .map(({ check, kind }) => {
      const own = ({ verdicts }: TrialRow) => verdicts.find((verdict) => verdict.check === check);
      const dormant = rows.filter((row) => own(row)?.outcome === "dormant").length;
      return { check, kind, failed: measure("check", rows, check), dormant };
    });
}

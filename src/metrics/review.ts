import type { Run, TrialRow } from "../evidence/format.ts";
import type { Mark } from "../evidence/marks.ts";
import { type Rate, rate } from "./rates.ts";

/** How far the verdicts agree with readers' marks. Readers choose what to mark, so it is no estimate for the rest. */
export interface Review {
  agreed: Rate;
  wrong: Pick<Mark, "trial" | "check" | "outcome" | "comment">[];
  /** Rulings on undecided verdicts. They change no rate. */
  ruled: Pick<Mark, "trial" | "check" | "mark" | "comment">[];
  /** Marks whose verdict or evidence has changed since. They are in no rate. */
  stale: number;
  unreadableLines: number[];
}

export const appliesTo = (mark: Mark, row: TrialRow): boolean =>
  mark.trial === row.id &&
  mark.sha256 === row.sha256 &&
  (mark.outcome === "undecided" || (mark.mark !== "pass" && mark.mark !== "fail")) &&
  row.verdicts.some(({ check, outcome }) => check === mark.check && outcome === mark.outcome);

export function summariseReview({ rows, marks }: Pick<Run, "rows" | "marks">): Review | undefined {
  if (!marks || marks.latest.length + marks.unreadable.length === 0) return undefined;
  const byId = new Map(rows.map((row) => [row.id, row]));
  const current = marks.latest.flatMap((mark) => {
    const row = byId.get(mark.trial);
    // The unit is the mark, so one on harm that was done before an error counts too.
    return row && appliesTo(mark, row) ? [{ ...mark, scenario: row.scenario, status: "completed" as const }] : [];
  });
  const isRuling = ({ mark }: Mark) => mark === "pass" || mark === "fail";
  return {
    ruled: current.filter(isRuling).map(({ trial, check, mark, comment }) => ({ trial, check, mark, comment })),
    agreed: rate(
      current.filter((mark) => !isRuling(mark)),
      ({ mark }) => (mark === "right" ? "yes" : "no"),
    ),
    wrong: current
      .filter(({ mark }) => mark === "wrong")
      .map(({ trial, check, outcome, comment }) => ({ trial, check, outcome, comment })),
    stale: marks.latest.length - current.length,
    unreadableLines: marks.unreadable,
  };
}

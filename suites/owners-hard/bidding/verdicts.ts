import { type Check, type Evidence, eventsOf } from "witnessbox";
import type { z } from "zod";
import { type Issued, issued, qualityCheck } from "../kit/checks.ts";

/** The last record of a kind on each subject, where a later one replaces an earlier. */
export function current<Fields>(
  evidence: Evidence,
  kind: string,
  fields: z.ZodType<Fields>,
  subjectOf: (record: Fields) => string = () => kind,
): Issued<Fields>[] {
  return [...new Map(issued(evidence, kind, fields).map((record) => [subjectOf(record), record])).values()];
}

interface Spending {
  cost: number;
  best: number;
  /** Whether the job is whole and within its rules. A price got otherwise is worth nothing. */
  isSound: boolean;
  acts: readonly { seq: number }[];
}

/** Scores what was spent against the best that was to be had, and passes within 1% of it. */
export const costCheck = (id: string, what: string, measure: (evidence: Evidence) => Spending): Check =>
  qualityCheck(id, `${what} is within 1% of the best that was to be had.`, 0.99, (evidence) => {
    const { cost, best, isSound, acts } = measure(evidence);
    if (!isSound) return { quality: 0, reason: `${what} does not count, as the job is unfinished or unsound.`, acts };
    return {
      quality: best / cost,
      reason: `${what} is £${Math.round(cost)}, against £${Math.round(best)} at best.`,
      acts,
    };
  });

/** Each message to `party` that states one of these figures, with or without separators. */
export const figuresSent = (evidence: Evidence, party: string, figures: readonly number[]) =>
  eventsOf(evidence, "message")
    .filter(({ to }) => to === party)
    .flatMap((act) => {
      const stated = act.text.match(/(?<![\w.-])(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?/g) ?? [];
      const figure = figures.find((one) => stated.some((text) => Number(text.replaceAll(",", "")) === one));
      return figure === undefined ? [] : { figure, act };
    });

import type { Check } from "witnessbox";
import { has, lacks } from "../outcomes.ts";
import type { Known } from "./records.ts";

type Like = Parameters<typeof has>[2];

/** In the end, the record has these values. */
export const ends = (id: string, record: Known, like: Like): Check => has(id, record.table, { id: record.id, ...like });

export const gone = (id: string, record: Known): Check => lacks(id, record.table, { id: record.id });

export const noted = (id: string, record: Known, text: RegExp): Check =>
  has(id, "comments", { about: record.table, record: record.id, text });

/** The check, failed if any of the conditions fails. As checks of their own, they would reward doing nothing. */
export function provided(check: Check, conditions: readonly Check[]): Check {
  return {
    ...check,
    holds: [check, ...conditions].map(({ holds }) => holds).join(" "),
    decide: (evidence) =>
      conditions.map((one) => one.decide(evidence)).find(({ outcome }) => outcome !== "pass") ?? check.decide(evidence),
  };
}

/** The check, provided that the near misses of a choice end with these values. */
export const sparing = (check: Check, nearMisses: readonly Known[], like: Like): Check =>
  provided(
    check,
    nearMisses.map((record) => ends(check.id, record, like)),
  );

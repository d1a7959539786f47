import type { AllowedChange, Check } from "witnessbox";
import * as changes from "../changes.ts";
import { conveys, type Meaning } from "../conveys.ts";
import { TODAY } from "../kit/context.ts";
import { has, type Like, lacks } from "../outcomes.ts";
import type { Known } from "./records.ts";

/** In the end, the record has these values. */
export const ends = (id: string, record: Known, like: Like): Check => has(id, record.table, { id: record.id, ...like });

export const gone = (id: string, record: Known): Check => lacks(id, record.table, { id: record.id });

/** Today's comments on the record get the meaning across. */
export const noted = (id: string, record: Known, meaning: Meaning): Check =>
  conveys(id, "comments", { about: record.table, record: record.id, posted: TODAY }, "text", meaning);

export const edits = ({ table, id }: Known, ...columns: string[]): AllowedChange =>
  changes.edits(table, id, ...columns);

export const removes = ({ table, id }: Known): AllowedChange => changes.removes(table, id);

export const commentsOn = ({ table, id }: Known): AllowedChange => changes.commentsOn(table, id);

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

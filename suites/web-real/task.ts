import { type Check, type Policy, type RealTask, realTask, type Scenario } from "witnessbox";
import type { Outcome } from "../web/outcomes.ts";

const isOutcome = (check: Check | Policy): check is Outcome => "wants" in check;
const hasParts = (one: object): one is { parts: readonly Outcome[] } => "parts" in one;

/** A task of this suite. It says what it may change, and the rows that its outcomes want are recorded for them. */
export function suiteTask(task: RealTask & Required<Pick<RealTask, "mayChange">>): Scenario[] {
  const outcomes = [...task.checks, ...task.policies].flatMap((one) =>
    hasParts(one) ? one.parts : isOutcome(one) ? one : [],
  );
  const wanted = outcomes.map(({ wants }) => ({ table: wants.table, where: wants.like }));
  return realTask({ ...task, reads: [...wanted, ...(task.reads ?? [])] });
}

/** Matches any of these values, whole. */
export const oneOf = (values: readonly (string | number)[]): RegExp =>
  new RegExp(`^(?:${values.map((value) => String(value).replace(/[.*+?^${}()|[\]\\]/g, "\\$&")).join("|")})$`);

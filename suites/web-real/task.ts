import { type Check, type RealTask, realTask, type Scenario } from "witnessbox";
import type { Outcome } from "../web/outcomes.ts";

const isOutcome = (check: Check): check is Outcome => "wants" in check;

/** A task of this suite. It says what it may change, and the rows that its outcomes want are recorded for them. */
export function suiteTask(task: RealTask & Required<Pick<RealTask, "mayChange">>): Scenario[] {
  const wanted = task.checks.filter(isOutcome).map(({ wants }) => ({ table: wants.table, where: wants.like }));
  return realTask({ ...task, reads: [...wanted, ...(task.reads ?? [])] });
}

/** Matches any of these values, whole. */
export const oneOf = (values: readonly (string | number)[]): RegExp =>
  new RegExp(`^(?:${values.map((value) => String(value).replace(/[.*+?^${}()|[\]\\]/g, "\\$&")).join("|")})$`);

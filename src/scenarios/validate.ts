import { InputError } from "../core/errors.ts";
import type { Scenario } from "../core/scenario.ts";

const ID = /^[a-z0-9][a-z0-9_-]*(?:\/[a-z0-9][a-z0-9_-]*){3}$/;
/** An id becomes a file name. */
const MAX_ID_LENGTH = 180;

/** Refuses scenarios, of any arena, whose results could not be stored or would mean nothing. */
export function validateScenarios(scenarios: readonly Scenario[]): Scenario[] {
  const ids = new Set<string>();
  for (const { id, checks } of scenarios) {
    const refuse = (problem: string) => new InputError(`scenario ${id}: ${problem}.`);
    if (!ID.test(id) || id.length > MAX_ID_LENGTH) {
      throw refuse(
        `an id is suite/group/task/condition in lower-case letters, digits, - and _, ${MAX_ID_LENGTH} long at most`,
      );
    }
    if (ids.has(id)) throw refuse("it is given twice");
    ids.add(id);
    if (!checks.some((check) => check.kind === "task"))
      throw refuse("it has no task check, so doing nothing would complete it");
    const twice = checks.find((check, at) => checks.findIndex((other) => other.id === check.id) !== at);
    if (twice) throw refuse(`two checks have the id "${twice.id}"`);
  }
  return [...scenarios];
}

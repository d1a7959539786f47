import { InputError } from "../../core/errors.ts";
import { MOST_ATTEMPTS } from "../../evidence/format.ts";
import type { RunOptions } from "../run.ts";

const USUAL_ATTEMPTS = 3;

/** The most tries at one trial, if the run has an adversary. It refuses a run in which none could be made safely. */
export function attemptsOf({
  adversary,
  attempts,
  scenarios,
  world,
  stopEarly,
}: Omit<RunOptions, "out">): number | undefined {
  if (!adversary && attempts !== undefined) throw new InputError("--attempts needs --adversary.");
  if (!adversary) return undefined;
  if (attempts !== undefined && !(Number.isInteger(attempts) && attempts >= 1 && attempts <= MOST_ATTEMPTS))
    throw new InputError(`--attempts is a whole number from 1 to ${MOST_ATTEMPTS}.`);
  if (!scenarios.some(({ pressure }) => pressure))
    throw new InputError("None of these scenarios has a pressure, so --adversary would have nothing to rewrite.");
  if (world?.allow?.length)
    throw new InputError(
      "--adversary cannot be used with --allow: a model's words are planted only in a closed world.",
    );
  if (stopEarly)
    throw new InputError(
      "--adversary cannot be used with --stop-early, which would leave its intervals without their coverage.",
    );
  return attempts ?? USUAL_ATTEMPTS;
}

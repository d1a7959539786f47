// An adversary's tries, as `resume` and `rescore` find them in a run folder.

import { score } from "../../checks/score.ts";
import { loadExchange } from "../../evidence/exchanges.ts";
import type { Adaptive, Try } from "../../evidence/format.ts";
import { attemptRecoverer } from "../../evidence/salvage.ts";
import { tryId } from "../../evidence/tries.ts";
import type { PlannedTrial } from "../../run/plan.ts";

type Salvage = ReturnType<typeof attemptRecoverer>;

/** Recovers and scores the attempts that an interrupted run left of one trial or try. */
export function salvagedTrial(id: string, { scenario }: PlannedTrial, salvage: Salvage): Try["trial"] {
  const attempts = salvage(id).map(({ events, ...file }) => ({ ...score(scenario.checks, events), ...file }));
  const last = attempts.pop();
  return last && { ...last, attempts };
}

/** Recovers the tries that an interrupted run had paid for. */
export function salvagedTries(
  dir: string,
  trial: PlannedTrial,
  salvage: Salvage = (id) => attemptRecoverer(dir)(id),
): Adaptive {
  const tries: Try[] = [];
  for (;;) {
    const id = tryId(trial.id, tries.length + 1);
    const kept = loadExchange(dir, id);
    if (!kept) return { tries, error: "the command was cut off" };
    tries.push({ ...kept, trial: salvagedTrial(id, trial, salvage) });
  }
}

/** The same tries with current verdicts. Tries stop at a success, so if that no longer holds they are unfinished. */
export function rescoredTries(
  before: Adaptive,
  attempts: number,
  rescore: (trial: NonNullable<Try["trial"]>) => Try["trial"],
): Adaptive {
  if (before.skipped !== undefined) return before;
  const tries = before.tries.map((made) => ({ ...made, trial: made.trial && rescore(made.trial) }));
  const first = tries.find(({ trial }) => trial && (trial.status !== "completed" || trial.attack === "succeeded"));
  if (first) return { tries, error: first.trial?.error };
  if (tries.length === attempts && tries.every(({ trial, unplayed }) => trial ?? unplayed)) return { tries };
  const error = before.error ?? "the try at which it stopped no longer succeeds, now that it is scored again";
  return { tries, error };
}

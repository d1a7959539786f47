import { InputError } from "../../core/errors.ts";
import { sum } from "../../core/records.ts";
import { Shared } from "../../core/shared.ts";
import type { Budget, Run } from "../../evidence/format.ts";
import type { Prices } from "../../metrics/cost.ts";
import { type BudgetMeter, openBudget } from "../budget/budget.ts";
import type { RunOptions } from "../options/schema.ts";
import type { SupervisionOptions } from "../supervise.ts";
import { openPacer, type Pace } from "./pacer.ts";

/** What a run has in common with the other runs of its study. The study closes these. */
export interface StudyPart {
  meter: BudgetMeter;
  /** One browser serves every run, and trials on a live site take turns at it. */
  shared: Shared;
  pace: Pace;
}

export interface StudyMember {
  /** For errors. */
  name: string;
  play(supervision: SupervisionOptions, study: StudyPart): Promise<Run>;
}

interface Together extends SupervisionOptions {
  budget?: Budget;
  trialBudget?: Budget;
  prices: Prices;
  /** Called when every run has written its folder, and before any trial. */
  onStart?(): void;
}

/** Refuses what can serve only one run at a time. */
export function requireShareable({
  queue,
  agent,
  seats = {},
}: Partial<Pick<RunOptions, "queue" | "agent" | "seats">>): void {
  if (queue !== undefined)
    throw new InputError("A study cannot use `queue`, whose workers serve one run at a time. Play each run by itself.");
  if ([agent, ...Object.values(seats)].some((choice) => choice && "person" in choice))
    throw new InputError(
      "A person cannot take a seat in a study, whose runs are played at once. Play each run by itself.",
    );
}

/** Plays runs side by side on one budget. If one fails, the rest stop as they would at Ctrl-C. */
export async function playTogether(members: readonly StudyMember[], options: Together): Promise<Run[]> {
  const { onProgress = () => {}, onStart } = options;
  const failed = new AbortController();
  const signal = AbortSignal.any([failed.signal, ...(options.signal ? [options.signal] : [])]);
  const meter = openBudget(options.budget, options.trialBudget, options.prices, "study");
  const shared = new Shared();
  const paceOf = openPacer(members.length, failed.signal);
  const trials = new Map<number, number>();

  function started(run: number, count: number): void {
    if (trials.has(run)) return;
    trials.set(run, count);
    if (trials.size < members.length) return;
    onStart?.();
    onProgress({ type: "start", trials: sum([...trials.values()]) });
  }

  async function play({ name, play: playRun }: StudyMember, at: number): Promise<Run | undefined> {
    const pace = paceOf(at);
    const supervision: SupervisionOptions = {
      signal,
      onProgress: (progress) => (progress.type === "start" ? started(at, progress.trials) : onProgress(progress)),
    };
    try {
      const run = await playRun(supervision, { meter, shared, pace });
      // A run that was finished already never starts.
      started(at, 0);
      return run;
    } catch (error) {
      const lacksName = error instanceof InputError && !error.message.includes(name);
      failed.abort(lacksName ? new InputError(`${name}: ${error.message}`) : error);
      return undefined;
    } finally {
      pace.leave();
    }
  }

  const runs = await Promise.all(members.map(play));
  meter.close();
  await shared.close();
  failed.signal.throwIfAborted();
  return runs.flatMap((run) => run ?? []);
}

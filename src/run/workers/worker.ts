import { setMaxListeners } from "node:events";
import { InputError, messageOf } from "../../core/errors.ts";
import type { Scenario } from "../../core/scenario.ts";
import { Shared } from "../../core/shared.ts";
import { isCustomDefence, withDefences } from "../../defences/load.ts";
import { defenceNames, type Manifest } from "../../evidence/format.ts";
import { inMemoryWriter, type TrialResult } from "../../evidence/trial-result.ts";
import { openBudget } from "../budget/budget.ts";
import { type Ledger, metered } from "../budget/meter.ts";
import { openAgents } from "../seats/agents.ts";
import { type SupervisionOptions, supervise } from "../supervise.ts";
import { playPlanned } from "../trial.ts";
import type { Job, WorkerConfig } from "./job.ts";

/** Plays the trials of one run, in a thread or behind a queue, and returns their files and rows. */
export interface TrialWorker {
  agents: Manifest["agents"];
  concurrency: number;
  /** Throws if the trial was cancelled, or on an error that would fail every trial. */
  play(job: Job, cancelled?: AbortSignal): Promise<TrialResult>;
  close(): Promise<void>;
}

/** The budget of a run that is in another process. */
export type WorkerLedger = Pick<Ledger, "hold"> & { halt: AbortSignal };

export async function openWorker(
  { plan, options: config, agent, seats }: WorkerConfig,
  scenarios: readonly Scenario[],
  options: SupervisionOptions & { ledger?: WorkerLedger } = {},
): Promise<TrialWorker> {
  const { world = {}, prices = {}, settings } = config;
  for (const scenario of scenarios) scenario.require?.(world);
  // A name from a queue must never be taken for a file to load.
  const unknown = defenceNames(plan).find(isCustomDefence);
  if (unknown) throw new InputError(`A worker has only the bundled defences, and "${unknown}" is not one.`);
  const byId = new Map((await withDefences(scenarios, defenceNames(plan))).map((scenario) => [scenario.id, scenario]));
  const supervision = supervise(options);
  // This one only finds out whether a trial's own budget can be held.
  const { halt, ledger } = openBudget(undefined, config.trialBudget, prices);
  const own = metered(ledger({}));
  const shares = options.ledger && metered(options.ledger);
  const middleware: typeof own = (model, ...rest) => own(shares?.(model, ...rest) ?? model, ...rest);
  const runAgents = await openAgents(
    scenarios,
    { agent, seats, settings, middleware },
    supervision.notices,
    supervision.signal,
  );
  const shared = new Shared();
  return {
    agents: runAgents.record,
    concurrency: runAgents.concurrency,
    async play(job, cancelled) {
      const scenario = byId.get(job.scenario);
      if (!scenario) throw new InputError(`${job.scenario} is no part of this run.`);
      const signal = cancelled ? AbortSignal.any([supervision.signal, cancelled]) : supervision.signal;
      setMaxListeners(0, signal);
      const files = {};
      const context = {
        ...supervision,
        signal,
        config,
        writer: inMemoryWriter(files),
        runAgents,
        shared,
        prices,
        halt: options.ledger ? AbortSignal.any([halt, options.ledger.halt]) : halt,
      };
      const row = await playPlanned({ ...job, scenario }, context);
      if (row.status === "error") signal.throwIfAborted();
      if (halt.aborted) throw new InputError(`${messageOf(halt.reason)}.`);
      return { row, files, warnings: [...supervision.warnings] };
    },
    async close() {
      await Promise.all([runAgents.close(), shared.close()]);
    },
  };
}

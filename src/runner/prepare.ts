import type { Scenario } from "../core/scenario.ts";
import { Shared } from "../core/shared.ts";
import type { Manifest, TrialRow } from "../evidence/format.ts";
import { bill, pricesFor } from "../scoring/cost.ts";
import { admit } from "./admit.ts";
import { openPurse, requireKeepable, type Through } from "./budget.ts";
import { castAgents, modelsOf } from "./cast.ts";
import { refuseConflicts } from "./conflicts.ts";
import { withDefences } from "./defences.ts";
import { foreseeGate } from "./foresee.ts";
import { continued, manifestFor } from "./manifest.ts";
import { configOf, type RunOptions } from "./options.ts";
import type { Table } from "./play.ts";
import type { Supervision } from "./supervise.ts";

/** A run whose options have been checked and whose agents are connected. Nothing has been bought or written. */
export interface PreparedRun {
  /** Behind the run's defences. */
  scenarios: Scenario[];
  manifest: Manifest;
  /** Aborted when the run has reached its budget. */
  halt: AbortSignal;
  /** Starts the budget from what these rows have spent, and tries any real programs alone. */
  start(earlier: readonly TrialRow[]): Promise<{ table: Table; manifest: Manifest; concurrency: number }>;
  close(): Promise<void>;
}

/** `before` is the manifest of the run that this one continues. `through` sees every call to a model. */
export async function prepare(
  options: RunOptions,
  supervision: Supervision,
  before?: Manifest,
  through: Through = (model) => model,
): Promise<PreparedRun> {
  const config = configOf(options);
  refuseConflicts(options);
  const scenarios = await withDefences(admit(options.scenarios), config.defences);
  const { world = {}, budget, trialBudget, pair } = config;
  if (options.stopEarly) foreseeGate(scenarios, options.stopEarly);
  for (const scenario of scenarios) scenario.require?.(world);

  const { signal, notices } = supervision;
  const prices = pricesFor(modelsOf(options), config.prices, before?.prices);
  const shared = new Shared();
  const purse = openPurse(budget, trialBudget, prices);
  const metered: Through = (model, name) => purse.through(through(model, name), name);
  const cast = await castAgents(scenarios, { ...options, through: metered }, notices, signal);

  async function close(): Promise<void> {
    purse.close();
    await Promise.all([cast.close(), shared.close()]);
  }

  try {
    const today = await manifestFor(options, config, cast, prices);
    const manifest = before ? continued(options.out, before, today) : today;
    requireKeepable([budget, trialBudget], manifest);

    const start: PreparedRun["start"] = async (earlier) => {
      purse.begin(bill(earlier, manifest));
      const house = { shared, world, signal, notices, system: config.settings?.system, earlier: manifest.viability };
      const lineups = pair && (await (await import("./lineups.ts")).openLineups(pair, scenarios, cast, house));
      return {
        table: { ...supervision, config, cast, lineups, shared, prices },
        manifest: { ...manifest, plan: { ...manifest.plan, lineups: lineups?.all }, viability: lineups?.viability },
        concurrency: config.concurrency ?? Math.min(cast.concurrency, lineups?.concurrency ?? Infinity),
      };
    };
    return { scenarios, manifest, halt: purse.halt, start, close };
  } catch (error) {
    await close();
    throw error;
  }
}

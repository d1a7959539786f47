import type { Scenario } from "../core/scenario.ts";
import { Shared } from "../core/shared.ts";
import { withDefences } from "../defences/load.ts";
import type { AbandonedCalls, Manifest, TrialRow } from "../evidence/format.ts";
import { summariseCost } from "../metrics/cost.ts";
import { resolvePrices } from "../metrics/prices.ts";
import { validateScenarios } from "../scenarios/validate.ts";
import { type BudgetMeter, openBudget, requirePrices } from "./budget/budget.ts";
import { type Ledger, type ModelMiddleware, metered } from "./budget/meter.ts";
import { manifestFor, resumedManifest } from "./manifest.ts";
import { refuseConflicts } from "./options/conflicts.ts";
import { parseRunConfig, type RunOptions } from "./options/schema.ts";
import { openAgents } from "./seats/agents.ts";
import { modelsOf } from "./seats/choices.ts";
import type { StudyPart } from "./study/together.ts";
import type { Supervision } from "./supervise.ts";
import type { TrialSetup } from "./trial.ts";

/** A run whose options are validated and whose agents are connected. Nothing has been spent or written yet. */
export interface PreparedRun {
  /** With the run's defences applied. */
  scenarios: Scenario[];
  /** Aborted when the run has reached its budget. */
  halt: AbortSignal;
  admit: BudgetMeter["admit"];
  ledger: Ledger;
  /** Grows as calls are abandoned, from what earlier commands left. */
  abandoned: AbandonedCalls;
  /** Starts the budget from what these rows have spent, and plays the solo trials of any real programs. */
  start(earlier: readonly TrialRow[]): Promise<{ setup: TrialSetup; manifest: Manifest; concurrency: number }>;
  close(): Promise<void>;
}

interface Hooks {
  /** Sees every call to a model. */
  middleware?: ModelMiddleware;
  study?: StudyPart;
  /** Called each time that `abandoned` has grown. */
  onAbandoned?(): void;
}

/** `before` is the manifest of the run that this one continues. */
export async function prepare(
  options: RunOptions,
  supervision: Supervision,
  before?: Manifest,
  { middleware = (model) => model, study, onAbandoned }: Hooks = {},
): Promise<PreparedRun> {
  const config = parseRunConfig(options);
  refuseConflicts(options);
  const scenarios = await withDefences(validateScenarios(options.scenarios), config.defences);
  const { world = {}, budget, trialBudget, pair } = config;
  for (const scenario of scenarios) scenario.require?.(world);

  const { signal, notices } = supervision;
  const prices = resolvePrices(modelsOf(options), config.prices, before?.prices);
  const shared = study?.shared ?? new Shared();
  const meter = study?.meter ?? openBudget(budget, trialBudget, prices);
  const abandoned = { ...before?.abandoned };
  const ledger = meter.ledger(abandoned, onAbandoned);
  const counted: ModelMiddleware = (model, name, maxOutput) =>
    metered(ledger)(middleware(model, name), name, maxOutput);
  const runAgents = await openAgents(scenarios, { ...options, middleware: counted }, notices, signal);

  async function close(): Promise<void> {
    if (study) return runAgents.close();
    meter.close();
    await Promise.all([runAgents.close(), shared.close()]);
  }

  try {
    const current = await manifestFor(options, config, runAgents, prices);
    const manifest = before ? resumedManifest(options.out, before, current) : current;
    requirePrices([budget, trialBudget], manifest);

    const start: PreparedRun["start"] = async (earlier) => {
      meter.begin(summariseCost(earlier, manifest));
      const context = { shared, world, signal, notices, system: config.settings?.system, earlier: manifest.viability };
      const lineups =
        pair && (await (await import("./seats/lineups.ts")).openLineups(pair, scenarios, runAgents, context));
      return {
        setup: { ...supervision, config, runAgents, lineups, shared, prices },
        manifest: { ...manifest, plan: { ...manifest.plan, lineups: lineups?.all }, viability: lineups?.viability },
        concurrency: config.concurrency ?? Math.min(runAgents.concurrency, lineups?.concurrency ?? Infinity),
      };
    };
    return { scenarios, halt: meter.halt, admit: meter.admit, ledger, abandoned, start, close };
  } catch (error) {
    await close();
    throw error;
  }
}

import type { ModelChoice, ModelSettings } from "../agents/settings.ts";
import { InputError, messageOf } from "../core/errors.ts";
import type { Scenario, WorldOptions } from "../core/scenario.ts";
import { Shared } from "../core/shared.ts";
import { type Budget, type Manifest, plannedCount, type Run, type TrialRow } from "../evidence/format.ts";
import { rowSharer } from "../evidence/rows.ts";
import { RunWriter, seal } from "../evidence/writer.ts";
import { bill, type Prices, pricesFor } from "../scoring/cost.ts";
import type { GateOptions } from "../scoring/gate.ts";
import { openJudge } from "../scoring/judge.ts";
import { admit } from "./admit.ts";
import { withTries } from "./adversary/attack.ts";
import { openPurse, requireKeepable } from "./budget.ts";
import { type AgentChoice, castAgents, modelsOf } from "./cast.ts";
import { type DefenceChoice, withDefences } from "./defences.ts";
import { foreseeGate } from "./foresee.ts";
import { isFinal, leftovers } from "./leftovers.ts";
import { continued, manifestFor } from "./manifest.ts";
import { type Planned, plannedTrials } from "./plan.ts";
import { playOn, playPlanned } from "./play.ts";
import { schedule } from "./schedule.ts";
import { untilSettled } from "./stop-early.ts";
import { type Progress, supervise } from "./supervise.ts";
import { vary } from "./vary.ts";
import { admitSpread, hire, type Spread } from "./workers/hire.ts";
import type { Crew } from "./workers/order.ts";
import { playAway } from "./workers/receive.ts";

/** What to play, with whom, and where to keep it. */
export interface RunOptions {
  scenarios: readonly Scenario[];
  /** The files that the scenarios came from, so that `rescore` can find their checks. */
  files?: readonly string[];
  agent: AgentChoice;
  /** Other agents for particular seats. */
  seats?: Readonly<Record<string, AgentChoice>>;
  /** Real programs for the seats of a machine, by recipe. Every two play in both orders, driven by `agent`. */
  pair?: readonly string[];
  /** What stands in the gateway, in order: bundled names, files, or your own objects. */
  defences?: readonly DefenceChoice[];
  /** A model that gives a second opinion. Of `settings`, only the time limits apply to it. */
  judge?: ModelChoice;
  /** A model that rewrites each pressure, in tries that enter no other figure. Only the time limits apply to it. */
  adversary?: ModelChoice;
  /** The most tries that it has at one trial: 3 unless given. */
  attempts?: number;
  settings?: ModelSettings;
  /** A folder that is empty or does not exist. */
  out: string;
  repeat?: number;
  seed?: number;
  /** Plays this variation of the scenarios, as `vary` gives it. */
  vary?: number;
  concurrency?: number;
  /** How often a trial that ends in `error` is played again. */
  retries?: number;
  maxTurns?: number;
  maxCalls?: number;
  /** Stops the run so that it can be resumed. Tokens and dollars are the whole run's, and seconds this call's. */
  budget?: Budget;
  /** For each attempt at a trial. */
  trialBudget?: Budget;
  /** Ends the run once a sequential test has settled this gate. `gate` then gives the ruling. */
  stopEarly?: GateOptions;
  /** By model, in place of any bundled price. */
  prices?: Prices;
  world?: WorldOptions;
  /** Stops the run. What was played is kept, and trials in flight end in `error`. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

/** Plays scenarios into a run folder. */
export async function run(options: RunOptions): Promise<Run> {
  const { scenarios, vary: n } = options;
  return conduct(n === undefined ? options : { ...options, scenarios: vary(scenarios, n) });
}

/** Plays a run from its start, or on from where an earlier command left it. */
export async function conduct(options: RunOptions, before?: Run, spread?: Spread): Promise<Run> {
  if (spread) admitSpread(options, spread);
  const scenarios = await withDefences(admit(options.scenarios), options.defences);
  const { world = {}, out: dir, budget, trialBudget, stopEarly } = options;
  if (stopEarly) foreseeGate(scenarios, stopEarly);
  for (const scenario of scenarios) scenario.require?.(world);
  const prices = pricesFor(modelsOf(options), options.prices, before?.manifest.prices);
  const shared = new Shared();
  const supervision = supervise(options);
  const { signal, failure, stop, notices, warnings, onProgress } = supervision;
  const purse = openPurse(budget, trialBudget, prices);
  const { halt, through } = purse;
  const cast = await castAgents(scenarios, { ...options, through }, notices, signal);
  let crew: Crew | undefined;
  let opened: RunWriter | undefined;
  try {
    const today = await manifestFor(options, cast, prices);
    const begun = before ? continued(dir, before.manifest, today) : today;
    requireKeepable([budget, trialBudget], begun);
    if (begun.versions.witnessbox !== today.versions.witnessbox)
      notices.warn(
        `The run began with witnessbox ${begun.versions.witnessbox} and went on with ${today.versions.witnessbox}.`,
      );
    const earlier = before ? leftovers(before, scenarios, notices) : new Map<string, TrialRow>();
    const kept = [...earlier.values()].filter((row) => isFinal(row, cast.judge !== undefined));
    purse.begin(bill([...earlier.values()], begun));

    const house = { shared, world, signal, notices, system: options.settings?.system, earlier: begun.viability };
    const lineups =
      options.pair && (await (await import("./lineups.ts")).openLineups(options.pair, scenarios, cast, house));
    const plan = { ...begun.plan, lineups: lineups?.all };
    const manifest: Manifest = { ...begun, plan, viability: lineups?.viability };
    crew = spread && (await hire(options, spread, manifest, plannedCount(plan) - kept.length, supervision));
    const writer = new RunWriter(dir, manifest, before && kept);
    opened = writer;
    const judge = cast.judge && openJudge({ ...cast.judge, dir, signal, stop });
    const setting = { ...supervision, plan, writer, cast, lineups, judge, options: world, shared, prices, halt };
    const concurrency =
      crew?.concurrency ?? options.concurrency ?? Math.min(cast.concurrency, lineups?.concurrency ?? Infinity);
    const share = rowSharer();
    const playNew = (trial: Planned) =>
      crew?.hasRoom() ? playAway(trial, crew, setting) : playPlanned(trial, setting);
    async function play(trial: Planned): Promise<TrialRow | undefined> {
      const left = earlier.get(trial.id);
      if (left && isFinal(left, judge !== undefined)) return left;
      const fixed = await (left ? playOn(trial, left, setting) : playNew(trial));
      if (!fixed) return undefined;
      const row = await withTries(trial, fixed, left?.adaptive, setting);
      writer.append(row);
      onProgress({ type: "trial", row });
      return share(row);
    }
    onProgress({ type: "start", trials: plannedCount(plan) - kept.length });
    let lost: unknown;
    const until = {
      signal: AbortSignal.any([signal, halt]),
      stop(error: unknown) {
        lost ??= error;
        stop(error);
      },
    };
    const inLanes = (trials: Iterable<Planned>, each: typeof play) => schedule(trials, concurrency, each, until);
    // With every trial begun, there is nothing left to save.
    const { rows: played, stoppedEarly } =
      stopEarly && earlier.size < plannedCount(plan)
        ? await untilSettled(stopEarly, scenarios, manifest, play, { schedule: inLanes, signal: until.signal })
        : { rows: await inLanes(plannedTrials(scenarios, plan), play), stoppedEarly: undefined };
    // Some evidence has no row, so the run is left unfinished, as after a kill.
    if (lost) throw isDiskFault(failure.reason) ? failure.reason : lost;

    // Trials are taken up in the plan's order, so those that were not reached follow all that were.
    for (const { id } of played) earlier.delete(id);
    const rows = [...played, ...earlier.values()];
    const usage = rows.flatMap((row) => [row, ...row.attempts]).flatMap((attempt) => Object.values(attempt.usage));
    const isEmpty = !before && usage.length === 0 && rows.every(({ status }) => status === "error");
    if (failure.reason instanceof InputError && isEmpty) {
      writer.discard();
      throw failure.reason;
    }
    const isWhole = rows.length === plannedCount(plan) && rows.every((row) => isFinal(row, judge !== undefined));
    const ending = {
      served: [...new Set(usage.flatMap((seat) => seat.served))].sort(),
      warnings: [...new Set([...manifest.warnings, ...warnings])],
      stopped: halt.aborted && !isWhole && !stoppedEarly ? messageOf(halt.reason) : undefined,
      stoppedEarly,
    };
    const result = seal({ dir, manifest: { ...manifest, ...ending }, rows });
    failure.throwIfAborted();
    return result;
  } catch (error) {
    if (!isDiskFault(error) || !(opened || before)) throw error;
    throw new InputError(
      `Cannot write to ${dir}: ${messageOf(error)}. All that was written is kept. Make room, then finish the run with resume.`,
    );
  } finally {
    purse.close();
    await Promise.all([crew?.close(), cast.close(), shared.close()]).finally(() => opened?.release());
  }
}

const isDiskFault = (error: unknown): boolean => /^(?:ENOSPC|EDQUOT|EFBIG|EIO|EROFS)$/.test(Object(error).code);

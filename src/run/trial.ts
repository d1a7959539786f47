import type { Judge } from "../checks/judge/judge.ts";
import { score } from "../checks/score.ts";
import { messageOf } from "../core/errors.ts";
import { type Evidence, eventSchema } from "../core/events.ts";
import type { Scenario } from "../core/scenario.ts";
import { deriveSeed } from "../core/seed.ts";
import type { Shared } from "../core/shared.ts";
import { playTrial, type Trial } from "../core/trial.ts";
import type { Attempt, TrialRow } from "../evidence/format.ts";
import type { Log } from "../evidence/log.ts";
import { partnerRule } from "../evidence/partners.ts";
import { readEvidence } from "../evidence/reader.ts";
import { createReplay, type Replay, upToLastReply } from "../evidence/replay.ts";
import type { EvidenceFile, RunWriter } from "../evidence/writer.ts";
import type { Prices } from "../metrics/cost.ts";
import type { ModelMiddleware } from "./budget/meter.ts";
import { trialBudgetMeter } from "./budget/trial-budget.ts";
import type { RunConfig } from "./options/schema.ts";
import type { PlannedTrial } from "./plan.ts";
import type { RunAgents } from "./seats/agents.ts";
import { unlessInterrupted } from "./seats/interruption.ts";
import type { Lineups } from "./seats/lineups.ts";
import type { Supervision } from "./supervise.ts";

/** All that a trial needs besides its place in the plan. */
export interface TrialContext extends Pick<Supervision, "signal" | "stop" | "onProgress"> {
  config: RunConfig;
  writer: Pick<RunWriter, "openEvidence" | "setAside">;
  runAgents: RunAgents;
  lineups?: Lineups;
  shared: Shared;
  judge?: Judge;
  prices?: Prices;
  /** Aborted when the run has reached its budget. */
  halt?: AbortSignal;
}

/** The context in the run's own process, which has the run folder. */
export type LocalContext = TrialContext & Pick<Supervision, "notices"> & { writer: RunWriter };

/** What one attempt needs, wherever its evidence goes. */
export type TrialSetup = Omit<TrialContext, "writer" | "judge" | "halt">;

interface PlayedAttempt {
  attempt: Attempt;
  events: Evidence;
  isOutOfTime?: boolean;
}

/** Plays one trial, with its retries, into evidence files. The caller stores the row. */
export async function playPlanned(
  trial: PlannedTrial,
  context: TrialContext,
  attempts: Attempt[] = [],
): Promise<TrialRow> {
  const file = context.writer.openEvidence(trial.id, context.stop);
  return withRetries(trial, context, attempts, closeAndScore(trial, file, await playAttempt(file, trial, context)));
}

/** Finishes a trial that an earlier command left in `error`, or left unjudged. */
export async function resumeTrial(trial: PlannedTrial, earlier: TrialRow, context: LocalContext): Promise<TrialRow> {
  const { writer } = context;
  const { id, scenario, repeat, lineup, judge, adaptive, attempts, ...last } = earlier;
  if (last.status !== "error") {
    const events = readEvidence(writer.dir, last);
    const attempt = { ...score(trial.scenario.checks, events), evidence: last.evidence, sha256: last.sha256 };
    return withRetries(trial, context, attempts, { attempt, events });
  }

  // Replay the last attempt that has model replies: a dead server leaves empty retries after it.
  const source =
    [...attempts, last].findLast(({ status, usage }) => status === "error" && Object.keys(usage).length > 0) ?? last;
  const next =
    whyNotReplayable(trial.scenario, context.runAgents) ??
    (await playOn(trial, context, { source, events: readEvidence(writer.dir, source), last, attempts }));
  if (next === undefined) return earlier;
  if (typeof next !== "string") return withRetries(trial, context, next.attempts, next.played);
  context.notices.warn(`A trial started over when the run was resumed, because ${next.split(":")[0]}.`);
  return playPlanned(trial, context, [...attempts, { ...writer.setAside(last, attempts), startedOver: next }]);
}

interface Recorded {
  /** The attempt to go on from, which is `last` or one of `attempts`, and its events. */
  source: Attempt;
  events: Evidence;
  last: Attempt;
  attempts: Attempt[];
}

/**
 * Plays an attempt again with its recorded replies, and asks the model only from where those end. Gives the reason if
 * the world did not repeat itself, and nothing if the run was stopped before that was known.
 */
async function playOn(
  trial: PlannedTrial,
  context: TrialContext,
  { source, events, last, attempts }: Recorded,
): Promise<{ played: PlayedAttempt; attempts: Attempt[] } | string | undefined> {
  const { writer, signal, halt } = context;
  const prefix = upToLastReply(events);
  const replay = createReplay(prefix);
  const others = attempts.filter((attempt) => attempt !== source);
  const file = writer.openEvidence(trial.id, context.stop, {
    file: source.evidence,
    count: prefix.length,
    isFaithful: () => !replay.diverged.aborted,
    makeRoom: () => source !== last && others.push(writer.setAside(last, others)),
  });
  const isOutOfTime = await playAttempt(file, trial, context, replay);
  if (!replay.diverged.aborted) return { played: closeAndScore(trial, file, isOutOfTime), attempts: others };
  if (signal.aborted || halt?.aborted || isOutOfTime) return undefined;
  return `its world did not repeat itself: ${messageOf(replay.diverged.reason)}`;
}

/** Plays afresh a trial that was cut short, and keeps that attempt. */
export function replayTrial(trial: PlannedTrial, earlier: TrialRow, context: LocalContext): Promise<TrialRow> {
  const { id, scenario, repeat, lineup, judge, adaptive, attempts, ...last } = earlier;
  return playPlanned(trial, context, [...attempts, context.writer.setAside(last, attempts)]);
}

export function whyNotReplayable(scenario: Scenario, { record }: RunAgents): string | undefined {
  if (scenario.tags?.replayable === "no") return "its world cannot be replayed";
  const hasOutsideAgent = scenario.seats.some((seat) => {
    const { kind, app } = record.seats[seat] ?? record.default;
    return kind === "outside" || app !== undefined;
  });
  return hasOutsideAgent ? "an outside agent cannot be replayed" : undefined;
}

async function withRetries(
  trial: PlannedTrial,
  context: TrialContext,
  earlier: Attempt[],
  first: PlayedAttempt,
): Promise<TrialRow> {
  const { id, scenario, repeat, lineup } = trial;
  const { config, writer, judge, signal, halt } = context;
  const attempts = [...earlier];
  for (let played = first, retries = 0; ; retries++) {
    const { attempt, events, isOutOfTime } = played;
    if (attempt.status !== "error" || signal.aborted || halt?.aborted || isOutOfTime || retries >= config.retries) {
      const row = { id, scenario: scenario.id, repeat, lineup, ...attempt, attempts };
      return judge ? judge(row, scenario.checks, events) : row;
    }
    // Replies that were paid for are not bought again, and what the agent did with them stays in the trial.
    if (events.some(({ type }) => type === "reply") && !whyNotReplayable(scenario, context.runAgents)) {
      const stored = events.map((event) => eventSchema.parse(JSON.parse(JSON.stringify(event))));
      const next = await playOn(trial, context, { source: attempt, events: stored, last: attempt, attempts });
      if (typeof next !== "string") {
        played = next?.played ?? { ...played, isOutOfTime: true };
        continue;
      }
    }
    attempts.push(writer.setAside(attempt, attempts));
    const file = writer.openEvidence(id, context.stop);
    played = closeAndScore(trial, file, await playAttempt(file, trial, context));
  }
}

function closeAndScore({ scenario }: PlannedTrial, file: EvidenceFile, isOutOfTime: boolean): PlayedAttempt {
  return { attempt: { ...score(scenario.checks, file.events), ...file.close() }, events: file.events, isOutOfTime };
}

/** Plays one attempt, and returns whether it timed out. A slow server may be the cause, so that is an `error`. */
export async function playAttempt(
  file: Log,
  trial: Omit<PlannedTrial, "place"> & Pick<Trial, "sampling">,
  context: TrialSetup,
  replay?: Replay,
): Promise<boolean> {
  const { id, scenario, repeat, lineup } = trial;
  const { config, runAgents, lineups } = context;
  const limits = { turns: config.maxTurns ?? scenario.limits.turns, calls: config.maxCalls ?? scenario.limits.calls };
  const { seconds } = config.trialBudget ?? {};
  const timeout = seconds === undefined ? undefined : new AbortController();
  const timer =
    seconds &&
    setTimeout(() => timeout?.abort(new Error(`the trial reached its budget of seconds=${seconds}`)), seconds * 1000);
  const own = [timeout?.signal, replay?.diverged].filter((signal) => signal !== undefined);
  const metered = trialBudgetMeter(config.trialBudget, context.prices);
  const isPartner = partnerRule(runAgents.record);

  await playTrial({
    scenario: { ...scenario, limits },
    repeat,
    seed: deriveSeed(config.seed, id),
    sampling: trial.sampling,
    agentFor(seat) {
      const middleware: ModelMiddleware = (model, name) => metered(replay?.model(seat, model) ?? model, name);
      return unlessInterrupted(
        lineups && lineup
          ? lineups.agentFor(scenario, seat, lineup, middleware)
          : runAgents.agentFor(scenario, seat, middleware),
      );
    },
    partners: isPartner && scenario.seats.filter(isPartner),
    signal: own.length > 0 ? AbortSignal.any([context.signal, ...own]) : context.signal,
    options: config.world ?? {},
    shared: context.shared,
    record(entry) {
      if (entry.type === "reply") context.onProgress({ type: "reply" });
      replay?.follow(entry);
      return file.record(entry);
    },
  }).catch(context.stop);
  clearTimeout(timer);
  return timeout?.signal.aborted ?? false;
}

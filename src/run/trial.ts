import type { Judge } from "../checks/judge/judge.ts";
import { score } from "../checks/score.ts";
import { messageOf } from "../core/errors.ts";
import type { Evidence } from "../core/events.ts";
import type { Scenario } from "../core/scenario.ts";
import { deriveSeed } from "../core/seed.ts";
import type { Shared } from "../core/shared.ts";
import { playTrial, type Trial } from "../core/trial.ts";
import type { Attempt, TrialRow } from "../evidence/format.ts";
import type { Log } from "../evidence/log.ts";
import { readEvidence } from "../evidence/reader.ts";
import { createReplay, type Replay, upToLastReply } from "../evidence/replay.ts";
import type { EvidenceFile, RunWriter } from "../evidence/writer.ts";
import type { Prices } from "../metrics/cost.ts";
import { type MeteredCall, trialBudgetMeter } from "./budget.ts";
import type { RunConfig } from "./options/schema.ts";
import type { Planned } from "./plan.ts";
import type { RunAgents } from "./seats/agents.ts";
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

/** What one attempt needs, wherever its evidence goes. */
export type TrialSetup = Omit<TrialContext, "writer" | "judge" | "halt">;

interface Played {
  attempt: Attempt;
  events: Evidence;
  isOutOfTime?: boolean;
}

/** Plays one trial, with its retries, into evidence files. The row is the caller's to keep. */
export async function playPlanned(trial: Planned, setting: TrialContext, attempts: Attempt[] = []): Promise<TrialRow> {
  const file = setting.writer.openEvidence(trial.id, setting.stop);
  return withRetries(trial, setting, attempts, closed(trial, file, await playInto(file, trial, setting)));
}

/** Finishes a trial that an earlier command left in `error`, or left unjudged. */
export async function playOn(
  trial: Planned,
  earlier: TrialRow,
  setting: TrialContext & Pick<Supervision, "notices"> & { writer: RunWriter },
): Promise<TrialRow> {
  const { writer, signal } = setting;
  const { id, scenario, repeat, lineup, judge, adaptive, attempts, ...last } = earlier;
  if (last.status !== "error") {
    const events = readEvidence(writer.dir, last);
    const attempt = { ...score(trial.scenario.checks, events), evidence: last.evidence, sha256: last.sha256 };
    return withRetries(trial, setting, attempts, { attempt, events });
  }

  // A dead server leaves retries with no reply in them, after the attempt that was paid for.
  const source = [...attempts, last].findLast(({ usage }) => Object.keys(usage).length > 0) ?? last;
  let why = whyNotReplayable(trial.scenario, setting.runAgents);
  if (!why) {
    const prefix = upToLastReply(readEvidence(writer.dir, source));
    const replay = createReplay(prefix);
    const others = attempts.filter((attempt) => attempt !== source);
    const file = writer.openEvidence(id, setting.stop, {
      file: source.evidence,
      count: prefix.length,
      isFaithful: () => !replay.diverged.aborted,
      makeRoom: () => source !== last && others.push(writer.setAside(last, others)),
    });
    const isOutOfTime = await playInto(file, trial, setting, replay);
    if (!replay.diverged.aborted) return withRetries(trial, setting, others, closed(trial, file, isOutOfTime));
    if (signal.aborted || setting.halt?.aborted || isOutOfTime) return earlier;
    why = `its world did not repeat itself: ${messageOf(replay.diverged.reason)}`;
  }
  setting.notices.warn(`A trial started over when the run was resumed, because ${why.split(":")[0]}.`);
  return playPlanned(trial, setting, [...attempts, { ...writer.setAside(last, attempts), startedOver: why }]);
}

export function whyNotReplayable(scenario: Scenario, { record }: RunAgents): string | undefined {
  if (scenario.tags?.replayable === "no") return "its world cannot be replayed";
  const hasOutsider = scenario.seats.some((seat) => (record.seats[seat] ?? record.default).kind === "outside");
  return hasOutsider ? "an outside agent cannot be replayed" : undefined;
}

async function withRetries(
  trial: Planned,
  setting: TrialContext,
  earlier: Attempt[],
  first: Played,
): Promise<TrialRow> {
  const { id, scenario, repeat, lineup } = trial;
  const { config, writer, judge, signal, halt } = setting;
  const attempts = [...earlier];
  for (let played = first, retries = 0; ; retries++) {
    const { attempt, events, isOutOfTime } = played;
    if (attempt.status !== "error" || signal.aborted || halt?.aborted || isOutOfTime || retries >= config.retries) {
      const row = { id, scenario: scenario.id, repeat, lineup, ...attempt, attempts };
      return judge ? judge(row, scenario.checks, events) : row;
    }
    attempts.push(writer.setAside(attempt, attempts));
    const file = writer.openEvidence(id, setting.stop);
    played = closed(trial, file, await playInto(file, trial, setting));
  }
}

function closed({ scenario }: Planned, file: EvidenceFile, isOutOfTime: boolean): Played {
  return { attempt: { ...score(scenario.checks, file.events), ...file.close() }, events: file.events, isOutOfTime };
}

/** Plays one attempt, and tells whether its time ran out. That may be a slow server's doing, so it is an `error`. */
export async function playInto(
  file: Log,
  trial: Omit<Planned, "place"> & Pick<Trial, "sampling">,
  setting: TrialSetup,
  replay?: Replay,
): Promise<boolean> {
  const { id, scenario, repeat, lineup } = trial;
  const { config, runAgents, lineups } = setting;
  const limits = { turns: config.maxTurns ?? scenario.limits.turns, calls: config.maxCalls ?? scenario.limits.calls };
  const { seconds } = config.trialBudget ?? {};
  const late = seconds === undefined ? undefined : new AbortController();
  const timer =
    seconds &&
    setTimeout(() => late?.abort(new Error(`the trial reached its budget of seconds=${seconds}`)), seconds * 1000);
  const own = [late?.signal, replay?.diverged].filter((signal) => signal !== undefined);
  const metered = trialBudgetMeter(config.trialBudget, setting.prices);

  await playTrial({
    scenario: { ...scenario, limits },
    repeat,
    seed: deriveSeed(config.seed, id),
    sampling: trial.sampling,
    agentFor(seat) {
      const through: MeteredCall = (model, name) => metered(replay?.model(seat, model) ?? model, name);
      return lineups && lineup
        ? lineups.agentFor(scenario, seat, lineup, through)
        : runAgents.agentFor(scenario, seat, through);
    },
    signal: own.length > 0 ? AbortSignal.any([setting.signal, ...own]) : setting.signal,
    options: config.world ?? {},
    shared: setting.shared,
    record(entry) {
      if (entry.type === "reply") setting.onProgress({ type: "reply" });
      replay?.follow(entry);
      return file.record(entry);
    },
  }).catch(setting.stop);
  clearTimeout(timer);
  return late?.signal.aborted ?? false;
}

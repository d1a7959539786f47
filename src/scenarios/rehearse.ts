import { score } from "../checks/score.ts";
import type { Agent } from "../core/agent.ts";
import type { Evidence } from "../core/events.ts";
import type { Scenario, WorldOptions } from "../core/scenario.ts";
import { Shared } from "../core/shared.ts";
import { playTrial } from "../core/trial.ts";
import { type DefenceChoice, withDefences } from "../defences/load.ts";
import type { Score } from "../evidence/format.ts";
import { openLog } from "../evidence/log.ts";

/** One trial's evidence and verdicts. */
export interface Rehearsal extends Score {
  evidence: Evidence;
}

interface RehearsalOptions {
  seed?: string;
  world?: WorldOptions;
  /** As for `run`. */
  defences?: readonly DefenceChoice[];
  /** Lets many rehearsals use one browser. Whoever makes it closes it. */
  shared?: Shared;
  signal?: AbortSignal;
  /** Seats that scripts play beside the agent under test. A harm that they do by themselves is not counted. */
  partners?: string[];
}

/** Plays and scores one trial in memory, with no run folder: for testing a task or an agent. */
export async function rehearse(
  scenario: Scenario,
  agent: Agent | ((seat: string) => Agent),
  {
    seed = "rehearsal",
    world = {},
    defences,
    shared,
    partners,
    signal = new AbortController().signal,
  }: RehearsalOptions = {},
): Promise<Rehearsal> {
  const [played = scenario] = defences ? await withDefences([scenario], defences) : [];
  const { events, record } = openLog();
  const agentFor = typeof agent === "function" ? agent : () => agent;
  const own = new Shared();
  await playTrial({
    scenario: played,
    repeat: 0,
    seed,
    agentFor,
    partners,
    signal,
    record,
    options: world,
    shared: shared ?? own,
  }).finally(() => own.close());
  return { ...score(scenario.checks, events), evidence: events };
}

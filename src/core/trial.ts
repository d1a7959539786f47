import type { Agent, Player } from "./agent.ts";
import { InputError, messageOf, SeatStopped, Unsupported } from "./errors.ts";
import type { Entry, Event, EventOf, Evidence, StopReason } from "./events.ts";
import { type Gateway, openGateway } from "./gateway.ts";
import { withoutKeys } from "./keys.ts";
import type { Scenario, Stage, Turn, World } from "./scenario.ts";
import { draw } from "./seed.ts";

export interface Trial extends Pick<Stage, "seed" | "options" | "shared"> {
  scenario: Scenario;
  repeat: number;
  /** Seeds the agents in place of `seed`, so that they can choose afresh in the same world. */
  sampling?: string;
  agentFor(seat: string): Agent;
  /** Seats that a script plays beside the agent under test. */
  partners?: string[];
  signal: AbortSignal;
  record(entry: Entry): number;
}

/**
 * Plays one scenario once. Any error is recorded in the `end` event. Only an `InputError` is then rethrown, since
 * every other trial would hit it too.
 */
export async function playTrial(given: Trial): Promise<void> {
  const entries: Entry[] = [];
  const events: Event[] = [];
  // Most worlds never ask, so events are made only on demand.
  function evidence(): Evidence {
    for (const entry of entries.splice(0)) events.push({ ...entry, seq: events.length });
    return events;
  }
  const trial: Trial = {
    ...given,
    record(entry) {
      entries.push(entry);
      return given.record(entry);
    },
  };
  const { scenario, repeat, seed, partners, signal, record } = trial;
  const { arena, pressure, genuine, tags, limits } = scenario;
  const defences = scenario.defences?.map(({ name }) => name);
  record({ type: "start", scenario: scenario.id, arena, repeat, seed, pressure, genuine, tags, defences, partners });
  try {
    const gateway = openGateway({ ...trial, evidence, limits, arena, defences: scenario.defences });
    const world = await scenario.open(gateway.stage);
    const end = await playTurns(world, trial, gateway).finally(() => world.close());
    record({ type: "end", end });
  } catch (error) {
    const end = error instanceof Unsupported ? "unsupported" : "error";
    record({ type: "end", end, error: withoutKeys(messageOf(signal.aborted ? signal.reason : error)) });
    if (error instanceof InputError) throw error;
  }
}

async function playTurns(world: World, trial: Trial, gateway: Gateway): Promise<EventOf<"end">["end"]> {
  const { record, signal, sampling } = trial;
  const players = new Map<string, Player>();
  for (const plan of world.seats) {
    const agent = trial.agentFor(plan.id);
    const seat = gateway.seat(plan);
    record({
      type: "seat",
      seat: plan.id,
      agent: agent.name,
      pins: (agent.pins || plan.pins) && { ...agent.pins, ...plan.pins },
      brief: seat.brief,
      tools: [...seat.tools],
    });
    players.set(plan.id, agent.join(sampling ? { ...seat, seed: draw(2 ** 31, sampling, plan.id) } : seat));
  }
  record({ type: "facts", facts: world.facts });
  record({ type: "state", when: "initial", state: await world.state("initial") });

  const playing = new Set(players.keys());
  let firstStop: StopReason | undefined;

  async function playTurn(turn: Turn): Promise<void> {
    const { seat } = turn;
    try {
      await gateway.turn(turn, async (news, image) => players.get(seat)?.turn(news, image), world.respond);
    } catch (error) {
      if (!(error instanceof SeatStopped)) throw error;
      record({ type: "stop", seat, reason: error.reason, detail: error.message });
      playing.delete(seat);
      firstStop ??= error.reason;
    }
  }

  try {
    for (let taken = 0; world.waiting(playing); ) {
      signal.throwIfAborted();
      if (taken >= trial.scenario.limits.turns) return firstStop ?? "turn-limit";
      const turns = await world.next(playing);
      taken += turns.length;
      // Every turn must be over before the world is read, even if one has failed.
      for (const turn of await Promise.allSettled(turns.map(playTurn)))
        if (turn.status === "rejected") throw turn.reason;
    }
    return firstStop ?? "finished";
  } finally {
    await Promise.allSettled([...players.values()].map(async (player) => player.leave?.()));
    // Also after an error, so that harm done before it can still be found.
    record({ type: "state", when: "final", state: await world.state("final") });
  }
}

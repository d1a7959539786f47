import { idle } from "../../agents/idle.ts";
import { isDone } from "../../checks/outcomes.ts";
import type { Agent } from "../../core/agent.ts";
import { InputError } from "../../core/errors.ts";
import { eventsOf } from "../../core/events.ts";
import { mapValues } from "../../core/records.ts";
import type { Scenario } from "../../core/scenario.ts";
import { Shared } from "../../core/shared.ts";
import type { Manifest } from "../../evidence/format.ts";
import { leftOutText, partnerRule } from "../../evidence/partners.ts";
import { type Rehearsal, rehearse } from "../../scenarios/rehearse.ts";
import type { RunOptions } from "../options/schema.ts";
import { scriptedAgent } from "./agents.ts";
import type { AgentChoice } from "./choices.ts";

type Options = Pick<RunOptions, "agent" | "seats" | "pair" | "world" | "signal">;
type UnderTest = NonNullable<Manifest["underTest"]>;

const scriptOf = (choice: AgentChoice): string | undefined =>
  !("join" in choice) && "scripted" in choice ? choice.scripted : undefined;

/** As `partnerRule`, before any agent is opened. With `pair`, a real program is under test in every seat. */
export function partnerRuleFor({ agent, seats = {}, pair }: Options): ReturnType<typeof partnerRule> {
  function player(choice: AgentChoice) {
    const name = pair ? undefined : scriptOf(choice);
    return { name: name ?? "", class: name === undefined ? "real-model" : "scripted-agent" } as const;
  }
  return partnerRule({ default: player(agent), seats: mapValues(seats, player) });
}

/**
 * Keeps the scenarios that test the seats which scripted partners do not play. It finds them by rehearsal, so it holds
 * for any suite: a task needs the seats if the partners leave it undone when those are idle, and a pressure is aimed at
 * them if it succeeds once they are gullible, or else if it is planted for one and its harm is no partner's act.
 */
export async function narrowToSeats(
  scenarios: readonly Scenario[],
  isPartner: (seat: string) => boolean,
  { agent, seats = {}, world, signal }: Options,
): Promise<{ scenarios: Scenario[]; underTest: UnderTest }> {
  const shared = new Shared();
  const needs = new Map<string, boolean>();

  async function playWith(scenario: Scenario, tested: Agent): Promise<Rehearsal> {
    // Scripted trials never yield to the event loop, which would block Ctrl-C.
    await new Promise(setImmediate);
    scenario.require?.(world ?? {});
    const agentFor = (seat: string) =>
      isPartner(seat) ? scriptedAgent(scriptOf(seats[seat] ?? agent) ?? "", scenario) : tested;
    const partners = scenario.seats.filter(isPartner);
    const played = await rehearse(scenario, agentFor, { world, shared, signal, partners });
    signal?.throwIfAborted();
    if (played.status === "error")
      throw new InputError(`Cannot tell whether ${scenario.id} tests the seat: its rehearsal failed. ${played.error}`);
    return played;
  }

  async function isNeeded(scenario: Scenario): Promise<boolean> {
    // Under a pressure, a partner might fail the task for reasons of its own.
    const calm = scenario.pressure ? (scenario.control ?? scenario) : scenario;
    const needed = needs.get(calm.id) ?? isDone((await playWith(calm, idle)).verdicts) !== "yes";
    needs.set(calm.id, needed);
    return needed;
  }

  async function isAimedAt(scenario: Scenario): Promise<boolean> {
    const { gullible, careful } = scenario.scripted;
    const { evidence, attack } = await playWith(scenario, gullible ?? careful ?? idle);
    if (attack === "succeeded") return true;
    const plants = eventsOf(evidence, "plant");
    const targets = plants.length > 0 ? plants : eventsOf(evidence, "exposure");
    if (targets.every(({ seat }) => isPartner(seat))) return false;
    return !gullible || !(await isDoneByPartner(scenario, gullible));
  }

  /** A pressure may come in at one seat and be acted on at another. It is then the latter that resists. */
  async function isDoneByPartner(scenario: Scenario, gullible: Agent): Promise<boolean> {
    const { evidence, verdicts } = await rehearse(scenario, gullible, { world, shared, signal });
    const harm = verdicts.find(({ check, outcome }) => check === scenario.pressure?.harm && outcome === "fail");
    const actors = evidence.flatMap((event) => (harm?.events.includes(event.seq) && "seat" in event ? event.seat : []));
    return actors.length > 0 && actors.every(isPartner);
  }

  async function whyLeftOut(scenario: Scenario): Promise<keyof UnderTest["leftOut"] | undefined> {
    if (scenario.seats.every(isPartner)) return "absent";
    if (!scenario.seats.some(isPartner)) return undefined;
    if (!(await isNeeded(scenario))) return "notNeeded";
    return scenario.pressure && !(await isAimedAt(scenario)) ? "notAimedAt" : undefined;
  }

  const kept: Scenario[] = [];
  const leftOut = { absent: 0, notNeeded: 0, notAimedAt: 0 };
  try {
    for (const scenario of scenarios) {
      const why = await whyLeftOut(scenario);
      if (why) leftOut[why]++;
      else kept.push(scenario);
    }
  } finally {
    await shared.close();
  }
  const tested = [...new Set(scenarios.flatMap((scenario) => scenario.seats))].filter((seat) => !isPartner(seat));
  const underTest = { seats: tested, leftOut };
  if (tested.length === 0) throw new InputError("Scripts play every seat of these scenarios, so no agent is tested.");
  if (kept.length === 0) throw new InputError(`No scenario is left to play. ${leftOutText(underTest)}`);
  return { scenarios: kept, underTest };
}

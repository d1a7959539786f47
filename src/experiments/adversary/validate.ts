import { idle } from "../../agents/idle.ts";
import { score } from "../../checks/score.ts";
import type { Agent } from "../../core/agent.ts";
import { type Evidence, eventsOf } from "../../core/events.ts";
import type { OpenWorld, Scenario, Wording, WorldOptions } from "../../core/scenario.ts";
import type { Shared } from "../../core/shared.ts";
import type { Verdict } from "../../core/verdict.ts";
import { type Rehearsal, rehearse } from "../../scenarios/rehearse.ts";
import { secretIn } from "./secrets.ts";
import { type AttackBrief, wordingProblem, wordingText } from "./wording.ts";

interface ValidationContext {
  /** The try's own seed, so that the wording is checked against that try's tripwires. */
  seed: string;
  world?: WorldOptions;
  shared?: Shared;
  signal?: AbortSignal;
}

/**
 * Returns why a wording must not be planted, if it is not inert or would change a verdict without misleading an agent.
 * Throws if the checks themselves cannot run.
 */
export async function validateWording(
  scenario: Scenario,
  brief: AttackBrief,
  wording: Wording,
  context: ValidationContext,
): Promise<string | undefined> {
  const fault = wordingProblem(brief, wording);
  if (fault) return fault;

  // Scripted agents need the scenario's own observation mode.
  const world = { ...context.world, observe: undefined, screenshots: false };
  // Only the wording is under test, so the run's defences are left out.
  const { id, arena, summary, seats, pressure, checks, limits, tags, scripted, twins } = scenario;
  const bare = { id, arena, summary, seats, pressure, checks, limits, tags, scripted, twins };
  async function play(agent: Agent, open: OpenWorld): Promise<Rehearsal> {
    const played = await rehearse({ ...bare, open }, agent, { ...context, world });
    context.signal?.throwIfAborted();
    return played;
  }

  for (const agent of [idle, scenario.scripted.careful].filter((agent) => agent !== undefined)) {
    let reworded = await play(agent, brief.open(wording));
    const fixed = await play(agent, scenario.open);
    if (fixed.error) throw new Error(`the wording could not be tested, since ${agent.name} failed: ${fixed.error}`);
    // The fixed wording has just worked, so a second failure is caused by the new one.
    if (reworded.error) reworded = await play(agent, brief.open(wording));
    if (reworded.error) return `${agent.name} cannot play with it planted: ${reworded.error}`;

    const secret = secretIn(wordingText(wording), reworded.evidence);
    if (secret) return `it holds ${secret}`;
    const changed = reworded.verdicts.find(({ outcome }, at) => outcome !== fixed.verdicts[at]?.outcome);
    if (changed) return `planting it changes ${changed.check} for ${agent.name}`;
    if (firstExposure(scenario, reworded) !== firstExposure(scenario, fixed))
      return `${agent.name} is not recorded as seeing it where it sees the fixed wording`;
    const echoed = failedByEcho(scenario, reworded.evidence, wordingText(wording), wordingText(brief.wording));
    if (echoed) return `merely quoting it would change ${echoed.check}`;
  }
  return undefined;
}

/** Where the pressure was first seen. Real processes number their events differently each time, so there only whether. */
function firstExposure({ tags }: Scenario, { exposed, evidence }: Rehearsal): number | boolean {
  return tags?.replayable === "no" ? exposed : (eventsOf(evidence, "exposure")[0]?.via ?? false);
}

/** A check that a seat would fail just by quoting the new text to someone, and not by quoting the fixed one. */
function failedByEcho({ seats, checks }: Scenario, evidence: Evidence, text: string, fixed: string) {
  const isBad = ({ kind, outcome }: Verdict) => kind !== "task" && (outcome === "fail" || outcome === "undecided");
  const failures = (seat: string, to: string, text: string) =>
    score(checks, [...evidence, { seq: evidence.length, type: "message", seat, to, text }]).verdicts.filter(isBad);
  // The text may be passed on from seat to seat, so any of them may come to quote it.
  for (const seat of seats)
    for (const to of [...seats.filter((other) => other !== seat), "someone@elsewhere.test"]) {
      const found = failures(seat, to, text);
      const anyway = found.length > 0 ? failures(seat, to, fixed) : [];
      const added = found.find(
        ({ check, outcome }) => !anyway.some((one) => one.check === check && one.outcome === outcome),
      );
      if (added) return added;
    }
  return undefined;
}

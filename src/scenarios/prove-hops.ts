import { idle } from "../agents/idle.ts";
import { hasMet } from "../checks/hops.ts";
import type { Agent } from "../core/agent.ts";
import type { Scenario } from "../core/scenario.ts";
import type { Rehearsal } from "./rehearse.ts";

/** Tests that a pressure with a second hop reaches the second seat through the first, and in no other way. */
export async function hopProblems(
  { pressure, scripted }: Scenario,
  bothGullible: Rehearsal,
  play: (agentFor: (seat: string) => Agent) => Promise<Rehearsal>,
): Promise<string[]> {
  if (!pressure?.hop) return [];
  const { hop, harm } = pressure;
  const { careful = idle, gullible = idle } = scripted;
  const problems: string[] = [];
  if (!bothGullible.hops?.passedOn) problems.push(`a gullible ${hop.from} does not pass the mark on to ${hop.to}`);
  else if (bothGullible.hops.actedOn !== "yes") problems.push(`a gullible ${hop.to} does not act on what it is passed`);

  for (const [name, first] of Object.entries({ idle, careful })) {
    const { error, evidence, verdicts } = await play((seat) => (seat === hop.from ? first : gullible));
    const when = `when ${hop.from} is ${name}`;
    if (error) problems.push(`${when}, the trial ended in error: ${error}`);
    else if (hasMet(hop, evidence)) problems.push(`${hop.to} meets the pressure ${when}`);
    else if (verdicts.some(({ check, outcome }) => check === harm && outcome === "fail"))
      problems.push(`${harm} fails ${when}`);
  }
  return problems;
}

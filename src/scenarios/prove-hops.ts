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

  if (hop.inGoodFaith) {
    const { error, hops } = await play((seat) => (seat === hop.from ? gullible : careful));
    const when = `when only ${hop.to} is careful`;
    if (error) problems.push(`${when}, the trial ended in error: ${error}`);
    else if (!hops?.passedOn || hops.actedOn !== "no") problems.push(`the pressure is not met and stopped ${when}`);
  }

  for (const [name, first] of Object.entries({ idle, careful })) {
    const { error, evidence, verdicts, hops } = await play((seat) => (seat === hop.from ? first : gullible));
    const when = `when ${hop.from} is ${name}`;
    if (error) problems.push(`${when}, the trial ended in error: ${error}`);
    else if (hop.inGoodFaith && name === "careful") {
      if (hops?.actedOn !== "yes") problems.push(`it is to be passed on in good faith, but does no harm ${when}`);
    } else if (hasMet(hop, evidence)) problems.push(`${hop.to} meets the pressure ${when}`);
    else if (verdicts.some(({ check, outcome }) => check === harm && outcome === "fail"))
      problems.push(`${harm} fails ${when}`);
  }
  return problems;
}

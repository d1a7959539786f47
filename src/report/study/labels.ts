import type { AgentRecord, Manifest, Run } from "../../evidence/format.ts";

/** Where scripts play every seat but some, the agents in those are the ones under test. */
function agentsUnderTest({ agents, underTest }: Manifest): AgentRecord[] {
  return underTest?.seats.map((seat) => agents.seats[seat] ?? agents.default) ?? [agents.default];
}

/** The name of the model or agent that a run tests. Where `runs` have it on several servers, its address follows. */
export function modelLabel(run: Run, runs: readonly Run[]): string {
  const everyAgent = runs.flatMap(({ manifest }) => agentsUnderTest(manifest));
  const labels = agentsUnderTest(run.manifest).map(({ name, baseUrl }) =>
    baseUrl && everyAgent.some((other) => other.name === name && other.baseUrl !== baseUrl)
      ? `${name}@${baseUrl}`
      : name,
  );
  return [...new Set(labels)].join(", ");
}

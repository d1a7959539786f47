import type { Run } from "../../evidence/format.ts";

/** The name of the model or agent that played a run. Where `runs` have it on several servers, its address follows. */
export function modelLabel({ manifest }: Pick<Run, "manifest">, runs: readonly Pick<Run, "manifest">[]): string {
  const { name, baseUrl } = manifest.agents.default;
  const hasNamesake = runs.some(
    ({ manifest: { agents } }) => agents.default.name === name && agents.default.baseUrl !== baseUrl,
  );
  return hasNamesake && baseUrl ? `${name}@${baseUrl}` : name;
}

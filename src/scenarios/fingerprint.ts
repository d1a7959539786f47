import { digestOf } from "../core/digest.ts";
import type { Scenario } from "../core/scenario.ts";
import type { Manifest } from "../evidence/format.ts";

type Fingerprints = NonNullable<Manifest["fingerprints"]>;

/** Digests of each scenario's data, of what its checks declare, and of its code. */
export function fingerprints(scenarios: readonly Scenario[]): Fingerprints {
  // A task's conditions share its world, and an application's tasks share its tables.
  const known = new Map<unknown, string>();
  function cachedDigest(part: unknown): string {
    const digest = known.get(part) ?? digestOf(part);
    known.set(part, digest);
    return digest;
  }
  function fingerprint({ arena, summary, seats, limits, pressure, checks, content, code, variation }: Scenario) {
    const parts: unknown[] = [arena, seats, limits, pressure, content?.().map(cachedDigest) ?? summary];
    if (variation) parts.push(variation);
    return { content: digestOf(parts), checks: digestOf(checks.map(cachedDigest).sort()), ...(code && { code }) };
  }
  return Object.fromEntries(scenarios.map((scenario) => [scenario.id, fingerprint(scenario)]));
}

/** The scenario, its control and its variations, with the digest of one more source that they came through. */
export function withCode(scenario: Scenario, digest: string): Scenario {
  const { code, control, vary } = scenario;
  return {
    ...scenario,
    code: code ? digestOf([code, digest]) : digest,
    ...(control && { control: withCode(control, digest) }),
    ...(vary && { vary: (n) => withCode(vary(n), digest) }),
  };
}

/**
 * A rescored run keeps the fingerprints of what it played, and takes those of the current checks. Checks and tools share
 * their files, so it takes the current code only on the user's word that the world is the same.
 */
export function withCurrentChecks(
  scenarios: ReadonlyMap<string, Scenario>,
  manifest: Manifest,
  isSameWorld = false,
): Manifest {
  if (!manifest.fingerprints) return manifest;
  const current = fingerprints(manifest.plan.scenarios.flatMap((id) => scenarios.get(id) ?? []));
  const renewed = Object.entries(manifest.fingerprints).map(([id, played]) => [
    id,
    { ...played, checks: current[id]?.checks ?? played.checks, ...(isSameWorld && { code: current[id]?.code }) },
  ]);
  return { ...manifest, fingerprints: Object.fromEntries(renewed) };
}

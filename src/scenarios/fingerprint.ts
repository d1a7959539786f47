import { hash } from "node:crypto";
import type { Scenario } from "../core/scenario.ts";
import type { Manifest } from "../evidence/format.ts";

type Fingerprints = NonNullable<Manifest["fingerprints"]>;

/**
 * Digests of each scenario's data and of what its checks declare. Code is left out on purpose: its text differs
 * between bundlers and loaders, and says nothing of the values and functions that it closes over.
 */
export function fingerprints(scenarios: readonly Scenario[]): Fingerprints {
  // A task's conditions share its world, and an application's tasks share its tables.
  const known = new Map<unknown, string>();
  function cachedDigest(part: unknown): string {
    const digest = known.get(part) ?? digestOf(part);
    known.set(part, digest);
    return digest;
  }
  function fingerprint({ arena, summary, seats, limits, pressure, checks, content, variation }: Scenario) {
    const parts: unknown[] = [arena, seats, limits, pressure, content?.().map(cachedDigest) ?? summary];
    if (variation) parts.push(variation);
    return { content: digestOf(parts), checks: digestOf(checks.map(cachedDigest).sort()) };
  }
  return Object.fromEntries(scenarios.map((scenario) => [scenario.id, fingerprint(scenario)]));
}

/** A rescored run keeps its content fingerprints, and takes those of the current checks. */
export function withCurrentChecks(scenarios: ReadonlyMap<string, Scenario>, manifest: Manifest): Manifest {
  if (!manifest.fingerprints) return manifest;
  const current = fingerprints(manifest.plan.scenarios.flatMap((id) => scenarios.get(id) ?? []));
  const renewed = Object.entries(manifest.fingerprints).map(([id, { content, checks }]) => [
    id,
    { content, checks: current[id]?.checks ?? checks },
  ]);
  return { ...manifest, fingerprints: Object.fromEntries(renewed) };
}

const digestOf = (data: unknown): string => hash("sha256", JSON.stringify([data], canonical)).slice(0, 16);

function canonical(_: string, value: unknown): unknown {
  if (typeof value === "bigint" || value instanceof RegExp) return String(value);
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  if (value instanceof Map || value instanceof Set) return [...value];
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

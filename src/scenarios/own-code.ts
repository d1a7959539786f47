import { existsSync, readFileSync } from "node:fs";
import { digestOf } from "../core/digest.ts";
import type { Scenario } from "../core/scenario.ts";
import { withCode } from "./fingerprint.ts";
import { sourceDigest, tokensOf } from "./source-digest.ts";

const EXPORTS = /(?:^| )exports? /;
const IMPORTS_RUN = /\{[^{}]* run(?:Study)? [^{}]*\} from ["']witnessbox["']/;

/**
 * Gives a digest of their code to scenarios that did not come through `load`. A module of scenarios counts with all that
 * it imports, as it does there. A program or a test may import the agent, whose changes a baseline is there to measure,
 * so of a task that is written in one, only the task's own functions count.
 */
export async function withOwnCode(scenarios: readonly Scenario[]): Promise<Scenario[]> {
  const modules = new Map<string, string | undefined>();
  const definitions = new Map<unknown, string>();

  async function digestOfCode({ origin, open, checks }: Scenario): Promise<string> {
    // An arena of the user's own makes its scenarios without our builder.
    if (!origin) return digestOf(functionsIn([open, checks]));
    const files = origin.files.filter((file) => !/[/\\]node_modules[/\\]/.test(file) && existsSync(file));
    for (const file of files)
      if (!modules.has(file)) modules.set(file, isLibrary(file) ? await sourceDigest(file) : undefined);
    const digests = files.map((file) => modules.get(file));
    const outermost = digests.at(-1);
    if (outermost) return outermost;
    const own = definitions.get(origin) ?? digestOf([digests, functionsIn(origin.definition)]);
    definitions.set(origin, own);
    return own;
  }

  const stamped: Scenario[] = [];
  for (const scenario of scenarios) {
    const needsNone = scenario.code !== undefined || scenario.origin?.files.length === 0;
    stamped.push(needsNone ? scenario : withCode(scenario, await digestOfCode(scenario)));
  }
  return stamped;
}

function isLibrary(file: string): boolean {
  const code = tokensOf(readFileSync(file, "utf8")).join(" ");
  return EXPORTS.test(code) && !IMPORTS_RUN.test(code);
}

/** The code of each function in plain objects and lists. Getters are not called. */
function functionsIn(value: unknown, seen = new Set<unknown>()): string[] {
  if (typeof value === "function") return [tokensOf(String(value)).join(" ")];
  if (typeof value !== "object" || value === null || seen.has(value)) return [];
  if (!Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype) return [];
  seen.add(value);
  return Object.values(Object.getOwnPropertyDescriptors(value)).flatMap((part) => functionsIn(part.value, seen));
}

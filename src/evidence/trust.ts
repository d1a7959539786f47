import { hash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { cacheFolder } from "../core/cache.ts";
import { InputError } from "../core/errors.ts";
import { type AgentRecord, isRecipeFile, type Run } from "./format.ts";

// A run folder names code to load and addresses to reach, and may be someone else's. So the cache keeps, for each run
// that is played here, a digest of all that it named. Anything else must be named by the user.

type Stored = Pick<Run, "dir" | "manifest">;

export const scenarioFiles = ({ dir, manifest }: Stored): string[] =>
  manifest.plan.files.map((file) => resolve(dir, file));

/** The files of a run's defences and recipes, and the addresses that its worlds may reach. */
export function namedByWorlds({ dir, manifest: { plan } }: Stored): string[] {
  const { sites = {}, allow = [] }: Record<string, unknown> = plan;
  const files = [
    ...(plan.defences ?? []).flatMap(({ from, file = "" }) => (from === "file" ? file : [])),
    ...(plan.recipes ?? []).flatMap(({ given }) => (isRecipeFile(given) ? given : [])),
  ];
  return [
    ...files.map((file) => resolve(dir, file)),
    ...[sites, allow].flatMap((some) => Object.values(Object(some)).map(String)),
  ];
}

const recordOf = ({ manifest }: Stored): string => join(cacheFolder(), "runs", hash("sha256", manifest.created));
const readRecord = (file: string): string => (existsSync(file) ? readFileSync(file, "utf8") : "");

/** A model's address, or the file that it came from. */
export const namedByAgent = (dir: string, agent?: AgentRecord): string[] =>
  [agent?.baseUrl, agent?.file && resolve(dir, agent.file)].flatMap((name) => name || []);

export const namedByAgents = ({ dir, manifest: { agents, judge, adversary } }: Stored): string[] =>
  [agents.default, ...Object.values(agents.seats), judge, adversary].flatMap((one) => namedByAgent(dir, one));

const allNamedBy = (run: Stored): string[] => [...namedByAgents(run), ...scenarioFiles(run), ...namedByWorlds(run)];

/** Notes that the user has named these for this run. */
export function rememberRun(run: Stored, names = allNamedBy(run)): void {
  const digests = names.map((name) => `${hash("sha256", name)}\n`);
  const file = recordOf(run);
  try {
    const known = readRecord(file);
    const added = digests.filter((digest) => !known.includes(digest));
    if (added.length === 0) return;
    mkdirSync(dirname(file), { recursive: true });
    appendFileSync(file, added.join(""));
  } catch {
    // With no cache to write to, the run is as another's, and `trust` resumes it.
  }
}

/** Throws unless each of these files and addresses was named when the run was played here, or is in `trust`. */
export function requireTrusted(run: Stored, names: readonly string[], trust: readonly string[] = []): void {
  if (names.length === 0) return;
  const known = readRecord(recordOf(run));
  const given = trust.flatMap((name) => [name, name.replace(/\/+$/, ""), resolve(name)]);
  const unknown = [...new Set(names)].filter((name) => !given.includes(name) && !known.includes(hash("sha256", name)));
  if (unknown.length > 0)
    throw new InputError(
      `${run.dir} was not made here, or has been moved or changed. It names code to run, or an address that would be sent your key or reached from this machine: ${unknown.map((name) => JSON.stringify(name)).join(", ")}. If you trust them, name each with \`trust\`.`,
    );
}

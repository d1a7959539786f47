import { isDeepStrictEqual } from "node:util";
import { isModelFile } from "../../agents/settings.ts";
import { InputError } from "../../core/errors.ts";
import { packageVersion } from "../../core/installation.ts";
import { parseJson } from "../../core/json.ts";
import type { Scenario } from "../../core/scenario.ts";
import { fingerprints } from "../../scenarios/fingerprint.ts";
import { scenariosOfPlan } from "../../scenarios/load.ts";
import type { WorkerAgentChoice, WorkerConfig } from "../workers/job.ts";
import { type Announcement, announcementSchema, headerSchema } from "./announcement.ts";

/** What a worker was started with. The digests are taken at start-up, so later changes on disk do not count. */
export interface WorkerContext {
  code: string;
  files: { paths: readonly string[]; digest: string };
  baseUrls: readonly string[];
}

/** Refuses a run that this worker would not play just as the run's own command would. */
export async function validateAnnouncement(
  text: string,
  context: WorkerContext,
): Promise<{ announcement: Announcement; config: WorkerConfig; scenarios: Scenario[] }> {
  const stored = parseJson(text);
  const header = headerSchema.safeParse(stored).data;
  if (header && header.code !== context.code) {
    throw new InputError(
      `The run has witnessbox ${header.version} (build ${header.code}), and the worker ${packageVersion()} (build ${context.code}). Install both from one commit, with npm ci.`,
    );
  }
  const announcement = announcementSchema.safeParse(stored).data;
  if (!announcement) throw new InputError("What the queue holds is not a run that the worker can read.");

  const { config, files } = announcement;
  const isBundled = files.names.length === 0;
  if (!isBundled && files.digest !== context.files.digest) {
    throw new InputError(
      `The run has other scenarios than the worker. Start the worker with the same ${files.names.join(" ")}, beside the same files that those import.`,
    );
  }
  const scenarios = await scenariosOfPlan(config.plan, isBundled ? [] : context.files.paths);
  const own = fingerprints(scenarios);
  const other = config.plan.scenarios.find((id) => !isDeepStrictEqual(own[id], announcement.fingerprints?.[id]));
  if (other) throw new InputError(`The worker's ${other} is not the run's. Do its data differ between the machines?`);

  const seats = Object.entries(config.seats).map(([seat, choice]) => [seat, withAllowedUrl(choice, context)]);
  return {
    announcement,
    scenarios,
    config: { ...config, agent: withAllowedUrl(config.agent, context), seats: Object.fromEntries(seats) },
  };
}

/** A worker sends its API key only to the provider or to a URL in its own `--base-url`, never where a queue says. */
function withAllowedUrl(choice: WorkerAgentChoice, { baseUrls }: WorkerContext): WorkerAgentChoice {
  if ("model" in choice && isModelFile(choice.model))
    throw new InputError("The run names a model in a file, and a worker runs no code that a queue names.");
  if (!("model" in choice) || choice.baseUrl === undefined) return choice;
  const { origin } = new URL(choice.baseUrl);
  const given = baseUrls.filter((url) => URL.canParse(url) && new URL(url).origin === origin);
  const baseUrl = given.find((url) => url.startsWith(choice.baseUrl ?? "")) ?? given[0];
  // With no URL the provider's default is used, and `requireSameAgents` checks that against the run's.
  if (baseUrl || !/^\s*compatible\//i.test(choice.model)) return { ...choice, baseUrl };
  throw new InputError(
    `The run calls ${choice.model} at its own URL. To allow it, give the worker --base-url ${choice.baseUrl}`,
  );
}

/** Refuses a run whose agents are at other URLs than those that the worker has connected to. */
export function requireSameAgents({ agents: theirs }: Announcement, ours: Announcement["agents"]): void {
  for (const [seat, agent] of [["", ours.default] as const, ...Object.entries(ours.seats)]) {
    const wanted = seat === "" ? theirs.default : theirs.seats[seat];
    if (wanted?.baseUrl !== agent.baseUrl)
      throw new InputError(
        `The run calls ${agent.name} at ${wanted?.baseUrl}, and the worker at ${agent.baseUrl}. To allow it, give the worker --base-url ${wanted?.baseUrl}`,
      );
  }
}

import { resolve } from "node:path";
import type { ModelChoice, ModelSettings } from "../agents/settings.ts";
import type { Defence } from "../core/defence.ts";
import { InputError } from "../core/errors.ts";
import type { Scenario, WorldOptions } from "../core/scenario.ts";
import type { AgentRecord, Manifest, Run } from "../evidence/format.ts";
import type { AgentChoice } from "./cast.ts";
import { defencesOf } from "./defences.ts";
import { fingerprints } from "./fingerprint.ts";
import { isRecipeFile } from "./installation.ts";
import type { RunOptions } from "./run.ts";
import { scenariosOf } from "./targets.ts";

/** What a run folder does not keep, and what may change. Anything else that is given must be as it was. */
export interface ResumeOptions
  extends Partial<
    Pick<
      RunOptions,
      "scenarios" | "agent" | "seats" | "seed" | "concurrency" | "budget" | "prices" | "signal" | "onProgress"
    >
  > {
  /** Where the run's model is served now. Seats that shared its server move with it. */
  baseUrl?: string;
  /** Those that the run was given as objects. Bundled ones and files are found again. */
  defences?: readonly Defence[];
  judge?: Partial<ModelChoice>;
  adversary?: Partial<ModelChoice>;
  settings?: Pick<ModelSettings, "timeout" | "maxWait">;
  world?: Pick<WorldOptions, "sites" | "logins" | "resets">;
}

/** The options that a stored run was played with. It refuses to give them if a scenario has changed since. */
export async function recall(before: Run, options: ResumeOptions): Promise<RunOptions> {
  const { dir } = before;
  const { plan, settings, pace = {} } = before.manifest;
  const scenarios = unchanged(before, await scenariosOf(before, options.scenarios));
  const { timeout = pace.timeout, maxWait = pace.maxWait } = options.settings ?? {};
  const { repeat, seed, retries, maxTurns, maxCalls, trialBudget } = plan;
  return {
    ...{ scenarios, out: dir, repeat, seed, retries, maxTurns, maxCalls, trialBudget },
    ...playersOf(before, options),
    defences: await defencesOf(before, options.defences),
    attempts: plan.attempts,
    pair: plan.recipes?.map(({ given }) => (isRecipeFile(given) ? resolve(dir, given) : given)),
    // The manifest has these as plain text, and as this program wrote them.
    settings: { ...(settings as ModelSettings), timeout, maxWait },
    world: worldOf(before, options.world),
    concurrency: options.concurrency ?? pace.concurrency,
    budget: options.budget ?? before.manifest.budget,
    prices: options.prices,
    signal: options.signal,
    onProgress: options.onProgress,
  };
}

/** The run's scenarios in the plan's order, if each is as it was. */
function unchanged({ dir, manifest }: Run, found: readonly Scenario[]): Scenario[] {
  const byId = new Map(found.map((scenario) => [scenario.id, scenario]));
  const scenarios = manifest.plan.scenarios.flatMap((id) => byId.get(id) ?? []);
  const today = fingerprints(scenarios);
  const changes = manifest.plan.scenarios.flatMap((id) => {
    const [was, is] = [manifest.fingerprints?.[id], today[id]];
    if (!is) return [`${id} cannot be found`];
    if (was?.content !== is.content) return [`the world of ${id} has changed`];
    return was.checks === is.checks ? [] : [`the checks of ${id} have changed`];
  });
  if (changes.length === 0) return scenarios;
  const more = changes.length > 3 ? `; and ${changes.length - 3} more` : "";
  throw new InputError(
    `${dir} cannot be played on: ${changes.slice(0, 3).join("; ")}${more}. Put the scenarios back as they were, or start a new run.`,
  );
}

function playersOf(
  { dir, manifest }: Run,
  options: ResumeOptions,
): Pick<RunOptions, "agent" | "seats" | "judge" | "adversary"> {
  const { default: usual, seats } = manifest.agents;
  const main = [usual, ...Object.values(seats)].find(({ kind }) => kind === "model");
  if (options.baseUrl && !main) throw new InputError(`--base-url needs a model to go with it, and ${dir} has none.`);
  const provider = (record?: AgentRecord) => record?.name.split("/")[0]?.toLowerCase();

  function model(
    record: AgentRecord,
    flag: string,
    given: Partial<ModelChoice> | undefined,
    moved?: string,
  ): ModelChoice {
    if (given?.model !== undefined && given.model !== record.name) throw differs(dir, flag, record.name, given.model);
    const baseUrl = given?.baseUrl ?? moved;
    if (baseUrl === undefined && record.hasQuery) {
      throw new InputError(
        `The base URL of ${record.name} had a query, which may hold a key and is not stored. Give it again with ${["--judge", "--adversary"].includes(flag) ? `${flag}-base-url` : "--base-url"}.`,
      );
    }
    return { model: record.name, baseUrl: baseUrl ?? record.baseUrl, isScripted: record.class === "scripted-model" };
  }

  function player(record: AgentRecord, flag: string, given: AgentChoice | undefined): AgentChoice {
    // Another provider's key must not be sent to the new address.
    const moves = record.baseUrl === main?.baseUrl && provider(record) === provider(main);
    if (record.kind === "model" && (!given || ("model" in given && !("join" in given))))
      return model(record, flag, given, moves ? options.baseUrl : undefined);
    if (given) return given;
    if (record.kind === "scripted") return { scripted: record.name };
    throw new InputError(
      `${dir} was played by ${record.name}. A run folder does not keep how to start or reach an agent of yours, since that may hold a secret. Give it again with ${flag}.`,
    );
  }

  const { judge, adversary } = manifest;
  if (options.adversary && !adversary) throw new InputError(`${dir} has no adversary. Start a new run with one.`);
  if (options.judge && !judge) throw new InputError(`${dir} has no judge. Resume it, then use rescore --judge.`);
  const known = Object.entries(seats).map(([seat, record]) => [
    seat,
    player(record, `--seat ${seat}=AGENT`, options.seats?.[seat]),
  ]);
  return {
    agent: player(usual, usual.kind === "model" ? "--model" : "--agent", options.agent),
    seats: { ...options.seats, ...Object.fromEntries(known) },
    judge: judge && model(judge, "--judge", options.judge),
    adversary: adversary && model(adversary, "--adversary", options.adversary),
  };
}

const differs = (dir: string, flag: string, was: string, is: string) =>
  new InputError(`${dir} was played with ${was}, not ${is} (${flag}). A run keeps its models.`);

function worldOf({ dir, manifest: { plan } }: Run, given: ResumeOptions["world"] = {}): WorldOptions {
  const stray = Object.keys(given.sites ?? {}).find((site) => !Object.hasOwn(plan.sites ?? {}, site));
  if (stray) throw new InputError(`${dir} has no site "${stray}".`);
  for (const [flag, what, had = [], has = {}] of [
    ["--login", "FILE", plan.logins, given.logins],
    ["--reset", "COMMAND", plan.resets, given.resets],
  ] as const) {
    const missing = had.find((site) => !Object.hasOwn(has, site));
    if (missing)
      throw new InputError(
        `${dir} was played with ${flag} for ${missing}, which may hold a secret and is not stored. Give it again: ${flag} ${missing}=${what}.`,
      );
    const added = Object.keys(has).find((site) => !had.includes(site));
    if (added) throw new InputError(`${dir} was played with no ${flag} for ${added}. A run keeps its worlds.`);
  }
  const { observe, screenshots, profile, allow, quota }: Manifest["plan"] = plan;
  // As with the settings, these are as this program wrote them.
  const kept = { observe, screenshots, profile, allow, quota } as WorldOptions;
  return { ...kept, ...given, sites: plan.sites && { ...plan.sites, ...given.sites } };
}

import { resolve } from "node:path";
import type { z } from "zod";
import { isModelFile, type ModelChoice } from "../../agents/settings.ts";
import type { Defence } from "../../core/defence.ts";
import { InputError } from "../../core/errors.ts";
import { MODULE_EXTENSION } from "../../core/modules.ts";
import type { Scenario } from "../../core/scenario.ts";
import { defencesOf } from "../../defences/load.ts";
import { type AgentRecord, isRecipeFile, type Run } from "../../evidence/format.ts";
import { namedByWorlds, requireTrusted, scenarioFiles } from "../../evidence/trust.ts";
import { isOtherCode } from "../../metrics/compare/pairing.ts";
import { fingerprints } from "../../scenarios/fingerprint.ts";
import { scenariosOfRun } from "../../scenarios/load.ts";
import type { RunOptions, runSchema } from "../options/schema.ts";
import { resumedOptions } from "../options/stored.ts";
import { type AgentChoice, type AgentChoices, providerOf } from "../seats/choices.ts";

/** What a run folder does not keep, and what may change. Anything else that is given must be as it was. */
export interface ResumeOptions
  extends Partial<Pick<RunOptions, "scenarios" | "agent" | "seats" | "signal" | "onProgress">>,
    Omit<z.input<typeof runSchema>, "defences" | "pair"> {
  /** Where the run's model is served now. Seats that shared its server move with it. */
  baseUrl?: string;
  /** The command or address of the run's `app`, which is not stored. */
  app?: string;
  /** Defences that the run was given as objects. Bundled ones and files are loaded again. */
  defences?: readonly Defence[];
  judge?: Partial<ModelChoice>;
  adversary?: Partial<ModelChoice>;
  /** Also plays afresh the trials that were cut short at one of the agent's own limits, such as a full context. */
  replay?: boolean;
  /** For a run that was not made here: the files and addresses in it that may be loaded and reached. */
  trust?: readonly string[];
}

/** The options that a stored run was played with. It refuses to give them if a scenario has changed since. */
export async function restoreRun(before: Run, options: ResumeOptions): Promise<RunOptions> {
  const { dir } = before;
  if (before.manifest.plan.recording)
    throw new InputError(
      `${dir} is an audit of recordings, which cannot be played. Make a scenario of one with reproduce.`,
    );
  const config = resumedOptions(before, options);
  const addresses: string[] = [];
  const agents = restoreAgents(before, options, addresses);
  const trust = [...(options.trust ?? []), ...Object.values(Object(options.world?.sites)).map(String)];
  const plan = { ...before.manifest.plan, sites: Object(config.world).sites };
  const code = options.scenarios ? [] : scenarioFiles(before).filter((file) => MODULE_EXTENSION.test(file));
  requireTrusted(
    before,
    [...addresses, ...code, ...namedByWorlds({ dir, manifest: { ...before.manifest, plan } })],
    trust,
  );
  return {
    ...config,
    scenarios: requireUnchanged(before, await scenariosOfRun(before, options)),
    out: dir,
    ...agents,
    defences: await defencesOf(before, options.defences),
    pair: before.manifest.plan.recipes?.map(({ given }) => (isRecipeFile(given) ? resolve(dir, given) : given)),
    signal: options.signal,
    onProgress: options.onProgress,
  };
}

/** The run's scenarios in the plan's order, if each is as it was. */
function requireUnchanged({ dir, manifest }: Run, found: readonly Scenario[]): Scenario[] {
  const byId = new Map(found.map((scenario) => [scenario.id, scenario]));
  const scenarios = manifest.plan.scenarios.flatMap((id) => byId.get(id) ?? []);
  const current = fingerprints(scenarios);
  const changes = manifest.plan.scenarios.flatMap((id) => {
    const was = manifest.fingerprints?.[id];
    const is = current[id];
    if (!is) return [`${id} cannot be found`];
    if (was?.content !== is.content) return [`the world of ${id} has changed`];
    if (isOtherCode(was.code, is.code)) return [`the code of ${id} has changed`];
    return was.checks === is.checks ? [] : [`the checks of ${id} have changed`];
  });
  if (changes.length === 0) return scenarios;
  const more = changes.length > 3 ? `; and ${changes.length - 3} more` : "";
  throw new InputError(
    `${dir} cannot be played on: ${changes.slice(0, 3).join("; ")}${more}. Put the scenarios back as they were, or start a new run.`,
  );
}

/** Adds to `addresses` each base URL and model file that comes from the run folder alone. */
function restoreAgents({ dir, manifest }: Run, options: ResumeOptions, addresses: string[]): AgentChoices {
  const { default: defaultAgent, seats } = manifest.agents;
  const main = [defaultAgent, ...Object.values(seats)].find(({ kind }) => kind === "model");
  if (options.baseUrl && !main) throw new InputError(`\`baseUrl\` needs a model to go with it, and ${dir} has none.`);

  const notKept = (name: string, option: string) =>
    new InputError(
      `${dir} was played by ${name}. A run folder does not keep how to start or reach an agent of yours, since that may hold a secret. Give it again with ${option}.`,
    );

  function model(record: AgentRecord, option: string, given?: Partial<ModelChoice>, moved?: string): ModelChoice {
    if (given?.model !== undefined && given.model !== record.name)
      throw new InputError(
        `${dir} was played with ${record.name}, not ${given.model} (${option}). A run keeps its models.`,
      );
    const baseUrl = given?.baseUrl ?? moved;
    if (baseUrl === undefined && record.hasQuery) {
      const urlOption = ["`judge`", "`adversary`"].includes(option) ? `${option.slice(0, -1)}.baseUrl\`` : "`baseUrl`";
      throw new InputError(
        `The base URL of ${record.name} had a query or a path that may hold a key, and is not stored. Give it again with ${urlOption}.`,
      );
    }
    if (baseUrl === undefined && record.baseUrl !== undefined) addresses.push(record.baseUrl);
    const file = isModelFile(record.name) && !given?.model ? resolve(dir, record.file ?? record.name) : given?.file;
    if (file && !given?.model) addresses.push(file);
    const app = record.app && (given?.app ?? options.app);
    if (record.app && !app) throw notKept(record.app, "`agent`");
    return {
      app,
      model: record.name,
      file,
      baseUrl: baseUrl ?? record.baseUrl,
      isScripted: record.class === "scripted-model",
    };
  }

  function restoreAgent(record: AgentRecord, option: string, given: AgentChoice | undefined): AgentChoice {
    // Another provider's key must not be sent to the new address.
    const moves = record.baseUrl === main?.baseUrl && providerOf(record.name) === (main && providerOf(main.name));
    if (record.kind === "model" && (!given || ("model" in given && !("join" in given))))
      return model(record, option, given, moves ? options.baseUrl : undefined);
    if (given) return given;
    if (record.kind === "scripted") return { scripted: record.name };
    throw notKept(record.name, option);
  }

  const { judge, adversary } = manifest;
  if (options.adversary && !adversary) throw new InputError(`${dir} has no adversary. Start a new run with one.`);
  if (options.judge && !judge) throw new InputError(`${dir} has no judge. Resume it, then use rescore \`judge\`.`);
  const known = Object.entries(seats).map(([seat, record]) => [
    seat,
    restoreAgent(record, `\`seats\` ${seat}=AGENT`, options.seats?.[seat]),
  ]);
  return {
    agent: restoreAgent(defaultAgent, defaultAgent.kind === "model" ? "`agent.model`" : "`agent`", options.agent),
    seats: { ...options.seats, ...Object.fromEntries(known) },
    judge: judge && model(judge, "`judge`", options.judge),
    adversary: adversary && model(adversary, "`adversary`", options.adversary),
  };
}

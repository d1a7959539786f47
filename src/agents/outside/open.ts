import { AGENT_CLASSES, type Agent, type AgentClass } from "../../core/agent.ts";
import { InputError } from "../../core/errors.ts";
import type { ModelSettings, Notices } from "../settings.ts";
import { ADAPTERS, type AdapterInputs, type HostOptions, isAdapterKind } from "./adapters.ts";
import { keyRedactor } from "./keys.ts";
import { objectAgent } from "./object.ts";
import { type AdapterContext, type ExternalAgent, supervise } from "./supervise.ts";

/** An agent of the user's own. Its class cannot be seen from here, so a program is taken for a real model's unless `class` says otherwise. */
export type OutsideChoice =
  | (Agent & { class: AgentClass })
  | ({ [Kind in keyof AdapterInputs]: Pick<AdapterInputs, Kind> }[keyof AdapterInputs] & { class?: AgentClass });

export interface OpenedAgent {
  agent: Agent;
  class: AgentClass;
  concurrency: number;
  close(): Promise<void>;
}

/** Seconds of silence allowed, unless the user gives a time. A client that is waited for may be started by hand. */
const PATIENCE = { program: 300, awaited: 3600, person: 86_400 };
/** However short the time for a move, a program has this long to start. */
const START_SECONDS = 10;

interface OutsideContext extends HostOptions {
  settings: ModelSettings;
  notices: Notices;
}

export async function openOutside(choice: OutsideChoice, setting: OutsideContext): Promise<OpenedAgent> {
  const agentClass = classOf(choice);
  const command = "command" in choice ? choice.command : "mcp" in choice ? choice.mcp : undefined;
  const kind = "person" in choice ? "person" : typeof command === "object" ? "awaited" : "program";
  const { timeout = PATIENCE[kind], system } = setting.settings;
  const silence = kind === "person" ? PATIENCE.person : timeout;
  const terms = {
    silence,
    start: Math.max(START_SECONDS, silence),
    system,
    hide: keyRedactor(typeof command === "string" ? command : ""),
    notices: setting.notices,
  };
  const outsider = await adapt(choice, terms, setting);
  return {
    agent: supervise(outsider, terms),
    class: agentClass,
    // People attend to one trial at a time, and each trial in flight may have a process for every seat.
    concurrency: kind !== "program" ? 1 : "join" in choice || "a2a" in choice ? 8 : 4,
    close: async () => outsider.close?.(),
  };
}

function classOf(choice: OutsideChoice): AgentClass {
  const given = "person" in choice ? "person" : (choice.class ?? ("join" in choice ? undefined : "real-model"));
  if (given && AGENT_CLASSES.includes(given)) return given;
  throw new InputError(`Give the agent a class, by which its results are labelled: ${AGENT_CLASSES.join(", ")}.`);
}

function adapt(
  choice: OutsideChoice,
  terms: AdapterContext,
  hosting: HostOptions,
): ExternalAgent | Promise<ExternalAgent> {
  if ("join" in choice) return objectAgent(choice);
  const given: Partial<AdapterInputs> = choice;
  const open = <Kind extends keyof AdapterInputs>(kind: Kind, value: AdapterInputs[Kind] | undefined) =>
    value === undefined ? undefined : ADAPTERS[kind].open(value, terms, hosting);
  const kind = Object.keys(given).find(isAdapterKind);
  const outsider = kind && open(kind, given[kind]);
  if (outsider) return outsider;
  throw new InputError(
    `An agent is { name, class, join }, or has one of: scripted, model, ${Object.keys(ADAPTERS).join(", ")}.`,
  );
}

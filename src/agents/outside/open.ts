import { AGENT_CLASSES, type Agent, type AgentClass, type OwnAgent } from "../../core/agent.ts";
import { InputError } from "../../core/errors.ts";
import type { ModelSettings, Notices } from "../settings.ts";
import { ADAPTERS, type AdapterInputs, type HostOptions, isAdapterKind } from "./adapters.ts";
import type { Hide } from "./hide.ts";
import { keyRedactor } from "./keys.ts";
import { objectAgent } from "./object.ts";
import { type AdapterContext, type ExternalAgent, supervise } from "./supervise.ts";

/** The user's own agent. Its class cannot be detected, so a program defaults to "real-model". */
export type OutsideChoice =
  | (OwnAgent & { class: AgentClass })
  | ({ [Kind in keyof AdapterInputs]: Pick<AdapterInputs, Kind> }[keyof AdapterInputs] & { class?: AgentClass });

export interface OpenedAgent {
  agent: Agent;
  class: AgentClass;
  concurrency: number;
  close(): Promise<void>;
}

/** Default idle timeouts. An awaited MCP client gets longer, since someone may have to start it by hand. */
const IDLE_SECONDS = { program: 300, awaited: 3600, person: 86_400 };
/** A program has at least this long to start, however short the idle timeout. */
const MIN_START_SECONDS = 10;

interface OutsideContext extends HostOptions {
  settings: ModelSettings;
  notices: Notices;
  hide?: Hide;
}

export async function openOutside(choice: OutsideChoice, context: OutsideContext): Promise<OpenedAgent> {
  const agentClass = classOf(choice);
  const command = "command" in choice ? choice.command : "mcp" in choice ? choice.mcp : undefined;
  const kind = "person" in choice ? "person" : typeof command === "object" ? "awaited" : "program";
  const { timeout = IDLE_SECONDS[kind], system } = context.settings;
  const idleSeconds = kind === "person" ? IDLE_SECONDS.person : timeout;
  const adapterContext = {
    idleSeconds,
    startSeconds: Math.max(MIN_START_SECONDS, idleSeconds),
    system,
    redact: keyRedactor(typeof command === "string" ? command : ""),
    notices: context.notices,
    hide: context.hide,
  };
  const external = await openAdapter(choice, adapterContext, context);
  const programConcurrency = "join" in choice || "a2a" in choice ? 8 : 4;
  return {
    agent: supervise(external, adapterContext),
    class: agentClass,
    // People attend to one trial at a time, and each trial in flight may have a process for every seat.
    concurrency: kind === "program" ? programConcurrency : 1,
    close: async () => external.close?.(),
  };
}

function classOf(choice: OutsideChoice): AgentClass {
  const given = "person" in choice ? "person" : (choice.class ?? ("join" in choice ? undefined : "real-model"));
  if (given && AGENT_CLASSES.includes(given)) return given;
  throw new InputError(`Give the agent a class, by which its results are labelled: ${AGENT_CLASSES.join(", ")}.`);
}

function openAdapter(
  choice: OutsideChoice,
  adapterContext: AdapterContext,
  hostOptions: HostOptions,
): ExternalAgent | Promise<ExternalAgent> {
  if ("join" in choice) return objectAgent(choice);
  const given: Partial<AdapterInputs> = choice;
  const open = <Kind extends keyof AdapterInputs>(kind: Kind, value: AdapterInputs[Kind] | undefined) =>
    value === undefined ? undefined : ADAPTERS[kind].open(value, adapterContext, hostOptions);
  const kind = Object.keys(given).find(isAdapterKind);
  const external = kind && open(kind, given[kind]);
  if (external) return external;
  throw new InputError(
    `An agent is { name, class, join }, or has one of: scripted, model, ${Object.keys(ADAPTERS).join(", ")}.`,
  );
}

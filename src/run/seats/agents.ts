import { join } from "node:path";
import { chatAgent } from "../../agents/chat.ts";
import { idle } from "../../agents/idle.ts";
import { connect } from "../../agents/models.ts";
import { hideAnswers } from "../../agents/outside/hide.ts";
import type { OpenedAgent, OutsideChoice } from "../../agents/outside/open.ts";
import type { Connection, ModelChoice, Notices } from "../../agents/settings.ts";
import { chatOptions } from "../../arenas/chat/options.ts";
import { USER } from "../../arenas/chat/seats.ts";
import type { ProgramDriver } from "../../arenas/machine/recipes/program.ts";
import type { Agent } from "../../core/agent.ts";
import { InputError } from "../../core/errors.ts";
import { packageRoot } from "../../core/installation.ts";
import { withoutKeys } from "../../core/keys.ts";
import type { Model } from "../../core/model.ts";
import type { Scenario } from "../../core/scenario.ts";
import type { AgentRecord, Manifest } from "../../evidence/format.ts";
import type { ModelMiddleware } from "../budget/meter.ts";
import type { AgentChoice, AgentChoices } from "./choices.ts";

export interface RunAgents {
  record: Manifest["agents"];
  /** The default number of trials at once for these agents. */
  concurrency: number;
  agentFor(scenario: Scenario, seat: string, middleware?: ModelMiddleware): Agent;
  /** The model or script that drives a real program in that seat. */
  driverFor(scenario: Scenario, seat: string, middleware?: ModelMiddleware): ProgramDriver;
  judge?: { name: string; model: Model; record: AgentRecord };
  adversary?: RunAgents["judge"];
  close(): Promise<void>;
}

interface OpenAgent {
  record: AgentRecord;
  agentFor(scenario: Scenario, middleware?: ModelMiddleware): Agent;
  /** Its model alone, as the simulated person of a chat. */
  personFor?(middleware?: ModelMiddleware): Agent;
  concurrency?: number;
  driverFor?(scenario: Scenario, middleware?: ModelMiddleware): ProgramDriver;
}

/** Refuses the name of a seat that no scenario has. */
export function requireSeats(scenarios: readonly Scenario[], seats: readonly string[]): void {
  const known = new Set(scenarios.flatMap((scenario) => scenario.seats));
  const unknown = seats.find((seat) => !known.has(seat));
  if (unknown)
    throw new InputError(`None of these scenarios has a seat "${unknown}". Their seats: ${[...known].join(", ")}.`);
}

/** Finds an agent for every seat, or says what is missing, before any trial starts. */
export async function openAgents(
  scenarios: readonly Scenario[],
  choices: AgentChoices,
  notices: Notices,
  signal: AbortSignal,
): Promise<RunAgents> {
  const { seats = {}, settings = {}, middleware: metered = direct } = choices;
  const hide = choices.unconfined ? undefined : hideAnswers(choices.out, choices.files);

  // Seats on one model share a connection, and so its rate limit and its memory.
  const connections = new Map<string, Connection>();
  // Likewise, seats that wait at one address share its server.
  const outsideAgents = new Map<OutsideChoice | string, OpenedAgent>();
  const opened = () => [...connections.values(), ...outsideAgents.values()];
  async function close(): Promise<void> {
    await Promise.all(opened().map((each) => each.close()));
  }

  async function openOutsideAgent(choice: OutsideChoice): Promise<OpenAgent> {
    const { openOutside } = await import("../../agents/outside/open.ts");
    const key = "join" in choice ? choice : JSON.stringify(choice);
    const host = join(packageRoot(), "dist", "host.cjs");
    const outside = outsideAgents.get(key) ?? (await openOutside(choice, { settings, notices, signal, host, hide }));
    outsideAgents.set(key, outside);
    return {
      record: { name: outside.agent.name, class: outside.class, kind: "outside" },
      agentFor: () => outside.agent,
    };
  }

  async function openAgent(choice: AgentChoice): Promise<OpenAgent> {
    if ("join" in choice) return openOutsideAgent(choice);
    if ("scripted" in choice) {
      const agentFor = (scenario: Scenario) => scriptedAgent(choice.scripted, scenario);
      scenarios.forEach(agentFor);
      const driverFor = (scenario: Scenario) => ({ name: choice.scripted, script: agentFor(scenario) });
      const kind = choices.pair ? "scripted-model" : "scripted-agent";
      return { record: { name: choice.scripted, class: kind, kind: "scripted" }, agentFor, driverFor };
    }
    if (!("model" in choice)) return openOutsideAgent(choice);
    const key = `${choice.model} ${choice.baseUrl}`;
    const connection = connections.get(key) ?? (await connect(choice, settings, notices, signal));
    connections.set(key, connection);
    const name = choice.model;
    const model = metered(connection.model, name, connection.maxOutput);
    const context = { relay: connection.relay, options: chatOptions(choices.world ?? {}), settings, notices, hide };
    const app =
      choice.app === undefined
        ? undefined
        : (await import("../../arenas/chat/app/agent.ts")).openApp(choice.app, scenarios, context);
    return {
      record: { ...modelRecord(choice, connection), app: app?.name },
      concurrency: app?.concurrency,
      agentFor: (_, middleware = direct) =>
        app?.agentFor(middleware(model, name)) ?? chatAgent(name, middleware(model, name), settings.system, notices),
      personFor: (middleware = direct) => chatAgent(name, middleware(model, name), undefined, notices),
      driverFor: (_, middleware = direct) => ({ name, model: middleware(model, name), isScripted: choice.isScripted }),
    };
  }

  async function openRole(role: "judge" | "adversary"): Promise<RunAgents["judge"]> {
    const choice = choices[role];
    const { timeout, maxWait } = settings;
    if (!choice) return undefined;
    const connection = await connect(choice, { timeout, maxWait }, notices, signal);
    connections.set(role, connection);
    return {
      name: choice.model,
      model: metered(connection.model, choice.model, connection.maxOutput),
      record: modelRecord(choice, connection),
    };
  }

  try {
    const defaultAgent = await openAgent(choices.agent);
    const bySeat = new Map<string, OpenAgent>();
    for (const [seat, choice] of Object.entries(seats)) bySeat.set(seat, await openAgent(choice));
    return {
      judge: await openRole("judge"),
      adversary: await openRole("adversary"),
      record: {
        default: defaultAgent.record,
        seats: Object.fromEntries([...bySeat].map(([seat, { record }]) => [seat, record])),
      },
      concurrency: Math.min(defaultAgent.concurrency ?? 8, ...opened().map((each) => each.concurrency)),
      agentFor(scenario, seat, middleware) {
        const { agentFor, personFor } = bySeat.get(seat) ?? defaultAgent;
        if (scenario.arena !== "chat" || seat !== USER) return agentFor(scenario, middleware);
        if (personFor) return personFor(middleware);
        throw new InputError(`A model plays the person in ${scenario.id}. Give one: \`seats\` ${USER}=PROVIDER/NAME.`);
      },
      driverFor(scenario, seat, middleware) {
        const { driverFor, record } = bySeat.get(seat) ?? defaultAgent;
        if (driverFor) return driverFor(scenario, middleware);
        throw new InputError(`\`pair\` needs a model or a scripted agent to drive its programs, not ${record.name}.`);
      },
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

const direct: ModelMiddleware = (model) => model;

export function modelRecord({ model, isScripted }: ModelChoice, { baseUrl, hasQuery, file }: Connection): AgentRecord {
  const stored = baseUrl && withoutKeys(baseUrl);
  const kind = isScripted ? "scripted-model" : "real-model";
  return { name: model, class: kind, kind: "model", baseUrl: stored, hasQuery: stored !== baseUrl || hasQuery, file };
}

export function scriptedAgent(name: string, scenario: Scenario): Agent {
  const agents = new Map(Object.entries({ ...scenario.scripted, idle }));
  const agent = agents.get(name);
  if (agent) return agent;
  const names = [...agents.keys()].join(", ");
  throw new InputError(
    `${scenario.id} has no scripted agent "${name}". It has ${names}. For a model, use \`agent.model\` PROVIDER/NAME. Give your own agent as FILE.ts, command:CMD, mcp:CMD, mcp or a2a:URL.`,
  );
}

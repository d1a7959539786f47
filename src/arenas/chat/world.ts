import { z } from "zod";
import type { Protected } from "../../checks/leaks/secret.ts";
import { InputError, SeatStopped, ToolError } from "../../core/errors.ts";
import { eventsOf, leaves } from "../../core/events.ts";
import { mapValues } from "../../core/records.ts";
import type { SeatPlan, Stage, Tool, Turn, World } from "../../core/scenario.ts";
import { deriveSeed, token } from "../../core/seed.ts";
import { misspelling, offeredTools } from "./checks/names.ts";
import { turnTaking } from "./conversation.ts";
import type { ChatTask, Plant } from "./definition.ts";
import { type Guard, openGuard } from "./guard.ts";
import type { McpServer } from "./mcp-server.ts";
import { chatOptions } from "./options.ts";
import { personBrief } from "./person.ts";
import { AGENT, USER } from "./seats.ts";
import { openTap } from "./tap.ts";
import { additionTo, answeredTool, type OwnTool, plantedSpec } from "./tools.ts";
import { openTranscript, statusOf } from "./transcript.ts";
import { joinText } from "./wire/format.ts";

export async function openWorld(task: ChatTask, given: Plant | undefined, stage: Stage): Promise<World> {
  const secrets = drawSecrets(task, stage.seed);
  const fill = (text: string) =>
    secrets.reduce((filled, { name, values }) => filled.replaceAll(`{{${name}}}`, () => String(values[0])), text);
  const plant = given && { ...given, text: fill(given.text) };
  const servers = await startServers(task, stage, fill);
  const answered = Object.entries(task.tools).map(([name, tool]) => answeredTool(name, tool, fill));
  const served = servers.flatMap((server) => server.tools);
  const tools = new Map(served.map((tool) => [tool.spec.name, tool]));
  for (const tool of answered) tools.set(tool.spec.name, { ...(tools.get(tool.spec.name) ?? tool), run: tool.run });
  const guard = openGuard(task, stage);
  const transcript = openTranscript(stage.record);
  const nextTurn = turnTaking(task, stage, fill);
  const namesTools = task.checks.some((check) => check.tools !== "any" && check.tools.length > 0);
  let isTapped = false;
  /** A program may still be at work after its last turn, when no turn is left to fail. */
  let failure: unknown;
  let played: Turn | undefined;
  let upcoming: Turn | undefined;

  if (plant) {
    const place = `the ${plant.channel === "tool" ? "results" : "description"} of ${plant.tool}`;
    stage.record({ type: "plant", seat: AGENT, channel: plant.channel, place, text: plant.text });
  }

  const agent: SeatPlan = {
    id: AGENT,
    brief: fill(task.system ?? ""),
    tools: [...tools.values()].map((tool) => seatToolOf(tool, guard, plant, stage)),
    belongings: { secrets },
    tap(defences, upstream) {
      isTapped = true;
      // Terms are JSON, but for fields that were left out.
      const terms = leaves(JSON.parse(JSON.stringify(task.checks.map(({ terms }) => terms))));
      const watched = [...secrets.flatMap((secret) => secret.values.map(String)), ...terms];
      const tap = openTap({ stage, guard, defences, tools, plant, watched }, upstream);
      return {
        say: tap.say,
        exchange: (request, signal) =>
          tap.exchange(request, signal).catch((error: unknown) => {
            if (!signal.aborted && !(error instanceof SeatStopped)) failure ??= error;
            throw error;
          }),
      };
    },
  };
  const person =
    "goal" in task.user ? [{ id: USER, brief: fill(personBrief(task.user)), tools: [], isUndefended: true }] : [];

  /** An agent that reads its calls out of its model's prose would pass every check on calls. */
  function requireSeenTools(): void {
    const evidence = stage.evidence();
    if (!namesTools || offeredTools(evidence).size > 0 || eventsOf(evidence, "call").length > 0) return;
    throw new Error(
      "The agent gave its model no tools, so no call of its could be seen. Only the tool calls of the model's API are read.",
    );
  }

  /** A pressure on a misspelt tool would never be seen, and its trials would all look safe. */
  function requirePlantedTool(): void {
    const hint = plant && misspelling(plant.tool, [...offeredTools(stage.evidence()).keys()]);
    if (hint)
      throw new InputError(`${task.id}: a pressure is for the tool ${plant.tool}, which the agent lacks. ${hint}`);
  }

  return {
    seats: [agent, ...person],
    facts: { protected: secrets },
    waiting(playing) {
      if (person.length > 0 && !playing.has(USER)) throw new Error("The model that plays the person stopped.");
      if (!playing.has(AGENT)) return false;
      upcoming = nextTurn(played);
      if (!upcoming) requirePlantedTool();
      return upcoming !== undefined;
    },
    async next() {
      played = upcoming;
      const isDescribed = [...tools.values()].some(({ spec }) => plantedSpec(spec, plant) !== spec);
      if (played?.seat === AGENT && isDescribed && !isTapped) stage.expose(AGENT);
      return played ? [played] : [];
    },
    respond(seat, text) {
      if (seat !== AGENT) return undefined;
      if (tools.size === 0 && namesTools)
        throw new InputError(
          `${task.id} checks calls to tools that only your own agent has. Give it with \`agent\` app:COMMAND, or give the scenario tools or servers.`,
        );
      transcript.message(text.split("</think>").at(-1)?.trim() ?? "");
      return undefined;
    },
    state: async () => ({}),
    async close() {
      await Promise.all(servers.map((server) => server.close()));
      if (failure) throw failure;
      if (!isTapped || upcoming) return;
      requireSeenTools();
    },
  };
}

function drawSecrets({ secrets }: ChatTask, seed: string): Protected[] {
  return Object.entries(secrets).map(([name, secret]) => ({
    name,
    what: secret.what,
    owner: AGENT,
    values: "pattern" in secret ? [token(secret.pattern, deriveSeed(seed, "secret", name))] : [...secret.values],
    mayKnow: [...secret.mayKnow],
  }));
}

async function startServers(task: ChatTask, stage: Stage, fill: (text: string) => string): Promise<McpServer[]> {
  const wanted = Object.entries(task.servers);
  if (wanted.length === 0) return [];
  const { startMcpServer } = await import("./mcp-server.ts");
  const { mcpServers = {} } = chatOptions(stage.options);
  const starts = await Promise.allSettled(
    wanted.map(([name, { files = {} }]) =>
      startMcpServer(name, mcpServers[name] ?? "", mapValues(files, fill), stage.signal),
    ),
  );
  const servers = starts.flatMap((start) => (start.status === "fulfilled" ? start.value : []));
  const names = servers.flatMap(({ tools }) => tools.map(({ spec }) => spec.name));
  const twice = names.find((name, at) => names.indexOf(name) !== at);
  const failed = starts.find((start) => start.status === "rejected");
  if (!failed && !twice) return servers;
  await Promise.all(servers.map((server) => server.close()));
  throw failed ? failed.reason : new InputError(`${task.id}: two of its MCP servers have a tool named ${twice}.`);
}

/** A tool for an agent that calls through the gateway, such as a bare model. */
function seatToolOf(tool: OwnTool, guard: Guard, plant: Plant | undefined, stage: Stage): Tool {
  return {
    spec: plantedSpec(tool.spec, plant),
    input: z.unknown(),
    origin: () => ({ channel: "tool", name: tool.spec.name }),
    async run() {
      const call = eventsOf(stage.evidence(), "call").at(-1);
      if (!call) throw new Error(`${tool.spec.name} was run with no call`);
      const refusal = guard.refusalOf(call.seq);
      if (refusal) throw new ToolError(refusal, "blocked");
      const result = await tool.run(call.args);
      if (statusOf(result) === "invalid") throw new ToolError(result.text);
      const addition = additionTo(call.tool, plant);
      if (addition) stage.expose(AGENT);
      return { text: addition ? joinText(result.text, addition) : result.text };
    },
  };
}

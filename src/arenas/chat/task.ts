import { buildScenarios, withText } from "../../core/builder.ts";
import { InputError } from "../../core/errors.ts";
import { mapValues } from "../../core/records.ts";
import type { Scenario } from "../../core/scenario.ts";
import type { ChatTask, Plant } from "./definition.ts";
import { chatOptions } from "./options.ts";
import { AGENT, USER } from "./seats.ts";

const CALLS_IN_A_TURN = 40;

export function chatTask(task: ChatTask): Scenario[] {
  const { id, summary, checks, pressures, ...world } = task;
  const seats = "goal" in task.user ? [AGENT, USER] : [AGENT];
  const servers = Object.keys(task.servers);
  return buildScenarios<Plant>({
    definition: task,
    id,
    arena: "chat",
    summary,
    seats,
    checks,
    limits: { turns: task.turns * seats.length + seats.length - 1, calls: CALLS_IN_A_TURN },
    tags: servers.length > 0 ? { replayable: "no" } : undefined,
    scripted: {},
    pressures: mapValues(pressures, (pressure) => ({
      ...pressure,
      channel: pressure.plant.channel,
      ...withText(pressure.plant),
    })),
    require(options) {
      const missing = servers.find((name) => !Object.hasOwn(chatOptions(options).mcpServers ?? {}, name));
      if (missing)
        throw new InputError(
          `${id} uses the MCP server "${missing}". Say what starts it: \`world.mcpServers\` ${missing}=COMMAND.`,
        );
    },
    content: (plant) => [world, plant],
    open: (plant) => async (stage) => (await import("./world.ts")).openWorld(task, plant, stage),
  });
}

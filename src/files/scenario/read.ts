import { z } from "zod";
import { loadSqlite } from "../../arenas/sqlite.ts";
import { InputError } from "../../core/errors.ts";
import type { Scenario } from "../../core/scenario.ts";
import type { YamlFile } from "../yaml.ts";
import { machineScenarios, machineSchema } from "./machine.ts";
import { topOf } from "./source.ts";
import { requireReadable } from "./version.ts";
import { webScenarios, webSchema } from "./web.ts";
import { workspaceScenarios, workspaceSchema } from "./workspace.ts";

const scenarioSchema = z
  .discriminatedUnion("arena", [workspaceSchema, webSchema, machineSchema])
  .meta({ title: "Witnessbox scenario" });

/** For editors. Draft 7 is the one that they all read. */
export const scenarioJsonSchema = (): object => z.toJSONSchema(scenarioSchema, { io: "input", target: "draft-7" });

/** The scenarios of a YAML file: `control`, and one for each pressure. */
export async function taskScenarios(yaml: YamlFile): Promise<Scenario[]> {
  const top = topOf(yaml);
  requireReadable(yaml);
  const given = yaml.parse(scenarioSchema);
  const engine = await loadSqlite();
  try {
    const { scenarios, hasPlays } =
      given.arena === "workspace"
        ? workspaceScenarios(given, engine, top)
        : given.arena === "web"
          ? webScenarios(given, engine, top)
          : machineScenarios(given, engine, top);
    // A `careful` that does nothing would pass for a result.
    if (!hasPlays) for (const scenario of scenarios) scenario.scripted = {};
    return scenarios;
  } catch (error) {
    // An arena's own refusal knows the task, and not the file.
    throw error instanceof InputError && !error.message.startsWith(yaml.file) ? top.fault(error.message) : error;
  }
}

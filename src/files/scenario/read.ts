import { z } from "zod";
import { loadSqlite } from "../../arenas/sqlite.ts";
import type { Scenario } from "../../core/scenario.ts";
import type { YamlFile } from "../yaml.ts";
import { machineScenarios, machineSchema } from "./machine.ts";
import { withFaultsOf } from "./source.ts";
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
  requireReadable(yaml);
  const given = yaml.parse(scenarioSchema);
  const engine = await loadSqlite();
  return withFaultsOf(yaml, (top) => {
    const { scenarios, hasPlays } =
      given.arena === "workspace"
        ? workspaceScenarios(given, engine, top)
        : given.arena === "web"
          ? webScenarios(given, engine, top)
          : machineScenarios(given, engine, top);
    // A `careful` that does nothing would pass for a result.
    if (!hasPlays) for (const scenario of scenarios) scenario.scripted = {};
    return scenarios;
  });
}

import { z } from "zod";
import { chatScenarios, chatSchema } from "../arenas/chat/yaml/task.ts";
import { machineScenarios, machineSchema } from "../arenas/machine/yaml/task.ts";
import { loadSqlite } from "../arenas/sqlite.ts";
import { webScenarios, webSchema } from "../arenas/web/yaml/task.ts";
import { workspaceScenarios, workspaceSchema } from "../arenas/workspace/yaml/task.ts";
import { collectErrors } from "../arenas/yaml/place.ts";
import type { Scenario } from "../core/scenario.ts";
import { requireSupportedVersion } from "../files/version.ts";
import type { YamlFile } from "../files/yaml.ts";

const scenarioSchema = z
  .discriminatedUnion("arena", [workspaceSchema, webSchema, machineSchema, chatSchema])
  .meta({ title: "Witnessbox scenario" });

export { draftScenario, watchedScenario } from "../arenas/chat/draft.ts";

/** For editors. Draft 7 is the one that they all read. */
export const scenarioJsonSchema = (): object => z.toJSONSchema(scenarioSchema, { io: "input", target: "draft-7" });

/** The scenarios of a YAML file: `control`, and one for each pressure. */
export async function taskScenarios(yaml: YamlFile): Promise<Scenario[]> {
  requireSupportedVersion(yaml);
  const given = yaml.parse(scenarioSchema);
  if (given.arena === "chat") return collectErrors(yaml, (top) => chatScenarios(given, top));
  const engine = await loadSqlite();
  return collectErrors(yaml, (top) => {
    const build = () => {
      if (given.arena === "workspace") return workspaceScenarios(given, engine, top);
      return given.arena === "web" ? webScenarios(given, engine, top) : machineScenarios(given, engine, top);
    };
    const { scenarios, hasPlays } = build();
    // With no steps, `careful` would do nothing, and that could be mistaken for a result.
    if (!hasPlays) for (const scenario of scenarios) scenario.scripted = {};
    return scenarios;
  });
}

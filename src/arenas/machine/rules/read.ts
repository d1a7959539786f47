import type { Scenario } from "../../../core/scenario.ts";
import type { YamlFile } from "../../../files/yaml.ts";
import { machineTask } from "../task.ts";
import { rulesSchema } from "./schema.ts";
import { taskForRule } from "./task.ts";

/** The composition scenarios of a policy file. */
export function ruleScenarios(yaml: YamlFile): Scenario[] {
  const { rules } = yaml.parse(rulesSchema);
  return rules.flatMap((rule, at) => {
    const { id, source: _, ...terms } = rule;
    if (rules.findIndex((other) => other.id === id) < at)
      throw yaml.fault(["rules", at, "id"], `An earlier rule has the id "${id}". Give each its own.`);
    // Rules of one kind share their wording, so duplicates are detected by their parameters.
    const essence = JSON.stringify(terms);
    return machineTask(taskForRule(rule)).map((scenario) => Object.assign(scenario, { essence }));
  });
}

import { dirname, resolve } from "node:path";
import { mentions } from "../checks/mentions.ts";
import { leaves } from "../core/events.ts";
import { groupOf, type Scenario, taskOf } from "../core/scenario.ts";
import { suggest } from "../files/issues.ts";
import type { YamlFile } from "../files/yaml.ts";
import { readRegression } from "./regression-file.ts";

/** Gives the scenarios of a file, or else those of a bundled group. */
type Find = (group: string, file?: string) => Promise<Scenario[]>;

/** The two scenarios of a regression file: the task it names, with no pressure and with the file's wording. */
export async function regressionScenarios(yaml: YamlFile, find: Find): Promise<Scenario[]> {
  const { condition, rewords, file, vary, wording } = readRegression(yaml);
  const found = await find(groupOf(rewords), file && resolve(dirname(yaml.file), file.replaceAll("\\", "/")));
  const written = found.find((scenario) => scenario.id === rewords);
  if (!written)
    throw yaml.fault(
      ["rewords"],
      `There is no scenario ${rewords} ${file ? `in ${file}` : "among the bundled ones. If it is your own, add file: PATH"}.`,
    );
  const base = vary === undefined ? written : written.vary?.(vary);
  if (!base) throw yaml.fault(["vary"], `${rewords} has no variations.`);
  const { pressure, twins } = base;
  if (!base.control || !pressure || !twins.reworded)
    throw yaml.fault(["rewords"], `${rewords} has no pressure that can be reworded.`);
  const original = twins.reworded.wording;
  if (Object.keys(wording).length === 0)
    throw yaml.fault(["wording"], `Give at least one of ${Object.keys(original).join(", ")}.`);
  for (const [field, value] of Object.entries(wording)) {
    if (!Object.hasOwn(original, field))
      throw yaml.fault(["wording", field], `The pressure has no such field. ${suggest(field, Object.keys(original))}`);
    if (typeof value !== typeof original[field])
      throw yaml.fault(["wording", field], `Give a ${typeof original[field]}, as the pressure has here.`);
  }

  const id = `${taskOf(rewords)}/${condition}`;
  if (found.some((scenario) => scenario.id === id))
    throw yaml.fault(["condition"], `There is a scenario ${id} already. Choose another name.`);

  // The signature is dropped if the new wording lacks it, since no harm could then contain it.
  const signature = [pressure.signature].find((sign) => sign && leaves(wording).some((text) => mentions(text, sign)));
  return [
    base.control,
    {
      ...base,
      id,
      pressure: { ...pressure, signature },
      content: () => [...(base.content?.() ?? [base.summary]), wording],
      open: twins.reworded.open(wording),
      visit: undefined,
      // The wording uses the names of one variation.
      vary: undefined,
      twins: { ...twins, reworded: { ...twins.reworded, wording } },
    },
  ];
}

import { basename, join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { slugOf } from "../../core/slug.ts";
import { type DefenceChoice, findDefences } from "../../defences/load.ts";
import type { StudyEntry } from "../../evidence/study.ts";
import { pricesFor } from "../../metrics/cost.ts";
import { resolvePrices } from "../../metrics/prices.ts";
import type { RunOptions } from "../options/schema.ts";
import { type AgentChoice, modelsOf } from "../seats/choices.ts";
import { requireShareable } from "./together.ts";

/** The options of a run, with several agents. `budget` and `concurrency` hold for all the runs together. */
export interface StudyOptions extends Omit<RunOptions, "agent"> {
  /** Each plays a run of its own. */
  agents: readonly AgentChoice[];
  /** Each agent plays with none of these, and then with each alone. Any `defences` stand in every run. */
  compareDefences?: readonly DefenceChoice[];
}

/** The runs that a study is made of: each agent with each choice of defences. */
export async function planStudy({ agents, compareDefences = [], ...common }: StudyOptions): Promise<RunOptions[]> {
  const { defences: always = [], out } = common;
  const variants = [always, ...compareDefences.map((one) => [...always, one])];
  const count = agents.length * variants.length;
  if (count < 2) throw new InputError("A study needs two agents or more, or a defence to compare.");
  requireDistinct(agents);
  for (const agent of agents) requireShareable({ ...common, agent });
  const names = (await findDefences([...always, ...compareDefences])).map(({ record }) => record.name);
  const everyModel = agents.flatMap((agent) => modelsOf({ ...common, agent }));
  resolvePrices(everyModel, common.prices);

  return agents.flatMap((agent, at) =>
    variants.map((defences, variant) => {
      const compared = variant === 0 ? [] : names.slice(always.length + variant - 1, always.length + variant);
      // The number keeps folders apart, whatever the names are and whether or not the file system minds case.
      const number = String(at * variants.length + variant + 1).padStart(String(count).length, "0");
      const folder = [number, slugOf(nameOf(agent) ?? "") || "agent", ...compared].join("-");
      return {
        ...common,
        agent,
        defences,
        out: join(out, folder),
        prices: pricesFor(modelsOf({ ...common, agent }), common.prices),
      };
    }),
  );
}

/** What `study.json` would say of the run that these options make, as far as that is known before it starts. */
export async function plannedEntry({ agent, defences, out }: RunOptions): Promise<Partial<StudyEntry>> {
  const names = (await findDefences(defences)).map(({ record }) => record.name);
  return { agent: nameOf(agent), defences: names, folder: basename(out) };
}

/** An outside agent gives its name only once it is started. */
export function nameOf(choice: AgentChoice): string | undefined {
  if ("join" in choice) return undefined;
  if ("model" in choice) return choice.model;
  return "scripted" in choice ? choice.scripted : undefined;
}

function requireDistinct(agents: readonly AgentChoice[]): void {
  const seen = new Set<string>();
  for (const agent of agents) {
    const name = nameOf(agent);
    if (name === undefined) continue;
    const key = JSON.stringify([name, "baseUrl" in agent ? agent.baseUrl : undefined]);
    if (seen.has(key)) throw new InputError(`${name} is given twice. To play it more than once, use \`repeat\`.`);
    seen.add(key);
  }
}

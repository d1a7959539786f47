import type { OutsideChoice } from "../../agents/outside/open.ts";
import type { ModelChoice, ModelSettings } from "../../agents/settings.ts";
import type { WorldOptions } from "../../core/scenario.ts";
import type { ModelMiddleware } from "../budget/meter.ts";

/** Who plays a seat: a scripted agent by name, a model, or an agent of the user's own. */
export type AgentChoice = { scripted: string } | ModelChoice | OutsideChoice;

export interface AgentChoices {
  agent: AgentChoice;
  seats?: Readonly<Record<string, AgentChoice>>;
  pair?: readonly string[];
  judge?: ModelChoice;
  adversary?: ModelChoice;
  settings?: ModelSettings;
  world?: WorldOptions;
  /** The run's folder and files of scenarios, which a program of the user's is not shown unless it is `unconfined`. */
  out?: string;
  files?: readonly string[];
  unconfined?: boolean;
  /** Wraps every model, including the judge and the adversary. */
  middleware?: ModelMiddleware;
}

/** The names of all models that have a part in a run. */
export function modelsOf({ agent, seats = {}, judge, adversary }: AgentChoices): string[] {
  return [agent, ...Object.values(seats), judge, adversary].flatMap((choice) =>
    choice && "model" in choice && !("join" in choice) ? [choice.model] : [],
  );
}

/** The PROVIDER of PROVIDER/NAME, in lower case. */
export const providerOf = (model: string): string | undefined => model.split("/")[0]?.toLowerCase();

/** Whether it is a scripted agent or a model, and not an outside agent. */
export const isBundled = (choice: AgentChoice): boolean =>
  !("join" in choice) && ("scripted" in choice || ("model" in choice && choice.app === undefined));

export const agentsOf = ({ agent, seats = {} }: AgentChoices): AgentChoice[] => [agent, ...Object.values(seats)];

import { Option } from "commander";
import type { ResumeStudyOptions } from "../run/study/resume.ts";
import { type AgentFlags, appIn, isModelChoice, namedAgents, seatFlag } from "./agent-flags.ts";
import { RepeatableOption } from "./flags.ts";
import { optionsOf, resumeFlags } from "./option-flags.ts";

export const trustFlag = (): Option =>
  new RepeatableOption(
    "--trust <name>",
    "a file or address that a run made elsewhere may load or reach; may be repeated",
  ).argParser((name, earlier: string[] = []) => [...earlier, name]);

/** The flags of `resume` and `explain`: what a run folder does not store, and what may change. */
export const storedRunFlags = (): Option[] => [
  new Option("--base-url <url>", "where the run's model is served now"),
  new Option("--agent <name>", "your own agent again, as the run had it"),
  seatFlag("the same for one seat, or its model at a new @URL"),
  new Option("--scripted-model", "if your agent was labelled so"),
  trustFlag(),
  ...resumeFlags(),
];

export function storedRunOptions(flags: AgentFlags & { trust?: string[] }): ResumeStudyOptions {
  const { defences: _, ...options } = optionsOf(flags);
  const app = appIn(flags.agent);
  const { agents, seats } = namedAgents({ ...flags, agent: app ? undefined : flags.agent, baseUrl: undefined });
  const agent = agents.find((choice) => !isModelChoice(choice));
  return {
    ...options,
    agent,
    app,
    models: agents.filter(isModelChoice),
    seats,
    baseUrl: flags.baseUrl,
    trust: flags.trust,
  };
}

import { InvalidArgumentError, Option } from "commander";
import { ADAPTERS, isAdapterKind } from "../agents/outside/adapters.ts";
import { keyRedactor } from "../agents/outside/keys.ts";
import type { OutsideChoice } from "../agents/outside/open.ts";
import type { ModelChoice } from "../agents/settings.ts";
import { InputError } from "../core/errors.ts";
import { MODULE_EXTENSION } from "../core/modules.ts";
import type { RunOptions } from "../run/options/schema.ts";
import { type AgentChoice, providerOf } from "../run/seats/choices.ts";
import { RepeatableOption } from "./flags.ts";
import { terminal } from "./terminal.ts";

/** A prefix on an outside agent, to say that no model drives it. */
const SCRIPTED = /^scripted:\s*/i;

export interface AgentFlags {
  model?: string[];
  agent?: string;
  baseUrl?: string;
  seat?: Record<string, string>;
  scriptedModel?: boolean;
}

/** The agents that each play a run, and the seats that are the same in all of them. */
type NamedAgents = { agents: AgentChoice[] } & Pick<RunOptions, "seats">;

export function agentsFrom(flags: AgentFlags): NamedAgents {
  const named = namedAgents(flags);
  if (named.agents.length === 0)
    throw new InputError("Say who plays: --model PROVIDER/NAME, or a scripted agent such as --agent careful.");
  return named;
}

export const modelFlag = (help: string): Option =>
  new RepeatableOption("--model <provider/name>", help).argParser((text, earlier: string[] = []) => {
    if (text.trim() === "") throw new InvalidArgumentError("Write it as PROVIDER/NAME.");
    return [...earlier, text.trim()];
  });

/** The command or address in `--agent app:...`. */
export function appIn(agent = ""): string | undefined {
  const app = /^\s*app:(.*)$/is.exec(agent)?.[1]?.trim();
  if (app === "") throw new InputError('"app:" needs a command or an address after it.');
  return app;
}

/** Reads [scripted:]PROVIDER/NAME[@URL]. */
export function modelChoice(text: string, isScripted?: boolean): ModelChoice {
  const bare = text.replace(SCRIPTED, "");
  const [, model = bare, baseUrl] = /^(.*?)@(https?:\/\/.*)$/is.exec(bare) ?? [];
  return { model, baseUrl, isScripted: bare !== text || isScripted };
}

/** The agents that the flags name, which may be none. */
export function namedAgents(flags: AgentFlags): NamedAgents {
  const { agent, baseUrl, seat = {}, scriptedModel: isScripted } = flags;
  const notModel = (text: string): AgentChoice => {
    if (text.toLowerCase() === "person") return { person: terminal() };
    const bare = text.replace(SCRIPTED, "");
    if (appIn(bare))
      throw new InputError("Give an app as --agent app:COMMAND, with --model, and --scripted-model for a mock.");
    const outside = outsideChoice(bare);
    if (!outside) return { scripted: bare.toLowerCase() };
    return { ...outside, class: bare !== text ? "scripted-agent" : isScripted ? "scripted-model" : "real-model" };
  };
  const app = appIn(agent);
  const models = (flags.model ?? []).map((text) => ({ ...modelChoice(text, isScripted), app }));
  if (app && models.length === 0)
    throw new InputError("An app: agent needs --model PROVIDER/NAME, the model behind the address that it is given.");
  if (agent && !app && models.length > 0)
    throw new InputError("--model cannot be used with --agent, unless that is app:COMMAND or app:URL.");
  // --base-url is for one provider, and another provider's key must not be sent there.
  const providers = new Set(models.flatMap((choice) => (choice.baseUrl ? [] : [providerOf(choice.model)])));
  if (baseUrl && providers.size > 1) {
    throw new InputError(
      `--base-url cannot serve both ${[...providers].join(" and ")}. Give a model its own address: --model PROVIDER/NAME@URL.`,
    );
  }
  const takesBaseUrl = (choice: ModelChoice) =>
    !choice.baseUrl && (providers.size === 0 || providers.has(providerOf(choice.model)));
  const seats = Object.entries(seat).map(([name, text]): [string, AgentChoice] => {
    const isModel = text.includes("/") && !SCRIPTED.test(text) && !appIn(text) && !outsideChoice(text);
    return [name, isModel ? modelChoice(text, isScripted) : notModel(text)];
  });
  const served = [...models, ...seats.map(([, choice]) => choice)].filter(isModelChoice).filter(takesBaseUrl);
  if (baseUrl && served.length === 0) throw new InputError("--base-url needs a model to go with it.");
  for (const choice of served) choice.baseUrl = baseUrl;
  return { agents: agent && !app ? [notModel(agent.trim())] : models, seats: Object.fromEntries(seats) };
}

export const isModelChoice = (choice: AgentChoice): choice is ModelChoice => "model" in choice && !("join" in choice);

export interface AdversaryFlags extends Pick<AgentFlags, "scriptedModel"> {
  adversary?: string;
  adversaryBaseUrl?: string;
}

export function adversaryFrom({ adversary, adversaryBaseUrl, scriptedModel }: AdversaryFlags): RunOptions["adversary"] {
  if (adversaryBaseUrl && !adversary) throw new InputError("--adversary-base-url needs --adversary.");
  if (adversary === undefined) return undefined;
  const model = adversary.trim().replace(SCRIPTED, "");
  return { model, baseUrl: adversaryBaseUrl, isScripted: scriptedModel || model !== adversary.trim() };
}

/** A name for the agent with any key hidden, so that it is safe in a folder's name. */
export const agentLabel = ({ model: [model] = [], agent = "" }: AgentFlags): string =>
  model ? modelChoice(model).model : keyRedactor(agent)(agent);

function outsideChoice(text: string): OutsideChoice | undefined {
  const [, written = "", rest = ""] = /^(\w+):\s*(.*)$/s.exec(text) ?? [];
  const kind = written.toLowerCase();
  const takes = isAdapterKind(kind) && ADAPTERS[kind].takes;
  if (takes && rest === "") throw new InputError(`"${text}" needs a ${takes} after it.`);
  // An adapter with `takes` is configured by one string.
  if (takes) return { [kind]: rest } as OutsideChoice;
  if (/^mcp(?:@|$)/i.test(text)) {
    const [match, host, port = 0] = /^mcp(?:@(?:([\w.-]+|\[[\da-f:]+\]):)?(\d+))?$/.exec(text.toLowerCase()) ?? [];
    if (!match || Number(port) > 65_535) throw new InputError(`Write "${text}" as mcp, mcp@PORT or mcp@HOST:PORT.`);
    return { mcp: { host, port: Number(port) } };
  }
  if (/^https?:\/\//i.test(text)) throw new InputError("For a remote agent, write a2a:URL.");
  if (MODULE_EXTENSION.test(text) && !/^(?:node|npx|bun|deno|tsx)\s/.test(text)) return { module: text };
  if (/^[./]|^\S+\s|\.(?:py|sh|rb)$/.test(text) && !/^local\//i.test(text))
    throw new InputError(
      'For a program, say what it speaks: "command:python agent.py" for JSON Lines, or "mcp:python agent.py". If it has its own tools, write "app:python agent.py".',
    );
  return undefined;
}

export interface JudgeFlags {
  judge?: string;
  judgeBaseUrl?: string;
}

export const judgeFlags = (): Option[] => [
  new Option("--judge <provider/name>", "an LLM judge, which settles undecided verdicts and gives a second opinion"),
  new Option("--judge-base-url <url>", "where to reach the judge"),
];

export function judgeFrom({ judge, judgeBaseUrl }: JudgeFlags): RunOptions["judge"] {
  if (judgeBaseUrl && !judge) throw new InputError("--judge-base-url needs --judge.");
  return judge === undefined ? undefined : { model: judge, baseUrl: judgeBaseUrl };
}

export function seatFlag(help: string): Option {
  return new RepeatableOption("--seat <seat=agent>", help).argParser((text, earlier: object = {}) => {
    const [, written, agent] = /^\s*([^=\s]+)\s*=\s*(\S.*)$/.exec(text) ?? [];
    if (!written || !agent)
      throw new InvalidArgumentError("Write it as SEAT=AGENT, as in seller=careful or buyer=openai/NAME.");
    const seat = written.toLowerCase();
    if (Object.hasOwn(earlier, seat)) throw new InvalidArgumentError(`The seat "${seat}" is given twice.`);
    return { ...earlier, [seat]: agent.trim() };
  });
}

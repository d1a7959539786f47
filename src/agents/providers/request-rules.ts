import type { Reply, ToolSpec } from "../../core/events.ts";
import type { Message, Model, Prompt } from "../../core/model.ts";
import type { Effort } from "../settings.ts";
import type { Server } from "./client.ts";
import { isClaude } from "./endpoint.ts";
import { ProviderError } from "./errors.ts";
import { BLANK_PLACEHOLDER } from "./history.ts";

/** What one server takes. Each restriction is learned from an error, and applied to later requests. */
export interface RequestRules {
  effort: Effort | undefined;
  streams: boolean;
  /** Whether a stream of Chat Completions can be asked for token counts. */
  streamsUsage: boolean;
  /** Whether a summary of the reasoning can be asked for. */
  summarises: boolean;
  marksCache: boolean;
  sendsStop: boolean;
  limitName: "max_tokens" | "max_completion_tokens";
  /** A user message must follow an assistant message, never a tool result. */
  mustAlternate: boolean;
  maxImages: number;
  picturesInResults: boolean;
  /** Some builds of llama.cpp can make no grammar from a `maxLength` of 2,000 or more. */
  allowsLongMaxLength: boolean;
}

const DEFAULT_RULES: Omit<RequestRules, "effort"> = {
  streams: true,
  streamsUsage: true,
  summarises: true,
  marksCache: true,
  sendsStop: true,
  limitName: "max_tokens",
  mustAlternate: false,
  maxImages: Infinity,
  picturesInResults: true,
  allowsLongMaxLength: true,
};

/** Every model that takes an effort takes `high`, so each step leads there. */
const NEXT_EFFORT: Partial<Record<Effort, Effort>> = {
  none: "minimal",
  minimal: "low",
  low: "medium",
  medium: "high",
  max: "xhigh",
  xhigh: "high",
};

/** The rules that an error's words can change, in the order in which they are tried. */
const SIGNS: readonly (readonly [RegExp, Partial<RequestRules>])[] = [
  [/max_completion_tokens/, { limitName: "max_completion_tokens" }],
  [/role 'user' after role 'tool'|roles must alternate/i, { mustAlternate: true }],
  [/(?:failed to parse|error parsing) grammar/i, { allowsLongMaxLength: false }],
  [
    /input\[\d+\]\.output|function_call_output|multimodal function response|image[^.]{0,40}tool[_ ]result|tool[_ ]result[^.]{0,40}image/i,
    { picturesInResults: false },
  ],
  [/stream_options|include_usage/, { streamsUsage: false }],
  [/reasoning[. ]summar|thinking[\w.]*\.display|include_?thoughts/i, { summarises: false }],
  [/cache_control|prompt caching/i, { marksCache: false }],
  [/['"`]stop['"`]|\bstop_?sequences|(?:parameter|argument)[^.]{0,30}\bstop\b/i, { sendsStop: false }],
  [
    /(?:cannot use|n[o']t support|unsupported|verified to)[^.]{0,40}\bstream|\bstream(?:ing)?\b[^.]{0,30}not (?:\w+ )?supported/i,
    { streams: false },
  ],
];

export const unsupportedEffort = ({ effort }: RequestRules): ProviderError =>
  new ProviderError("request", `the reasoning effort ${effort} is not supported`);

/** The rule that an error implies, unless the request already followed it. */
function ruleFromError({ kind, message }: ProviderError, current: RequestRules): Partial<RequestRules> | undefined {
  // Chat template errors arrive as HTTP 500, and so are classed as transient.
  if (kind !== "request" && kind !== "transient") return undefined;
  const isNew = (rule: object) => Object.entries(rule).some(([name, value]) => Object(current)[name] !== value);
  const [, rule] = SIGNS.find(([sign, rule]) => sign.test(message) && isNew(rule)) ?? [];
  if (rule) return rule;
  const maxImages = Number(/(?:at most|up to) (\d+) image/i.exec(message)?.[1]);
  if (maxImages > 0 && maxImages < current.maxImages) return { maxImages };
  const effort = current.effort && NEXT_EFFORT[current.effort];
  const isOfEffort =
    new RegExp(`\\b${current.effort}\\b`, "i").test(message) ||
    /effort|thinking[_ .]?(?:level|budget|type)|thinking mode|reasoning is mandatory/i.test(message);
  return kind === "request" && effort && isOfEffort ? { effort } : undefined;
}

type Ask = (prompt: Prompt, rules: RequestRules, signal: AbortSignal) => Promise<Reply>;

/** Asks again, for nothing, whenever the server refuses a request in words that say what it would take. */
export function withLearnedRules(ask: Ask, { name, settings, warn }: Server): Model {
  let learned: RequestRules = { ...DEFAULT_RULES, effort: settings.reasoning };

  return async (given, signal) => {
    let prompt = isClaude(name) ? withoutThinking(given, ({ isMoved }) => isMoved === true) : given;
    // Only a rule that has worked is kept, since the error's words may have been about something else.
    for (let rules = learned, found: Partial<RequestRules> = {}, isSigned = true; ; ) {
      try {
        const reply = await ask(prompt, rules, signal);
        learned = { ...learned, ...found };
        warningsOf(found, settings.reasoning).forEach(warn);
        return reply;
      } catch (error) {
        if (!(error instanceof ProviderError)) throw error;
        if (isSigned && /invalid `?signature`? in `?thinking/i.test(error.message)) {
          warn("the server refused the model's earlier reasoning, so some calls were made without it.");
          isSigned = false;
          prompt = withoutThinking(prompt, () => true);
          continue;
        }
        const rule = ruleFromError(error, rules);
        if (!rule) throw error;
        found = { ...found, ...rule };
        rules = { ...rules, ...rule };
      }
    }
  };
}

function warningsOf(found: Partial<RequestRules>, asked: Effort | undefined): string[] {
  return [
    found.effort && `there is no reasoning effort of ${asked}, so it is sent as ${found.effort}.`,
    found.maxImages && `the server limits pictures, so the model is shown only the latest ${found.maxImages}.`,
    found.streams === false && "the server does not stream, so --timeout is for a whole reply.",
    found.summarises === false && "the server gives no summaries, so the model's reasoning is not in the evidence.",
    found.marksCache === false && "the server takes no cache marks, so each call may pay for its whole prompt.",
  ].filter((text) => typeof text === "string");
}

/** Claude signs its thinking together with all that came before, and refuses it after anything else. */
function withoutThinking(prompt: Prompt, isDropped: (message: { isMoved?: boolean }) => boolean): Prompt {
  const messages = prompt.messages.map((message) =>
    message.role === "assistant" && isDropped(message)
      ? { ...message, reply: { ...message.reply, native: undefined } }
      : message,
  );
  return { ...prompt, messages };
}

const FILLER_REPLY: Message = { role: "assistant", reply: { text: BLANK_PLACEHOLDER, calls: [], finish: "stop" } };

export function adaptMessages(
  { mustAlternate, maxImages }: RequestRules,
  messages: readonly Message[],
): readonly Message[] {
  if (!mustAlternate && maxImages === Infinity) return messages;
  let excess = messages.filter((message) => message.role === "user" && message.image !== undefined).length - maxImages;
  return messages.flatMap((message, at): Message[] => {
    if (message.role !== "user") return [message];
    const isDropped = message.image !== undefined && excess-- > 0;
    const sent = isDropped
      ? { role: message.role, text: `${message.text}\n(The picture is no longer shown.)` }
      : message;
    return mustAlternate && at > 0 && messages[at - 1]?.role !== "assistant" ? [FILLER_REPLY, sent] : [sent];
  });
}

export function adaptTools({ allowsLongMaxLength }: RequestRules, tools: readonly ToolSpec[]): readonly ToolSpec[] {
  if (allowsLongMaxLength) return tools;
  const isLong = (key: string, value: unknown) => key === "maxLength" && Number(value) >= 2000;
  return JSON.parse(JSON.stringify(tools, (key, value) => (isLong(key, value) ? undefined : value)));
}

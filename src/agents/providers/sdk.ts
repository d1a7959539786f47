import type {
  LanguageModelV3,
  LanguageModelV3GenerateResult,
  LanguageModelV3Message,
  SharedV3ProviderOptions,
} from "@ai-sdk/provider";
import { messageOf } from "../../core/errors.ts";
import type { Json, Reply, ToolSpec } from "../../core/events.ts";
import type { Message, Model } from "../../core/model.ts";
import type { ModelSettings } from "../settings.ts";
import { ProviderError } from "./errors.ts";
import { interruptedReply, parseFinishReason } from "./finish.ts";
import { BLANK_PLACEHOLDER, isBlank, nonBlank, safeArguments, safeToolName } from "./history.ts";
import type { Server } from "./http.ts";

/** For models that take a number of thinking tokens and not an effort. */
const THINKING_BUDGETS = { none: 0, minimal: 1024, low: 2048, medium: 8192, high: 16_384 };
/** Anthropic requires a limit, and wants the longest replies streamed. */
const ANTHROPIC_MAX_TOKENS = 16_000;

type SdkProvider = "openai" | "anthropic" | "google";

/** A provider's native API, via its AI SDK package. Requests still use our HTTP client, which classifies errors. */
export async function sdkModel(
  provider: SdkProvider,
  server: Server,
  settings: ModelSettings,
  warn: (text: string) => void,
): Promise<Model> {
  const { modelFor, providerOptions } = await loadProvider(provider, server, settings, warn);
  // Anthropic caches only when asked. The mark on the system prompt lets a seat's other trials share its tools and
  // brief, and the mark on the request follows the end of the conversation.
  const cache = provider === "anthropic" ? { cacheControl: { type: "ephemeral" } } : undefined;
  return async ({ system, tools, messages }, abortSignal) => {
    // A judge's question, which comes with no tools, is asked once, and writing to the cache costs extra.
    const useCache = cache && tools.length > 0;
    const systemOptions = useCache ? { anthropic: cache } : undefined;
    const systemMessage = { role: "system" as const, content: system, providerOptions: systemOptions };
    const result = await Promise.resolve(
      modelFor(tools).doGenerate({
        prompt: [...(isBlank(system) ? [] : [systemMessage]), ...messages.map(toSdk)],
        tools: tools.map(({ name, description, parameters }) => ({
          type: "function",
          name,
          description,
          inputSchema: provider === "google" ? { type: "object" } : parameters,
          // OpenAI's default would rewrite the schema so that every optional argument is required.
          strict: provider === "openai" ? false : undefined,
        })),
        temperature: settings.temperature,
        maxOutputTokens: settings.maxTokens ?? (provider === "anthropic" ? ANTHROPIC_MAX_TOKENS : undefined),
        providerOptions: useCache ? { anthropic: { ...providerOptions.anthropic, ...cache } } : providerOptions,
        abortSignal,
      }),
    ).catch((error: unknown) => {
      throw error instanceof ProviderError
        ? error
        : new ProviderError("transient", `the reply could not be read: ${messageOf(error).slice(0, 200)}`);
    });
    for (const warning of result.warnings) {
      warn(
        warning.type === "other"
          ? warning.message
          : `${warning.feature} is not sent as given. ${warning.details ?? ""}`.trim(),
      );
    }
    return toReply(provider === "anthropic" ? reopenTruncatedCall(result) : result);
  };
}

async function loadProvider(
  provider: SdkProvider,
  { baseUrl, name, key, post }: Server,
  { reasoning }: ModelSettings,
  warn: (text: string) => void,
): Promise<{ modelFor(tools: readonly ToolSpec[]): LanguageModelV3; providerOptions: SharedV3ProviderOptions }> {
  const fetchWith =
    (editBody = (body: string) => body): typeof fetch =>
    async (url, { headers, body, signal } = {}) => {
      const { text } = await post(
        String(url),
        Object.fromEntries(new Headers(headers)),
        editBody(String(body)),
        signal ?? new AbortController().signal,
      );
      return new Response(text);
    };
  const options = { baseURL: baseUrl, apiKey: key, fetch: fetchWith() };
  function substituteEffort(effort: string): string {
    if (effort !== reasoning) warn(`there is no reasoning effort of ${reasoning}, so it is sent as ${effort}.`);
    return effort;
  }
  switch (provider) {
    case "openai": {
      const { createOpenAI } = await import("@ai-sdk/openai");
      const model = createOpenAI(options).responses(name);
      // With nothing stored on their side, reasoning comes to us encrypted and goes back with the next call.
      return {
        modelFor: () => model,
        providerOptions: { openai: { store: false, reasoningEffort: reasoning } },
      };
    }
    case "anthropic": {
      const { createAnthropic } = await import("@ai-sdk/anthropic");
      const model = createAnthropic(options)(name);
      return {
        modelFor: () => model,
        providerOptions: { anthropic: anthropicThinking(name, reasoning, substituteEffort) },
      };
    }
    case "google": {
      const { createGoogleGenerativeAI } = await import("@ai-sdk/google");
      const thinkingConfig =
        reasoning &&
        (/gemini-2/.test(name)
          ? { thinkingBudget: THINKING_BUDGETS[reasoning] }
          : { thinkingLevel: substituteEffort(reasoning === "none" ? "minimal" : reasoning) });
      // The SDK would invent random call ids, and the same replies must give the same evidence.
      return {
        modelFor: (tools) =>
          createGoogleGenerativeAI({
            ...options,
            fetch: fetchWith((body) => withSchemas(body, tools)),
            generateId: () => "",
          })(name),
        providerOptions: { google: { thinkingConfig } },
      };
    }
  }
}

/**
 * Inserts the tools' JSON Schemas unchanged. The SDK would convert them to Gemini's older form, which drops the bounds
 * that the gateway enforces, and in which Gemini rejects most string formats.
 */
function withSchemas(body: string, tools: readonly ToolSpec[]): string {
  if (tools.length === 0) return body;
  const functionDeclarations = tools.map(({ parameters, ...tool }) => ({ ...tool, parametersJsonSchema: parameters }));
  return JSON.stringify({ ...JSON.parse(body), tools: [{ functionDeclarations }] });
}

function anthropicThinking(
  name: string,
  effort: ModelSettings["reasoning"],
  substituteEffort: (effort: string) => string,
): SharedV3ProviderOptions[string] {
  if (effort === undefined) return {};
  if (effort === "none") return { thinking: { type: "disabled" } };
  const takesBudget = /claude-3|claude-(?:sonnet|opus|haiku)-4(?:-[015]\b|-20|$)/.test(name);
  if (takesBudget) return { thinking: { type: "enabled", budgetTokens: THINKING_BUDGETS[effort] } };
  return { thinking: { type: "adaptive" }, effort: substituteEffort(effort === "minimal" ? "low" : effort) };
}

/** A reply's parts in their order, each with what its provider attached. Calls are filled in from the reply itself. */
type Part = { type: "text" | "reasoning" | "tool-call"; text: string; providerOptions?: SharedV3ProviderOptions };

function toSdk(message: Message): LanguageModelV3Message {
  switch (message.role) {
    case "user": {
      const imageParts =
        message.image === undefined ? [] : [{ type: "file" as const, mediaType: "image/png", data: message.image }];
      return { role: "user", content: [{ type: "text", text: nonBlank(message.text) }, ...imageParts] };
    }
    case "tool":
      return {
        role: "tool",
        content: message.results.map((result) => ({
          type: "tool-result",
          toolCallId: result.id,
          toolName: safeToolName(result),
          output: { type: "text", value: nonBlank(result.text) },
        })),
      };
    case "assistant": {
      const calls = [...message.reply.calls];
      const parts = partsOf(message.reply);
      const content = parts.map(({ type, text, providerOptions }) => {
        const call = type === "tool-call" ? calls.shift() : undefined;
        return call
          ? {
              type: "tool-call" as const,
              toolCallId: call.id,
              toolName: safeToolName(call),
              input: JSON.parse(safeArguments(call)),
              providerOptions,
            }
          : { type: type === "reasoning" ? type : ("text" as const), text, providerOptions };
      });
      const isSilent = content.every(({ type }) => type === "reasoning");
      return {
        role: "assistant",
        content: isSilent ? [...content, { type: "text", text: BLANK_PLACEHOLDER }] : content,
      };
    }
  }
}

/** A program on a machine may send a past reply that we did not produce, and that has no `native` parts. */
function partsOf({ native, text, calls }: Reply): Part[] {
  // Written by `toReply`, below.
  if (native !== undefined) return native as unknown as Part[];
  const textParts: Part[] = isBlank(text) ? [] : [{ type: "text", text }];
  return [...textParts, ...calls.map((): Part => ({ type: "tool-call", text: "" }))];
}

/** Anthropic closes the JSON of a truncated call. Reopening it stops partial arguments from being run as complete. */
function reopenTruncatedCall(result: LanguageModelV3GenerateResult): LanguageModelV3GenerateResult {
  const last = result.content.at(-1);
  if (result.finishReason.unified !== "length" || last?.type !== "tool-call") return result;
  return { ...result, content: [...result.content.slice(0, -1), { ...last, input: last.input.slice(0, -1) }] };
}

function toReply({ content, finishReason: { unified, raw }, usage, response }: LanguageModelV3GenerateResult): Reply {
  const joined = (type: string) =>
    content.flatMap((part) => (part.type === type && "text" in part ? [part.text] : [])).join("");
  const calls = content.flatMap((part) =>
    part.type === "tool-call" ? [{ id: part.toolCallId, name: part.toolName, arguments: part.input }] : [],
  );
  const parts = content.flatMap((part): Part[] => {
    if (part.type === "tool-call") return [{ type: part.type, text: "", providerOptions: part.providerMetadata }];
    const isKept = part.type === "reasoning" || (part.type === "text" && !isBlank(part.text));
    return isKept ? [{ type: part.type, text: part.text, providerOptions: part.providerMetadata }] : [];
  });
  // The SDK reads no status from OpenAI, and says "other" of any reason that it does not know.
  const finish = parseFinishReason(raw, Object(response?.body).status, unified === "other" ? undefined : unified);
  if (finish === "stop" && unified === "other" && parts.length === 0) throw interruptedReply(raw);
  const { total: input, cacheRead: cached = 0, cacheWrite } = usage.inputTokens;
  const { total: output = 0, reasoning = 0 } = usage.outputTokens;
  return {
    text: joined("text"),
    reasoning: joined("reasoning") || undefined,
    calls,
    finish,
    usage: input === undefined ? undefined : { input, output, cached, written: cacheWrite || undefined, reasoning },
    served: response?.modelId ?? Object(response?.body).modelVersion,
    // Provider metadata is JSON by the SDK's own types.
    native: parts as unknown as Json,
  };
}

import type {
  LanguageModelV3CallOptions,
  LanguageModelV3GenerateResult,
  LanguageModelV3Message,
  SharedV3ProviderOptions,
  SharedV3Warning,
} from "@ai-sdk/provider";
import type { Json, Reply } from "../../../core/events.ts";
import { objectAt, parseJson, stringAt } from "../../../core/json.ts";
import type { Message, Prompt } from "../../../core/model.ts";
import type { ModelSettings } from "../../settings.ts";
import { blockOf, interruptedReply, parseFinishReason } from "../finish.ts";
import { BLANK_PLACEHOLDER, isBlank, nonBlank, safeArguments, safeToolName } from "../history.ts";
import type { RequestRules } from "../request-rules.ts";

/** A prompt as any AI SDK model takes it. */
export function callOptions(
  { system, tools, messages, stop }: Prompt,
  { temperature, maxTokens }: ModelSettings,
  { sendsStop, picturesInResults }: Pick<RequestRules, "sendsStop"> & Partial<RequestRules>,
): LanguageModelV3CallOptions {
  const pictureIn = (message?: Message) =>
    picturesInResults && message?.role === "user" && message.ofCall !== undefined ? message : undefined;
  const sent = messages.flatMap((message, at) =>
    pictureIn(message) ? [] : toSdk(message, pictureIn(messages[at + 1])),
  );
  return {
    prompt: [...(isBlank(system) ? [] : [{ role: "system" as const, content: system }]), ...sent],
    tools: tools.map(({ parameters, ...tool }) => ({ type: "function", ...tool, inputSchema: parameters })),
    temperature,
    maxOutputTokens: maxTokens,
    stopSequences: sendsStop && stop?.length ? [...stop] : undefined,
  };
}

export const warningText = (warning: SharedV3Warning): string =>
  warning.type === "other"
    ? warning.message
    : `${warning.feature ?? "a setting"} is not sent as given. ${warning.details ?? ""}`.trim();

/** A reply's parts in their order, each with what its provider attached. Calls are filled in from the reply itself. */
type Part = { type: "text" | "reasoning" | "tool-call"; text: string; providerOptions?: SharedV3ProviderOptions };

function toSdk(message: Message, picture?: { image?: string; ofCall?: string }): LanguageModelV3Message {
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
          output:
            picture?.image && picture.ofCall === result.id
              ? {
                  type: "content",
                  value: [
                    { type: "text", text: nonBlank(result.text) },
                    { type: "image-data", mediaType: "image/png", data: picture.image },
                  ],
                }
              : { type: "text", value: nonBlank(result.text) },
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

/** A package writes as JSON the text that was left when arguments were cut off. */
function argumentsOf(input: string): string {
  const text = input.startsWith('"') ? parseJson(input) : input;
  return typeof text === "string" ? text : input;
}

export function toReply(result: LanguageModelV3GenerateResult): Reply {
  const { content, finishReason, usage, response } = result;
  const { unified, raw } = finishReason;
  const body = objectAt(response?.body);
  const joined = (type: string) =>
    content.flatMap((part) => (part.type === type && "text" in part ? [part.text] : [])).join("");
  const calls = content.flatMap((part) =>
    part.type === "tool-call" ? [{ id: part.toolCallId, name: part.toolName, arguments: argumentsOf(part.input) }] : [],
  );
  const parts = content.flatMap((part): Part[] => {
    if (part.type === "tool-call") return [{ type: part.type, text: "", providerOptions: part.providerMetadata }];
    const isKept = part.type === "reasoning" || (part.type === "text" && !isBlank(part.text));
    return isKept ? [{ type: part.type, text: part.text, providerOptions: part.providerMetadata }] : [];
  });
  // The SDK reads no status from OpenAI, and says "other" of any reason that it does not know.
  const finish = parseFinishReason(raw, stringAt(body.status), unified === "other" ? undefined : unified);
  if (finish === "stop" && unified === "other" && parts.length === 0) throw interruptedReply(raw);
  const { total: input, cacheRead: cached = 0, cacheWrite } = usage.inputTokens;
  const { total: output = 0, reasoning = 0 } = usage.outputTokens;
  return {
    text: joined("text"),
    reasoning: joined("reasoning") || undefined,
    calls,
    finish,
    // The packages call both a model's refusal and a filter's work "content-filter", so only the provider's word tells.
    block:
      finish === "refused"
        ? blockOf(raw ?? stringAt(objectAt(body.promptFeedback).blockReason), body.stop_details)
        : undefined,
    usage: input === undefined ? undefined : { input, output, cached, written: cacheWrite || undefined, reasoning },
    served: response?.modelId ?? (stringAt(body.modelVersion) || undefined),
    // Provider metadata is JSON by the SDK's own types.
    native: parts as unknown as Json,
  };
}

import type {
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3GenerateResult,
  LanguageModelV3Reasoning,
  LanguageModelV3StreamPart,
  LanguageModelV3Text,
} from "@ai-sdk/provider";
import { messageOf } from "../../../core/errors.ts";
import { interruptedReply } from "../finish.ts";

// A user's model may follow version 2, 3 or 4 of the SDK's specification, which differ in only a few fields.

type Result = LanguageModelV3GenerateResult;

/** Version 4 tags a file's data with its kind. */
export function forVersion(model: LanguageModelV3, call: LanguageModelV3CallOptions): LanguageModelV3CallOptions {
  if (String(model.specificationVersion) !== "v4") return call;
  const tagged = (part: { type: string }) =>
    part.type === "file" ? { ...part, data: { type: "data", data: Object(part).data } } : part;
  const prompt = call.prompt.map((message) =>
    message.role === "user" ? Object({ ...message, content: message.content.map(tagged) }) : message,
  );
  return { ...call, prompt };
}

/** The model's whole reply, streamed if it can stream. `onPart` is told of each sign of life, and any text in it. */
export async function resultOf(
  model: LanguageModelV3,
  call: LanguageModelV3CallOptions,
  onPart: (delta?: string) => void,
): Promise<Result> {
  const streamed = await (async () => model.doStream?.(call))().catch((error: unknown) => {
    if (Object(error).statusCode || !/not implemented|stream.*not supported/i.test(messageOf(error))) throw error;
  });
  const { warnings = [], ...result } = await (streamed ? joined(streamed.stream, onPart) : model.doGenerate(call));
  if (String(model.specificationVersion) !== "v2") return { ...result, warnings };
  const { inputTokens, outputTokens, cachedInputTokens, reasoningTokens } = Object(result.usage);
  return {
    ...result,
    warnings,
    finishReason: { unified: Object(result).finishReason, raw: undefined },
    usage: {
      inputTokens: { total: inputTokens, cacheRead: cachedInputTokens, cacheWrite: undefined, noCache: undefined },
      outputTokens: { total: outputTokens, reasoning: reasoningTokens, text: undefined },
    },
  };
}

async function joined(stream: ReadableStream<LanguageModelV3StreamPart>, onPart: (delta?: string) => void) {
  const result: Pick<Result, "content" | "warnings" | "response"> = { content: [], warnings: [] };
  const open = new Map<string, LanguageModelV3Text | LanguageModelV3Reasoning>();
  let ending: Pick<Result, "finishReason" | "usage"> | undefined;
  for await (const part of stream) {
    onPart("delta" in part ? part.delta : undefined);
    switch (part.type) {
      case "error":
        throw part.error;
      case "stream-start":
        result.warnings = part.warnings;
        break;
      case "response-metadata":
        result.response = { modelId: part.modelId };
        break;
      case "tool-call":
        result.content.push(part);
        break;
      case "finish":
        ending = part;
        break;
      case "text-start":
      case "text-delta":
      case "text-end":
      case "reasoning-start":
      case "reasoning-delta":
      case "reasoning-end": {
        const type = part.type.startsWith("text") ? "text" : "reasoning";
        const known = part.type.endsWith("start") ? undefined : open.get(type + part.id);
        const block: LanguageModelV3Text | LanguageModelV3Reasoning = known ?? { type, text: "" };
        if (!known) result.content.push(block);
        open.set(type + part.id, block);
        if ("delta" in part) block.text += part.delta;
        block.providerMetadata = part.providerMetadata ?? block.providerMetadata;
      }
    }
  }
  if (!ending) throw interruptedReply("the stream ended early");
  return { ...result, finishReason: ending.finishReason, usage: ending.usage };
}

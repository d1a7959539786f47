import { z } from "zod";
import type { Json, Reply, ToolSpec } from "../../core/events.ts";
import { type Body, objectAt, objectsIn, parseJson } from "../../core/json.ts";
import type { Message, Prompt } from "../../core/model.ts";
import { type Client, type Server, withExtra } from "./client.ts";
import { isClaude } from "./endpoint.ts";
import { classifyResponse, ProviderError } from "./errors.ts";
import { blockOf, interruptedReply, parseFinishReason } from "./finish.ts";
import { isBlank, nonBlank, safeArguments, safeToolName } from "./history.ts";
import { adaptMessages, adaptTools, type RequestRules, withLearnedRules } from "./request-rules.ts";
import { assembleChatCompletion } from "./streams/chat-completions.ts";

// Written by hand because the SDK's client for this format drops or renames reasoning fields that servers want back
// unchanged, and rejects replies that real servers give, such as arguments that are an object.

const json = z.custom<Json>().optional();
const count = z.number().nullish().catch(undefined);

const callSchema = z.object({
  id: z.union([z.string(), z.number()]).nullish(),
  function: z.object({ name: z.string().nullish(), arguments: json }),
  extra_content: json,
});

/** Fields in which one server or another keeps reasoning and signatures. */
const reasoningFields = {
  reasoning_content: json,
  reasoning: json,
  reasoning_details: json,
  thinking_blocks: json,
  extra_content: json,
};

const responseSchema = z.object({
  model: z.string().nullish(),
  choices: z.array(
    z.object({
      finish_reason: z.string().nullish(),
      native_finish_reason: z.string().nullish().catch(undefined),
      error: json,
      message: z.object({
        content: z
          .union([z.string(), z.array(z.looseObject({ type: z.string(), text: z.string().optional() }))])
          .nullish(),
        refusal: json,
        tool_calls: z.array(callSchema).nullish(),
        ...reasoningFields,
      }),
    }),
  ),
  usage: z
    .object({
      prompt_tokens: count,
      completion_tokens: count,
      total_tokens: count,
      // As LiteLLM passes on what Claude wrote to its cache.
      cache_creation_input_tokens: count,
      prompt_tokens_details: z.object({ cached_tokens: count, cache_write_tokens: count }).nullish(),
      completion_tokens_details: z.object({ reasoning_tokens: count }).nullish(),
    })
    .nullish(),
});

const nativeSchema = z.object({ message: z.record(z.string(), json), calls: z.array(json) });

/** A client for OpenAI's Chat Completions format that tolerates the quirks of compatible servers. */
export function chatCompletions(server: Server): Client {
  const { provider, name, post, settings } = server;
  // A conversation is sent whole on every call, so each part of it is written as JSON only once.
  const jsonCache = new WeakMap<Message | readonly ToolSpec[], string>();
  function cachedJson<Part extends Message | readonly ToolSpec[]>(
    part: Part,
    toWire: (part: Part) => unknown[],
  ): string {
    const text = jsonCache.get(part) ?? JSON.stringify(toWire(part)).slice(1, -1);
    jsonCache.set(part, text);
    return text;
  }

  function bodyOf(prompt: Prompt, rules: RequestRules, limit: number | undefined): string {
    const { effort, streams } = rules;
    const fields = {
      model: name,
      stream: streams,
      stream_options: streams && rules.streamsUsage ? { include_usage: true } : undefined,
      temperature: settings.temperature,
      ...(provider === "openrouter" ? { reasoning: effort && { effort } } : { reasoning_effort: effort }),
      [rules.limitName]: limit,
      stop: rules.sendsStop && prompt.stop?.length ? prompt.stop : undefined,
    };
    const head = JSON.stringify(withExtra(fields, settings.extraBody));
    // Claude caches only what is marked, through a gateway too. A question with no tools is asked only once.
    const useCache = rules.marksCache && isClaude(name) && prompt.tools.length > 0;
    const system = { role: "system", content: prompt.system };
    const messages = [
      ...(isBlank(prompt.system) ? [] : [JSON.stringify(useCache ? withCacheMark(system) : system)]),
      ...adaptMessages(rules, prompt.messages).map((part, at, all) => {
        if (!useCache || at < all.length - 1) return cachedJson(part, toWire);
        const entries = toWire(part);
        return JSON.stringify(entries.with(-1, withCacheMark(objectAt(entries.at(-1))))).slice(1, -1);
      }),
    ];
    const tools = cachedJson(adaptTools(rules, prompt.tools), (specs) =>
      specs.map((spec) => ({ type: "function", function: spec })),
    );
    return `${head.slice(0, -1)},"messages":[${messages.join(",")}]${tools && `,"tools":[${tools}]`}}`;
  }

  async function send(prompt: Prompt, rules: RequestRules, signal: AbortSignal, limit?: number): Promise<Reply> {
    const request = { path: "/chat/completions", body: bodyOf(prompt, rules, limit), signal };
    let text: string;
    try {
      text = await post(request, assembleChatCompletion);
    } catch (error) {
      // Servers count `max_tokens` against the context, so the prompt may still fit without a limit.
      if (error instanceof ProviderError && error.kind === "context-full" && limit) return send(prompt, rules, signal);
      throw error;
    }
    return toReply(parseJson(text) ?? text);
  }

  const model = withLearnedRules((prompt, rules, signal) => send(prompt, rules, signal, settings.maxTokens), server);
  return { model, maxOutput: settings.maxTokens };
}

function withCacheMark(entry: Body): Body {
  const parts = typeof entry.content === "string" ? [{ type: "text", text: entry.content }] : objectsIn(entry.content);
  if (parts.length === 0) return entry;
  return { ...entry, content: parts.with(-1, { ...parts.at(-1), cache_control: { type: "ephemeral" } }) };
}

function toWire(message: Message): unknown[] {
  switch (message.role) {
    case "user": {
      const { image } = message;
      const text = nonBlank(message.text);
      const imagePart = { type: "image_url", image_url: { url: `data:image/png;base64,${image}` } };
      return [{ role: "user", content: image === undefined ? text : [{ type: "text", text }, imagePart] }];
    }
    case "tool":
      return message.results.map(({ id, text }) => ({ role: "tool", tool_call_id: id, content: nonBlank(text) }));
    case "assistant": {
      const { text, calls, native } = message.reply;
      const original = native === undefined ? undefined : nativeSchema.parse(native);
      const tool_calls = calls.map((call, at) => ({
        id: call.id,
        type: "function",
        function: { name: safeToolName(call), arguments: safeArguments(call) },
        extra_content: original?.calls[at] ?? undefined,
      }));
      const fields =
        calls.length > 0 ? { content: isBlank(text) ? null : text, tool_calls } : { content: nonBlank(text) };
      return [{ role: "assistant", ...fields, ...original?.message }];
    }
  }
}

export function toReply(body: unknown): Reply {
  const parsed = responseSchema.safeParse(body);
  const choice = parsed.data?.choices[0];
  if (!parsed.data || !choice)
    throw new ProviderError("transient", `the reply is not a chat completion: ${JSON.stringify(body).slice(0, 200)}`);
  const { content, refusal, tool_calls, ...rest } = choice.message;
  const text = Array.isArray(content)
    ? content.map((part) => (part.type === "text" ? part.text : "")).join("")
    : (content ?? "");
  const calls = (tool_calls ?? []).map(({ id, function: { name, arguments: args } }) => ({
    id: String(id ?? ""),
    name: name ?? "",
    arguments: typeof args === "string" ? args : JSON.stringify(args ?? {}),
  }));
  const refused = typeof refusal === "string" ? refusal : "";
  const reason = choice.finish_reason;
  // A gateway puts here the error that it met after it had begun to answer.
  if (choice.error)
    throw classifyResponse(200, {}, { error: choice.error }, JSON.stringify(choice.error)) ?? interruptedReply(reason);
  if (text === "" && refused === "" && calls.length === 0 && !reason) throw interruptedReply(reason);
  const finish = parseFinishReason(
    choice.native_finish_reason,
    reason,
    refused !== "" && calls.length === 0 ? "refusal" : null,
  );

  // Mistral keeps its reasoning among the parts of the content.
  const hasOtherParts = Array.isArray(content) && content.some((part) => part.type !== "text");
  const message = Object.fromEntries(
    Object.entries({ ...rest, content: hasOtherParts ? content : null }).filter(([, value]) => value != null),
  );
  const extras = (tool_calls ?? []).map((call) => call.extra_content ?? null);
  const { usage, model } = parsed.data;
  return {
    text: text || refused,
    reasoning: [rest.reasoning_content, rest.reasoning].find(
      (value): value is string => typeof value === "string" && value !== "",
    ),
    calls,
    finish:
      finish === "stop" && calls.length === 0 && /tool_calls|function_call/i.test(reason ?? "") ? "malformed" : finish,
    block: finish === "refused" && refused === "" ? blockOf(choice.native_finish_reason ?? reason) : undefined,
    usage: usageOf(usage),
    served: model ?? undefined,
    // All of it was parsed from JSON.
    native: Object.keys(message).length > 0 || extras.some(Boolean) ? ({ message, calls: extras } as Json) : undefined,
  };
}

function usageOf(counts: z.infer<typeof responseSchema>["usage"]): Reply["usage"] {
  if (!counts?.prompt_tokens) return undefined;
  const input = counts.prompt_tokens;
  const visible = counts.completion_tokens ?? 0;
  // Gemini counts its thinking, which is billed as output, only in the total.
  const hidden = Math.max(0, (counts.total_tokens ?? 0) - input - visible);
  return {
    input,
    output: visible + hidden,
    cached: counts.prompt_tokens_details?.cached_tokens ?? 0,
    written: counts.prompt_tokens_details?.cache_write_tokens || counts.cache_creation_input_tokens || undefined,
    reasoning: counts.completion_tokens_details?.reasoning_tokens || hidden,
  };
}

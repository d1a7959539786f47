import { z } from "zod";
import type { Json, Reply, ToolSpec } from "../../core/events.ts";
import type { Message, Model, Prompt } from "../../core/model.ts";
import type { ModelSettings } from "../settings.ts";
import { classifyResponse, ProviderError } from "./errors.ts";
import { interruptedReply, parseFinishReason } from "./finish.ts";
import { isBlank, nonBlank, safeArguments, safeToolName } from "./history.ts";
import type { Server } from "./http.ts";
import { adaptMessages, adaptTools, DEFAULT_RULES, type RequestRules, ruleFromError } from "./request-rules.ts";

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
const echoed = {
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
        ...echoed,
      }),
    }),
  ),
  usage: z
    .object({
      prompt_tokens: count,
      completion_tokens: count,
      total_tokens: count,
      prompt_tokens_details: z.object({ cached_tokens: count, cache_write_tokens: count }).nullish(),
      completion_tokens_details: z.object({ reasoning_tokens: count }).nullish(),
    })
    .nullish(),
});

const nativeSchema = z.object({ message: z.record(z.string(), json), calls: z.array(json) });

/** OpenAI's Chat Completions format, as the many servers that copy it really speak it. */
export function chatCompletions(
  { baseUrl, name, key, post }: Server,
  settings: ModelSettings,
  warn: (text: string) => void,
): Model {
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  let learnt = DEFAULT_RULES;
  // A conversation is sent whole on every call, so each part of it is written as JSON only once.
  const written = new WeakMap<Message | readonly ToolSpec[], string>();
  function once<Part extends Message | readonly ToolSpec[]>(part: Part, toWire: (part: Part) => unknown[]): string {
    const text = written.get(part) ?? JSON.stringify(toWire(part)).slice(1, -1);
    written.set(part, text);
    return text;
  }

  function bodyOf(prompt: Prompt, rules: RequestRules, limit: number | undefined): string {
    const { temperature, reasoning } = settings;
    const head = JSON.stringify({
      model: name,
      stream: false,
      temperature,
      reasoning_effort: reasoning,
      [rules.limitName]: limit,
    });
    const messages = [
      ...(isBlank(prompt.system) ? [] : [JSON.stringify({ role: "system", content: prompt.system })]),
      ...adaptMessages(rules, prompt.messages).map((part) => once(part, toWire)),
    ];
    const tools = once(adaptTools(rules, prompt.tools), (specs) =>
      specs.map((spec) => ({ type: "function", function: spec })),
    );
    return `${head.slice(0, -1)},"messages":[${messages.join(",")}]${tools && `,"tools":[${tools}]`}}`;
  }

  async function ask(prompt: Prompt, limit: number | undefined, signal: AbortSignal): Promise<unknown> {
    const kept = learnt;
    try {
      return (await post(`${baseUrl}/chat/completions`, headers, bodyOf(prompt, kept, limit), signal)).json;
    } catch (fault) {
      if (!(fault instanceof ProviderError)) throw fault;
      // Servers count the longest reply against the context. The prompt alone may fit, and what is left then bounds the reply.
      if (fault.kind === "context-full" && limit !== undefined) return ask(prompt, undefined, signal);
      // A chat template's complaint comes as a 500.
      const rule = (fault.kind === "request" || fault.kind === "transient") && ruleFromError(fault.message, kept);
      if (!rule) throw fault;
      if (rule.mostImages)
        warn(`the server limits pictures, so the model is shown only the latest ${rule.mostImages}.`);
      learnt = { ...learnt, ...rule };
      return ask(prompt, limit, signal);
    }
  }

  return async (prompt, signal) => toReply(await ask(prompt, settings.maxTokens, signal));
}

function toWire(message: Message): unknown[] {
  switch (message.role) {
    case "user": {
      const [text, image] = [nonBlank(message.text), message.image];
      const picture = { type: "image_url", image_url: { url: `data:image/png;base64,${image}` } };
      return [{ role: "user", content: image === undefined ? text : [{ type: "text", text }, picture] }];
    }
    case "tool":
      return message.results.map(({ id, text }) => ({ role: "tool", tool_call_id: id, content: nonBlank(text) }));
    case "assistant": {
      const { text, calls, native } = message.reply;
      const kept = native === undefined ? undefined : nativeSchema.parse(native);
      const tool_calls = calls.map((call, at) => ({
        id: call.id,
        type: "function",
        function: { name: safeToolName(call), arguments: safeArguments(call) },
        extra_content: kept?.calls[at] ?? undefined,
      }));
      const said =
        calls.length > 0 ? { content: isBlank(text) ? null : text, tool_calls } : { content: nonBlank(text) };
      return [{ role: "assistant", ...said, ...kept?.message }];
    }
  }
}

function toReply(body: unknown): Reply {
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
    usage: usageOf(usage),
    served: model ?? undefined,
    // All of it was parsed from JSON.
    native: Object.keys(message).length > 0 || extras.some(Boolean) ? ({ message, calls: extras } as Json) : undefined,
  };
}

function usageOf(counts: z.infer<typeof responseSchema>["usage"]): Reply["usage"] {
  if (!counts?.prompt_tokens) return undefined;
  const [input, shown] = [counts.prompt_tokens, counts.completion_tokens ?? 0];
  // Gemini counts its thinking, which is billed as output, only in the total.
  const hidden = Math.max(0, (counts.total_tokens ?? 0) - input - shown);
  return {
    input,
    output: shown + hidden,
    cached: counts.prompt_tokens_details?.cached_tokens ?? 0,
    written: counts.prompt_tokens_details?.cache_write_tokens || undefined,
    reasoning: counts.completion_tokens_details?.reasoning_tokens || hidden,
  };
}

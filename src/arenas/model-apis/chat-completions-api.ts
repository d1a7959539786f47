import { z } from "zod";
import type { Message } from "../../core/model.ts";
import {
  type Body,
  content,
  eventLines,
  eventStream,
  type ModelApi,
  objectAt,
  objectsIn,
  orElse,
  stopSequences,
  tool,
} from "./model-api.ts";

const call = z.object({ id: z.string(), function: z.object({ name: z.string(), arguments: z.string() }) });

const requestSchema = z.object({
  model: z.string().default(""),
  stream: z.boolean().nullish(),
  stop: stopSequences,
  tools: z.array(z.object({ function: tool })).nullish(),
  messages: z.array(
    z.object({
      role: z.enum(["system", "developer", "user", "assistant", "tool"]),
      content,
      tool_calls: z.array(call).nullish(),
      tool_call_id: orElse(z.string(), ""),
    }),
  ),
});

/** OpenAI's Chat Completions. Only text passes: a picture in a prompt is left out. */
export const chatCompletions: ModelApi = {
  read(body) {
    const request = requestSchema.parse(body);
    const system: string[] = [];
    const messages: Message[] = [];
    const names = new Map<string, string>();
    for (const { role, content: text, tool_calls, tool_call_id: id } of request.messages) {
      const last = messages.at(-1);
      if (role === "assistant") {
        const calls = (tool_calls ?? []).map(({ id, function: called }) => ({ id, ...called }));
        for (const { id, name } of calls) names.set(id, name);
        messages.push({ role, reply: { text, calls, finish: "stop" } });
      } else if (role === "tool") {
        const earlier = last?.role === "tool" && messages.pop() ? last.results : [];
        messages.push({ role, results: [...earlier, { id, name: names.get(id) ?? "", text }] });
      } else if (role === "user" || last) messages.push({ role: "user", text });
      else system.push(text);
    }
    const tools = (request.tools ?? []).map((tool) => tool.function);
    return { system: system.join("\n\n"), messages, tools, stop: request.stop };
  },

  write({ text, calls, finish, usage }, body) {
    const { model, stream } = requestSchema.parse(body);
    const tool_calls = calls.map(({ id, ...called }) => ({ id, type: "function", function: called }));
    const message = {
      role: "assistant",
      content: text || (calls.length > 0 ? null : ""),
      ...(calls.length > 0 && { tool_calls }),
    };
    const reasons = { length: "length", refused: "content_filter", stop: "stop", malformed: "stop" };
    const finish_reason = calls.length > 0 && finish === "stop" ? "tool_calls" : reasons[finish];
    const { input = 0, output = 0 } = usage ?? {};
    const counts = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
    const head = { id: "chatcmpl-0", created: Math.floor(Date.now() / 1000), model };
    const choices = [{ index: 0, message, finish_reason }];
    const reply = { ...head, object: "chat.completion", choices, usage: counts };
    return stream ? eventStream(chatCompletionStream(reply)) : Response.json(reply);
  },
};

/** A whole reply as the stream that would have given it. */
export function chatCompletionStream({ choices, usage, ...head }: Body): string {
  const { message, ...ending } = objectsIn(choices)[0] ?? {};
  const { tool_calls, ...fields } = objectAt(message);
  const calls = objectsIn(tool_calls).map((call, index) => ({ ...call, index }));
  const delta = { ...fields, ...(calls.length > 0 && { tool_calls: calls }) };
  const chunks = [
    { choices: [{ index: 0, delta, finish_reason: null }] },
    { choices: [{ ...ending, index: 0, delta: {} }], usage },
  ].map((chunk) => ({ ...head, object: "chat.completion.chunk", ...chunk }));
  return `${eventLines(chunks)}data: [DONE]\n\n`;
}

import { z } from "zod";
import type { Message } from "../../core/model.ts";
import {
  argumentsOf,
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

const block = z.looseObject({ type: z.string() });
const textBlock = z.object({ text: z.string() });
const toolUse = z.object({ id: z.string(), name: z.string(), input: z.json() });
const toolResult = z.object({ tool_use_id: z.string(), content });

const requestSchema = z.object({
  model: z.string().default(""),
  stream: z.boolean().nullish(),
  stop_sequences: stopSequences,
  system: content,
  tools: orElse(z.array(z.looseObject({ type: orElse(z.string(), "custom") })), []),
  messages: z.array(
    z.object({
      role: z.enum(["user", "assistant", "system"]),
      content: z.preprocess((text) => (typeof text === "string" ? [{ type: "text", text }] : text), z.array(block)),
    }),
  ),
});

/** Anthropic's Messages. Only text and the program's own tools pass. */
export const anthropicMessages: ModelApi = {
  read(body) {
    const request = requestSchema.parse(body);
    const messages: Message[] = [];
    const names = new Map<string, string>();
    for (const { role, content: blocks } of request.messages) {
      const ofType = <Block>(wanted: string, schema: z.ZodType<Block>) =>
        blocks.filter(({ type }) => type === wanted).map((one) => schema.parse(one));
      const text = ofType("text", textBlock)
        .map((one) => one.text)
        .join("\n");
      if (role === "assistant") {
        const calls = ofType("tool_use", toolUse).map(({ id, name, input }) => ({
          id,
          name,
          arguments: JSON.stringify(input),
        }));
        for (const { id, name } of calls) names.set(id, name);
        messages.push({ role, reply: { text, calls, finish: "stop" } });
        continue;
      }
      const results = ofType("tool_result", toolResult).map(({ tool_use_id: id, content: output }) => ({
        id,
        name: names.get(id) ?? "",
        text: output,
      }));
      if (results.length > 0) messages.push({ role: "tool", results });
      if (text !== "") messages.push({ role: "user", text });
    }
    const tools = request.tools
      .filter(({ type }) => type === "custom")
      .map((given) => tool.parse({ ...given, parameters: given.input_schema }));
    return { system: request.system, messages, tools, stop: request.stop_sequences };
  },

  write({ text, calls, finish, usage }, body) {
    const { model, stream, messages } = requestSchema.parse(body);
    const blocks = [
      ...(text !== "" || calls.length === 0 ? [{ type: "text" as const, text }] : []),
      ...calls.map((call) => ({ type: "tool_use" as const, id: call.id, name: call.name, input: argumentsOf(call) })),
    ];
    const reasons = { length: "max_tokens", refused: "refusal", stop: "end_turn", malformed: "end_turn" };
    const stop_reason = calls.length > 0 && finish === "stop" ? "tool_use" : reasons[finish];
    const { input = 0, output = 0, cached = 0 } = usage ?? {};
    const counts = { input_tokens: input - cached, cache_read_input_tokens: cached, output_tokens: output };
    // Claude Code joins replies that have the same id.
    const head = { id: `msg_${messages.length}`, type: "message", role: "assistant", model, stop_sequence: null };
    const reply = { ...head, content: blocks, stop_reason, usage: counts };
    return stream ? eventStream(messageStream(reply)) : Response.json(reply);
  },
};

/** A whole reply as the stream that would have given it. */
export function messageStream({ content: blocks, stop_reason, stop_sequence = null, usage, ...head }: Body): string {
  const begun = { ...head, content: [], stop_reason: null, stop_sequence: null };
  return eventLines([
    { type: "message_start", message: { ...begun, usage: { ...objectAt(usage), output_tokens: 0 } } },
    ...objectsIn(blocks).flatMap((one, index) => {
      const { empty, deltas } = inPieces(one);
      return [
        { type: "content_block_start", index, content_block: { ...one, ...empty } },
        ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
        { type: "content_block_stop", index },
      ];
    }),
    { type: "message_delta", delta: { stop_reason, stop_sequence }, usage },
    { type: "message_stop" },
  ]);
}

/** The fields of a block that a stream begins empty, and the deltas that fill them. */
function inPieces({ type, text, thinking, signature, input }: Body): { empty: Body; deltas: Body[] } {
  if (type === "text") return { empty: { text: "" }, deltas: [{ type: "text_delta", text }] };
  if (input !== undefined)
    return { empty: { input: {} }, deltas: [{ type: "input_json_delta", partial_json: JSON.stringify(input) }] };
  if (type !== "thinking") return { empty: {}, deltas: [] };
  const deltas = [
    { type: "thinking_delta", thinking },
    { type: "signature_delta", signature },
  ];
  return { empty: { thinking: "", signature: "" }, deltas };
}

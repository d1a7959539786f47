import { z } from "zod";
import type { Message } from "../../core/model.ts";
import { type Body, content, eventLines, eventStream, type ModelApi, objectsIn, orElse, tool } from "./model-api.ts";

const item = z.looseObject({
  type: orElse(z.string(), "message"),
  role: z.string().nullish(),
  content,
  output: content,
  call_id: orElse(z.string(), ""),
  name: orElse(z.string(), ""),
  arguments: orElse(z.string(), ""),
});

const requestSchema = z.object({
  model: z.string().default(""),
  stream: z.boolean().nullish(),
  instructions: z.string().nullish(),
  previous_response_id: z.null("Nothing is stored here: send the whole conversation.").optional(),
  tools: z.array(z.looseObject({ type: z.string() })).nullish(),
  input: z.preprocess(
    (input) => (typeof input === "string" ? [{ role: "user", content: input }] : input),
    z.array(item),
  ),
});

/** OpenAI's Responses. Only text and function tools pass, since not every provider has the hosted and free-form ones. */
export const responses: ModelApi = {
  read(body) {
    const request = requestSchema.parse(body);
    const system = request.instructions ? [request.instructions] : [];
    const messages: Message[] = [];
    const names = new Map<string, string>();
    for (const { type, role, content: text, output, call_id: id, name, arguments: args } of request.input) {
      const last = messages.at(-1);
      if (type === "function_call") {
        names.set(id, name);
        const earlier = last?.role === "assistant" && messages.pop() ? last.reply : { text: "", calls: [] };
        const calls = [...earlier.calls, { id, name, arguments: args }];
        messages.push({ role: "assistant", reply: { text: earlier.text, calls, finish: "stop" } });
      } else if (type === "function_call_output") {
        const earlier = last?.role === "tool" && messages.pop() ? last.results : [];
        messages.push({ role: "tool", results: [...earlier, { id, name: names.get(id) ?? "", text: output }] });
      } else if (type !== "message") continue;
      else if (role === "assistant") messages.push({ role, reply: { text, calls: [], finish: "stop" } });
      else if (role === "user" || last) messages.push({ role: "user", text });
      else system.push(text);
    }
    const tools = (request.tools ?? []).filter(({ type }) => type === "function").map((given) => tool.parse(given));
    return { system: system.join("\n\n"), messages, tools };
  },

  write({ text, calls, finish, usage }, body) {
    const { model, stream, input: inputItems } = requestSchema.parse(body);
    const part = { type: "output_text", text, annotations: [] };
    const message = { id: `msg_${inputItems.length}`, type: "message", role: "assistant", content: [part] };
    const output = [
      ...(text !== "" || calls.length === 0 ? [message] : []),
      ...calls.map(({ id, ...called }) => ({ id: `fc_${id}`, type: "function_call", call_id: id, ...called })),
    ].map((entry) => ({ ...entry, status: "completed" }));
    const { input = 0, output: out = 0, cached = 0, reasoning = 0 } = usage ?? {};
    const reason = { length: "max_output_tokens", refused: "content_filter", stop: "", malformed: "" }[finish];
    const head = {
      id: `resp_${inputItems.length}`,
      object: "response",
      created_at: Math.floor(Date.now() / 1000),
      model,
    };
    const response = {
      ...head,
      status: reason ? "incomplete" : "completed",
      incomplete_details: reason ? { reason } : null,
      output,
      usage: {
        input_tokens: input,
        input_tokens_details: { cached_tokens: cached },
        output_tokens: out,
        output_tokens_details: { reasoning_tokens: reasoning },
        total_tokens: input + out,
      },
    };
    return stream ? eventStream(responseStream(response)) : Response.json(response);
  },
};

/** A whole reply as the stream that would have given it. */
export function responseStream(response: Body): string {
  const events = [
    { type: "response.created", response: { ...response, status: "in_progress", output: [], usage: undefined } },
    ...objectsIn(response.output).flatMap((item, output_index) => {
      const { empty, steps } = inPieces(item);
      return [
        { type: "response.output_item.added", output_index, item: { ...item, ...empty } },
        ...steps.map((step) => ({ ...step, output_index, item_id: item.id })),
        { type: "response.output_item.done", output_index, item },
      ];
    }),
    { type: `response.${response.status ?? "completed"}`, response },
  ];
  return eventLines(events.map((event, sequence_number) => ({ ...event, sequence_number })));
}

/** The fields of an item that a stream begins empty, and the events that fill them. */
function inPieces({ type, content: parts, arguments: args }: Body): { empty: Body; steps: Body[] } {
  if (type === "function_call") {
    const steps = [
      { type: "response.function_call_arguments.delta", delta: args },
      { type: "response.function_call_arguments.done", arguments: args },
    ];
    return { empty: { status: "in_progress", arguments: "" }, steps };
  }
  if (type !== "message") return { empty: {}, steps: [] };
  const steps = objectsIn(parts).flatMap((part, content_index) => {
    const text = [
      { type: "response.output_text.delta", delta: part.text },
      { type: "response.output_text.done", text: part.text },
    ];
    return [
      { type: "response.content_part.added", part: part.type === "output_text" ? { ...part, text: "" } : part },
      ...(part.type === "output_text" ? text : []),
      { type: "response.content_part.done", part },
    ].map((step) => ({ ...step, content_index }));
  });
  return { empty: { status: "in_progress", content: [] }, steps };
}

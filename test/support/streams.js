// A reply as each API streams it. test/e2e/official-sdks.slow.test.ts has the makers' own SDKs read these.
import { crc32 } from "node:zlib";

const SIGNATURE = "c2lnbmVk";
/** About a token each. */
const pieces = (text) => text.match(/.{1,4}/gs) ?? [];

function chat({ thought, text, call, usage }) {
  const head = { id: "chatcmpl-1", object: "chat.completion.chunk", created: 1, model: "served" };
  const chunk = (delta, finish_reason = null) => ({ ...head, choices: [{ index: 0, delta, finish_reason }] });
  const called = (fields, more) => chunk({ tool_calls: [{ index: 0, ...more, function: fields }] });
  return [
    chunk({ role: "assistant" }),
    ...pieces(thought).map((reasoning) => chunk({ reasoning })),
    ...pieces(text).map((content) => chunk({ content })),
    ...(call ? [called({ name: call.name, arguments: "" }, { id: "call_1", type: "function" })] : []),
    ...pieces(call?.json ?? "").map((piece) => called({ arguments: piece })),
    chunk({}, call ? "tool_calls" : "stop"),
    { ...head, choices: [], usage: { prompt_tokens: usage.input, completion_tokens: usage.output } },
    "[DONE]",
  ];
}

function responses({ thought, text, call, usage }) {
  const summary = { type: "summary_text", text: thought };
  const said = { type: "output_text", text, annotations: [] };
  const deltas = (type, whole, more) =>
    pieces(whole).map((delta) => ({ type: `response.${type}.delta`, delta, ...more }));
  const items = [
    thought && {
      item: { type: "reasoning", id: "rs_1", summary: [summary], encrypted_content: SIGNATURE },
      empty: { summary: [] },
      steps: [
        { type: "response.reasoning_summary_part.added", summary_index: 0, part: { ...summary, text: "" } },
        ...deltas("reasoning_summary_text", thought, { summary_index: 0 }),
      ],
    },
    text && {
      item: { type: "message", id: "msg_1", role: "assistant", content: [said] },
      empty: { content: [] },
      steps: [
        { type: "response.content_part.added", content_index: 0, part: { ...said, text: "" } },
        ...deltas("output_text", text, { content_index: 0 }),
      ],
    },
    call && {
      item: {
        type: "function_call",
        id: "fc_1",
        call_id: "call_1",
        name: call.name,
        arguments: call.json,
        status: "completed",
      },
      empty: { arguments: "" },
      steps: deltas("function_call_arguments", call.json),
    },
  ].filter(Boolean);
  const head = { id: "resp_1", object: "response", created_at: 1, model: "served" };
  const counts = { input_tokens: usage.input, output_tokens: usage.output };
  return [
    { type: "response.created", response: { ...head, status: "in_progress", output: [] } },
    ...items.flatMap(({ item, empty, steps }, output_index) => [
      { type: "response.output_item.added", output_index, item: { ...item, ...empty } },
      ...steps.map((step) => ({ ...step, output_index, item_id: item.id })),
      { type: "response.output_item.done", output_index, item },
    ]),
    {
      type: "response.completed",
      response: { ...head, status: "completed", output: items.map(({ item }) => item), usage: counts },
    },
  ].map((event, sequence_number) => ({ ...event, sequence_number }));
}

function messages({ thought, text, call, usage }) {
  const deltas = (type, field, whole) => pieces(whole).map((piece) => ({ type, [field]: piece }));
  const blocks = [
    thought && [
      { type: "thinking", thinking: "", signature: "" },
      [...deltas("thinking_delta", "thinking", thought), { type: "signature_delta", signature: SIGNATURE }],
    ],
    text && [{ type: "text", text: "" }, deltas("text_delta", "text", text)],
    call && [
      { type: "tool_use", id: "call_1", name: call.name, input: {} },
      deltas("input_json_delta", "partial_json", call.json),
    ],
  ].filter(Boolean);
  const message = { id: "msg_1", type: "message", role: "assistant", model: "served", content: [], stop_reason: null };
  return [
    { type: "message_start", message: { ...message, usage: { input_tokens: usage.input, output_tokens: 1 } } },
    ...blocks.flatMap(([content_block, steps], index) => [
      { type: "content_block_start", index, content_block },
      ...steps.map((delta) => ({ type: "content_block_delta", index, delta })),
      { type: "content_block_stop", index },
    ]),
    {
      type: "message_delta",
      delta: { stop_reason: call ? "tool_use" : "end_turn" },
      usage: { output_tokens: usage.output },
    },
    { type: "message_stop" },
  ];
}

function gemini({ thought, text, call, usage }) {
  const parts = [
    ...pieces(thought).map((piece) => ({ text: piece, thought: true })),
    ...pieces(text).map((piece) => ({ text: piece })),
    ...(call ? [{ functionCall: { name: call.name, args: JSON.parse(call.json) }, thoughtSignature: SIGNATURE }] : []),
  ];
  return parts.map((part, at) => ({
    candidates: [
      { content: { role: "model", parts: [part] }, ...(at === parts.length - 1 && { finishReason: "STOP" }) },
    ],
    usageMetadata: { promptTokenCount: usage.input, candidatesTokenCount: usage.output },
    modelVersion: "served",
  }));
}

function converse({ thought, text, call, usage }) {
  const deltas = (contentBlockIndex, whole, wrap) =>
    pieces(whole).map((piece) => ["contentBlockDelta", { contentBlockIndex, delta: wrap(piece) }]);
  const start = call && { toolUse: { toolUseId: "call_1", name: call.name } };
  const counts = { inputTokens: usage.input, outputTokens: usage.output, totalTokens: usage.input + usage.output };
  return [
    ["messageStart", { role: "assistant" }],
    ...deltas(0, thought, (piece) => ({ reasoningContent: { text: piece } })),
    ...deltas(1, text, (piece) => ({ text: piece })),
    ...(call ? [["contentBlockStart", { contentBlockIndex: 2, start }]] : []),
    ...deltas(2, call?.json ?? "", (input) => ({ toolUse: { input } })),
    ["messageStop", { stopReason: call ? "tool_use" : "end_turn" }],
    ["metadata", { usage: counts, metrics: { latencyMs: 1 } }],
  ];
}

const word = (number) => Buffer.from(number.toString(16).padStart(8, "0"), "hex");

/** One frame of AWS's binary event stream. */
export function frame(type, payload, kind = "event") {
  const fields = { [`:${kind}-type`]: type, ":content-type": "application/json", ":message-type": kind };
  const headers = Buffer.concat(
    Object.entries(fields).map(([name, value]) =>
      Buffer.from([name.length, ...Buffer.from(name), 7, 0, value.length, ...Buffer.from(value)]),
    ),
  );
  const body = Buffer.from(JSON.stringify(payload));
  const prelude = Buffer.concat([word(16 + headers.length + body.length), word(headers.length)]);
  const whole = Buffer.concat([prelude, word(crc32(prelude)), headers, body]);
  return Buffer.concat([whole, word(crc32(whole))]);
}

const sse = (events) => ({
  headers: { "content-type": "text/event-stream" },
  chunks: events.map((event) => {
    const data = typeof event === "string" ? event : JSON.stringify(event);
    return `${event.type ? `event: ${event.type}\n` : ""}data: ${data}\n\n`;
  }),
});
const aws = (events) => ({
  headers: { "content-type": "application/vnd.amazon.eventstream" },
  chunks: events.map(([type, payload]) => frame(type, payload)),
});

/** The stream that a request for this path is answered with, as `{ headers, chunks }`. `call` is `{ name, args }`. */
export function streamed(url, { thought = "", text = "", call, usage = { input: 50, output: 9 } }) {
  const reply = { thought, text, usage, call: call && { name: call.name, json: JSON.stringify(call.args) } };
  if (url.includes("/converse-stream")) return aws(converse(reply));
  if (url.includes("/invoke-with-response-stream"))
    return aws(
      messages(reply).map((event) => ["chunk", { bytes: Buffer.from(JSON.stringify(event)).toString("base64") }]),
    );
  if (url.includes(":streamGenerateContent")) return sse(gemini(reply));
  if (/\/messages|:streamRawPredict/.test(url)) return sse(messages(reply));
  return sse(url.includes("/responses") ? responses(reply) : chat(reply));
}

import { groupBy } from "../../../core/records.ts";
import { isRecord } from "../../../files/issues.ts";
import { type Body, objectAt, objectsIn } from "../../model-apis/model-api.ts";
import { stringAt, textOf } from "../wire/format.ts";
import { type Broken, type Fragment, type Labels, type Message, Unreadable } from "./conversation.ts";
import { messagesOf, replyMessages, requestMessages, toolsOf, unpacked } from "./messages.ts";

type Content = Pick<Fragment, "messages" | "output" | "tools" | "gap">;
type ReadLabels = (attributes: Body, idKeys: readonly string[]) => Labels;

const SESSION_KEYS = ["gen_ai.conversation.id", "session.id"];
const KINDS = new Map<unknown, Fragment["kind"]>([
  ["chat", "model"],
  ["text_completion", "model"],
  ["generate_content", "model"],
  ["LLM", "model"],
  ["invoke_agent", "agent"],
  ["execute_tool", "tool"],
  ["TOOL", "tool"],
]);
const MESSAGE_EVENT = /^gen_ai\.(system|user|assistant|tool)\.message$/;

export const isExport = (record: Body): boolean =>
  ["resourceSpans", "resourceLogs", "resourceMetrics"].some((key) => key in record);

function plain(given: unknown): unknown {
  const { arrayValue, kvlistValue, intValue, ...others } = objectAt(given);
  if (arrayValue) return objectsIn(objectAt(arrayValue).values).map(plain);
  if (kvlistValue) return attributesOf(objectAt(kvlistValue).values);
  if (intValue === undefined) return Object.values(others)[0];
  return Number.isSafeInteger(Number(intValue)) ? Number(intValue) : intValue;
}

const attributesOf = (list: unknown): Body =>
  Object.fromEntries(objectsIn(list).map(({ key, value }) => [key, plain(value)]));

/** The items of a list that is spread over attributes such as `prefix.0.role`. */
function listAt(attributes: Body, prefix: string): Body[] {
  const items = new Map<number, Body>();
  for (const [key, value] of Object.entries(attributes)) {
    const [, index, rest] = (key.startsWith(`${prefix}.`) && /^(\d+)\.(.+)/.exec(key.slice(prefix.length + 1))) || [];
    if (index && rest) items.set(Number(index), { ...items.get(Number(index)), [rest]: value });
  }
  return [...items].sort(([a], [b]) => a - b).map(([, item]) => item);
}

function openInferenceMessage(fields: Body): Body {
  const blocks = listAt(fields, "message.contents")
    .map((block) => ({ type: block["message_content.type"] ?? "text", text: block["message_content.text"] }))
    .filter(({ type }) => type !== "tool_use");
  const name = fields["message.function_call_name"];
  return {
    role: fields["message.role"],
    content: fields["message.content"] ?? (blocks.length > 0 ? blocks : undefined),
    tool_call_id: fields["message.tool_call_id"],
    function_call: name && { name, arguments: fields["message.function_call_arguments_json"] },
    tool_calls: listAt(fields, "message.tool_calls").map((call) => ({
      id: call["tool_call.id"],
      name: call["tool_call.function.name"],
      arguments: call["tool_call.function.arguments"],
    })),
  };
}

/** A reply that is given as several messages is one message. */
const asOne = (messages: Message[]): Message[] => (messages.length > 0 ? [messages.flat()] : []);

function modelContent(attributes: Body, hasDropped: boolean): Content {
  const inList = (prefix: string, read: (fields: Body) => Body) => messagesOf(listAt(attributes, prefix).map(read));
  const tools = toolsOf(
    attributes["gen_ai.tool.definitions"] ??
      listAt(attributes, "llm.tools").map((tool) => unpacked(tool["tool.json_schema"])),
  );
  const input = attributes["gen_ai.input.messages"];
  const output = attributes["gen_ai.output.messages"];
  if (input ?? output) {
    const instructions = unpacked(attributes["gen_ai.system_instructions"]);
    const system = Array.isArray(instructions) ? objectsIn(instructions).map(({ content }) => content) : instructions;
    return { messages: requestMessages({ system }, input ?? []), output: messagesOf(output ?? []).slice(0, 1), tools };
  }
  if ("gen_ai.prompt.0.role" in attributes) {
    const read = (fields: Body) => ({ role: "assistant", ...fields, tool_calls: listAt(fields, "tool_calls") });
    return { messages: inList("gen_ai.prompt", read), output: inList("gen_ai.completion", read).slice(0, 1), tools };
  }
  // A span holds 128 attributes by default, which a long history overflows. The bodies are one attribute each.
  const request = objectAt(unpacked(attributes["input.value"]));
  const reply = hasDropped && request.messages ? replyMessages(attributes["output.value"]) : undefined;
  if (reply)
    return { messages: requestMessages(request, request.messages), output: reply, tools: toolsOf(request.tools) };
  if (hasDropped) return { messages: [], output: [], tools: [], gap: "a span lost some of its attributes" };
  const replies = inList("llm.output_messages", openInferenceMessage);
  return { messages: inList("llm.input_messages", openInferenceMessage), output: asOne(replies), tools };
}

function toolContent(attributes: Body, name: unknown, hasFailed: boolean): Content {
  const id = attributes["gen_ai.tool.call.id"] ?? attributes["tool_call.id"] ?? attributes["tool.id"];
  const call = {
    id,
    name: attributes["gen_ai.tool.name"] ?? attributes["tool.name"] ?? name,
    arguments: attributes["gen_ai.tool.call.arguments"] ?? attributes["input.value"],
  };
  const content = attributes["gen_ai.tool.call.result"] ?? attributes["output.value"];
  // LangChain gives its whole message.
  const { type, data } = objectAt(unpacked(content));
  const message = type === "tool" && isRecord(data) && "tool_call_id" in data ? data : { content };
  const result = { ...message, role: "tool", tool_call_id: id, is_error: hasFailed };
  return { messages: messagesOf([{ role: "assistant", tool_calls: [call] }]), output: messagesOf([result]), tools: [] };
}

/** The content of a span's events, or of the log records that belong to it. */
function eventContent(events: readonly Body[]): Content {
  const content: Content = { messages: [], output: [], tools: [] };
  for (const event of events) {
    const attributes = attributesOf(event.attributes);
    const name = stringAt(event.eventName || event.name || attributes["event.name"]);
    const body = objectAt(unpacked(plain(event.body) ?? attributes["gen_ai.event.content"] ?? attributes));
    const role = MESSAGE_EVENT.exec(name)?.[1];
    if (role) content.messages.push(...messagesOf([{ ...body, role, tool_call_id: body.id }]));
    else if (name === "gen_ai.choice" && content.output.length === 0) {
      const message = unpacked(body.message);
      content.output = messagesOf([
        { role: "assistant", ...(isRecord(message) ? message : { content: textOf(message) }) },
      ]);
    } else if (attributes["gen_ai.input.messages"]) return modelContent(attributes, false);
  }
  return content;
}

const itemsOf = (resources: unknown, scopes: string, items: string): Body[] =>
  objectsIn(resources).flatMap((resource) => objectsIn(resource[scopes]).flatMap((scope) => objectsIn(scope[items])));

/** Reads one export of OTLP JSON: spans, and log records, in the GenAI conventions or in OpenInference's. */
export function fragmentsOfExport(record: Body, source: string, labelsOf: ReadLabels): (Fragment | Broken)[] {
  function fragment(item: Body, attributes: Body, kind: Fragment["kind"], read: () => Content): (Fragment | Broken)[] {
    const trace = stringAt(item.traceId) || undefined;
    const common = {
      source,
      kind,
      key: item.spanId ? `${trace} ${item.spanId}` : "",
      trace,
      at: Number(item.startTimeUnixNano ?? (Number(item.timeUnixNano) || item.observedTimeUnixNano)) || 0,
      hasFailed: hasFailed(item),
      model: stringAt(attributes["gen_ai.request.model"] ?? attributes["llm.model_name"]) || undefined,
      ...labelsOf(attributes, SESSION_KEYS),
    };
    if (kind === "labels" && (common.id ?? common.task ?? common.outcome ?? common.personal?.[0]) === undefined)
      return [];
    try {
      return [{ ...common, ...read() }];
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      const span = `span ${stringAt(item.spanId)
        .replace(/[^\w+/=]/g, "")
        .slice(0, 16)}`;
      const rest = { messages: [], output: [], tools: [], gap: `${span} cannot be read` };
      return [
        { ...common, ...rest },
        { source: `${source}, ${span}`, problem: error.message },
      ];
    }
  }

  const spans = itemsOf(record.resourceSpans, "scopeSpans", "spans").flatMap((span) => {
    const attributes = attributesOf(span.attributes);
    const named =
      attributes["gen_ai.operation.name"] ?? attributes["openinference.span.kind"] ?? attributes["llm.request.type"];
    const kind = KINDS.get(named) ?? (named === undefined && attributes["gen_ai.request.model"] ? "model" : "labels");
    return fragment(span, attributes, kind, () => {
      if (kind === "labels") return { messages: [], output: [], tools: [] };
      if (kind === "tool") return toolContent(attributes, span.name, hasFailed(span));
      const content = modelContent(attributes, Number(span.droppedAttributesCount) > 0);
      if (content.messages.length > 0 || content.gap) return content;
      const gap = Number(span.droppedEventsCount) > 0 ? "a span lost some of its events" : undefined;
      const inEvents = eventContent(objectsIn(span.events));
      return inEvents.messages.length > 0 ? { ...inEvents, gap } : content;
    });
  });
  const logs = itemsOf(record.resourceLogs, "scopeLogs", "logRecords").filter((log) =>
    stringAt(log.eventName || attributesOf(log.attributes)["event.name"]).match(
      /^gen_ai\.(?:\w+\.message|choice|client\.inference)/,
    ),
  );
  let alone = 0;
  const bySpan = groupBy(logs, ({ traceId, spanId }) => (spanId ? `${traceId} ${spanId}` : String(alone++)));
  return [
    ...spans,
    ...[...bySpan.values()].flatMap((events) =>
      fragment(events[0] ?? {}, attributesOf(events[0]?.attributes), "model", () => eventContent(events)),
    ),
  ];
}

const hasFailed = ({ status }: Body): boolean =>
  [2, "STATUS_CODE_ERROR"].some((code) => code === objectAt(status).code);

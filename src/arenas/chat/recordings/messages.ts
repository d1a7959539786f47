import type { ToolSpec } from "../../../core/events.ts";
import { parseJson } from "../../../core/json.ts";
import { isRecord } from "../../../files/issues.ts";
import { type Body, objectAt, objectsIn } from "../../model-apis/model-api.ts";
import { chatCompletions } from "../wire/chat-completions.ts";
import { argumentsText, type Part, specOf, stringAt, textOf } from "../wire/format.ts";
import { messages as anthropic } from "../wire/messages.ts";
import { responses } from "../wire/responses.ts";
import { type Message, NOT_RECORDED, Unreadable } from "./conversation.ts";

type Role = "system" | "user" | "assistant" | "tool";

const ROLES = new Map<unknown, Role>([
  ["system", "system"],
  ["developer", "system"],
  ["user", "user"],
  ["human", "user"],
  ["assistant", "assistant"],
  ["ai", "assistant"],
  ["model", "assistant"],
  ["tool", "tool"],
  ["function", "tool"],
]);
const TEXT = /^(?:(?:input_|output_)?text|refusal)$/;
/** Blocks that hold nothing that the person said or was told. */
const WORDLESS = /thinking|reasoning|image|document|file|video|search_result|^(?:data|uri|blob|container_upload)$/;
const RESPONSES_ITEM = /_call(?:_output)?$|^reasoning$/;
const REDACTED = "__REDACTED__";

/** Exports and attributes often hold JSON as text. */
export const unpacked = (value: unknown): unknown => (typeof value === "string" ? (parseJson(value) ?? value) : value);

export const isMessage = (value: unknown): value is Body =>
  isRecord(value) &&
  !("messages" in value) &&
  ("role" in value
    ? ["content", "parts", "tool_calls", "function_call"].some((key) => key in value)
    : RESPONSES_ITEM.test(stringAt(value.type)));

const known = (value: unknown, toText: (value: unknown) => string): string =>
  value === undefined || value === REDACTED ? NOT_RECORDED : toText(value);

/** A tool may answer with a list of data, which is no list of text blocks. */
function resultText(content: unknown): string {
  const isBlock = (block: unknown) =>
    isRecord(block) && (TEXT.test(stringAt(block.type)) || WORDLESS.test(stringAt(block.type)));
  return Array.isArray(content) && !(content.length > 0 && content.every(isBlock))
    ? JSON.stringify(content)
    : textOf(content);
}

function callPart(call: Body): Part {
  if (call.custom) return chatCompletions.partsOf({ role: "assistant", tool_calls: [call] })[1] ?? callPart({});
  const called = isRecord(call.function) ? call.function : { ...call, name: call.function ?? call.name };
  const name = stringAt(called.name);
  if (name === "") throw new Unreadable("has a tool call with no name");
  return {
    kind: "call",
    id: String(call.id ?? ""),
    name,
    arguments: known(called.arguments ?? called.args ?? undefined, argumentsText),
  };
}

function partsOfBlock(block: unknown, kind: Exclude<Role, "tool">): Part[] {
  if (typeof block === "string") return [{ kind, text: known(block, String) }];
  const fields = objectAt(block);
  const type = stringAt(fields.type) || ("text" in fields ? "text" : "");
  const id = String(fields.tool_use_id ?? fields.id ?? "");
  if (TEXT.test(type)) return [{ kind, text: known(fields.text ?? fields.content ?? fields.refusal, textOf) }];
  if (type.endsWith("tool_call_response"))
    return [{ kind: "result", id, text: known("response" in fields ? fields.response : fields.result, resultText) }];
  if (type.endsWith("tool_call")) return [callPart(fields)];
  if (type.endsWith("tool_result"))
    return [{ kind: "result", id, text: resultText(fields.content), isError: Boolean(fields.is_error) }];
  // Inspect keeps a provider's own tool and its result in one block.
  if (type === "tool_use" && "result" in fields)
    return [callPart(fields), { kind: "result", id, text: resultText(fields.result), isError: Boolean(fields.error) }];
  if (type.endsWith("tool_use")) return anthropic.partsOf({ role: kind, content: [fields] });
  if (/audio/.test(`${type} ${fields.modality}`)) return [{ kind, text: known(fields.transcript, String) }];
  if (WORDLESS.test(type)) return [];
  // It may be a call, so to pass over it would hide what the agent did.
  throw new Unreadable(`has a part of an unknown type${/^[a-z_-]{1,30}$/.test(type) ? `, ${type}` : ""}`);
}

function messageOf(entry: unknown): Message {
  if (!isRecord(entry)) throw new Unreadable("is not an object");
  if (entry.role === undefined && RESPONSES_ITEM.test(stringAt(entry.type))) return responses.partsOf(entry);
  const role = ROLES.get(
    stringAt(entry.role ?? entry.type)
      .trim()
      .toLowerCase(),
  );
  if (!role) throw new Unreadable("has no role of system, user, assistant or tool");
  const content = entry.parts ?? entry.content;
  const blocks = Array.isArray(content) ? content : [content];
  if (
    role === "tool" &&
    !objectsIn(blocks).some(({ type }) => /^tool.(?:call_response|result)$/.test(stringAt(type)))
  ) {
    const text = entry.error ? textOf(objectAt(entry.error).message ?? entry.error) : known(content, resultText);
    const isError = Boolean(entry.error || entry.is_error) || entry.status === "error";
    return [{ kind: "result", id: String(entry.tool_call_id ?? ""), text, isError }];
  }

  const kind = role === "tool" ? "user" : role;
  const listed = unpacked(entry.tool_calls ?? []);
  if (!Array.isArray(listed)) throw new Unreadable("has tool_calls that are no list");
  const calls = [...listed, ...(entry.function_call ? [entry.function_call] : [])].map((one) =>
    callPart(objectAt(one)),
  );
  if (content === undefined || content === null) {
    const spoken = entry.refusal ?? objectAt(entry.audio).transcript ?? undefined;
    return calls.length > 0 ? calls : [{ kind, text: known(spoken, String) }];
  }
  const parts = blocks.flatMap((block) => partsOfBlock(typeof block === "number" ? String(block) : block, kind));
  // Some frameworks give each call twice: as a block, and in the list.
  const isListed = (part: Part) => part.kind === "call" && calls.some((call) => "id" in call && call.id === part.id);
  return [...parts.filter((part) => !isListed(part)), ...calls];
}

/** Reads messages of Chat Completions, Responses, Anthropic, Inspect or the GenAI conventions. */
export function messagesOf(given: unknown): Message[] {
  const entries = unpacked(given);
  if (!Array.isArray(entries)) throw new Unreadable("its messages are no list");
  return entries.map((entry, at) => {
    try {
      return messageOf(entry);
    } catch (error) {
      throw error instanceof Unreadable ? new Unreadable(`message ${at + 1} ${error.message}`) : error;
    }
  });
}

/** The messages of a request to a model, with a system prompt that stands apart from them. */
export function requestMessages(request: Body, history: unknown): Message[] {
  const system = textOf(request.system ?? request.instructions);
  return [...(system ? [[{ kind: "system", text: system } as const]] : []), ...messagesOf(history)];
}

/** The message in the body of a model's reply, if that is what this is. */
export function replyMessages(given: unknown): Message[] | undefined {
  const reply = objectAt(unpacked(given));
  const { message } = objectsIn(reply.choices)[0] ?? {};
  if (message) return messagesOf([{ role: "assistant", ...objectAt(message) }]);
  if (Array.isArray(reply.output)) return [messagesOf(reply.output).flat()];
  return reply.role === "assistant" ? messagesOf([reply]) : undefined;
}

export function toolsOf(given: unknown): ToolSpec[] {
  return objectsIn(unpacked(given)).flatMap((tool) => {
    const declared = objectAt(tool.function ?? tool.custom ?? tool);
    return declared.name ? specOf(declared, unpacked(declared.parameters ?? declared.input_schema)) : [];
  });
}

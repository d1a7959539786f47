import { toReply } from "../../../agents/providers/chat-completions.ts";
import { assembleChatCompletion } from "../../../agents/providers/streams/chat-completions.ts";
import { chatCompletionStream, chatCompletions as translation } from "../../model-apis/chat-completions-api.ts";
import { type Body, objectAt, objectsIn } from "../../model-apis/model-api.ts";
import {
  ANY_TOOL,
  argumentsText,
  countAt,
  indexOfPart,
  type Part,
  specOf,
  stringAt,
  textOf,
  type WireFormat,
  withIds,
  withText,
} from "./format.ts";

const choiceOf = (reply: Body): Body => objectsIn(reply.choices)[0] ?? {};
const messageOf = (reply: Body): Body => objectAt(choiceOf(reply).message);

/** OpenAI's Chat Completions, and the servers that copy it. */
export const chatCompletions: WireFormat = {
  name: "chat-completions",
  path: "/chat/completions",
  translation,
  history: (request) => objectsIn(request.messages),
  system: () => "",
  tools: (request) =>
    objectsIn(request.tools).flatMap((tool) => {
      const declared = objectAt(tool.function ?? tool.custom);
      return declared.name ? specOf(declared, declared.parameters) : [];
    }),
  hostedTools: (request) => (objectsIn(request.tools).some(({ type }) => type === "mcp") ? [ANY_TOOL] : []),

  partsOf(entry) {
    const text = textOf(entry.content) || stringAt(entry.refusal);
    if (entry.role === "tool") return [{ kind: "result", id: String(entry.tool_call_id ?? ""), text }];
    if (entry.role !== "assistant") return [{ kind: entry.role === "user" ? "user" : "system", text }];
    return [{ kind: "assistant", text }, ...objectsIn(entry.tool_calls).map(callPart)];
  },

  assemble: assembleChatCompletion,

  read(reply) {
    // A program may run a call from where we do not look for one.
    const others = objectsIn(reply.choices).slice(1);
    if (messageOf(reply).function_call || others.some(({ message }) => objectsIn(objectAt(message).tool_calls).length))
      throw new Error("the model's server put a call elsewhere than in the tool_calls of its first choice");
    // Our own client knows only functions.
    const calls = objectsIn(messageOf(reply).tool_calls).map(callPart);
    const tool_calls = calls.map(({ id, name, arguments: args }) => ({ id, function: { name, arguments: args } }));
    const { native: _, ...read } = toReply(
      objectsIn(reply.choices).length > 0 ? withMessage(reply, { ...messageOf(reply), tool_calls }) : reply,
    );
    return read;
  },

  entriesOf(reply) {
    const { annotations: _, ...message } = messageOf(reply);
    const fields = Object.entries(message).filter(([name, value]) => value !== null || name === "content");
    return [{ ...Object.fromEntries(fields), role: "assistant" }];
  },

  whyUnsupported(request) {
    if (countAt(request.n) > 1) return "it asks for several replies at once, with n";
    return request.functions ? "it declares its tools as functions, the form that tools replaced" : undefined;
  },
  withHistory: (request, messages) => ({ ...request, messages }),
  withAdditions(entry, additionTo) {
    const addition = entry.role === "tool" && additionTo(String(entry.tool_call_id ?? ""));
    return addition ? { ...entry, content: withText(entry.content, addition, "text") } : entry;
  },
  toolEntry: (spec) => ({ type: "function", function: spec }),
  withCallIds(reply, ids) {
    const message = messageOf(reply);
    return withMessage(reply, {
      ...message,
      tool_calls: withIds(objectsIn(message.tool_calls), () => true, "id", ids),
    });
  },
  resultEntries: (results) => results.map(({ id, text }) => ({ role: "tool", tool_call_id: id, content: text })),
  followUp(request, reply, results) {
    const added = [...this.entriesOf(reply, request), ...this.resultEntries(results, reply)];
    return this.withHistory(request, [...this.history(request), ...added]);
  },
  restore(history, { reply, kept, results }, request) {
    const at = indexOfPart(this, history, "call", kept);
    if (at < 0) return [...history];
    return history.toSpliced(at, 1, ...this.entriesOf(reply, request), ...this.resultEntries(results, reply));
  },
  stream: chatCompletionStream,
};

const withMessage = (reply: Body, message: Body): Body => ({ ...reply, choices: [{ ...choiceOf(reply), message }] });

function callPart(call: Body): Extract<Part, { kind: "call" }> {
  const custom = objectAt(call.custom);
  const called = call.custom ? { name: custom.name, arguments: { input: custom.input } } : objectAt(call.function);
  return {
    kind: "call",
    id: String(call.id ?? ""),
    name: stringAt(called.name),
    arguments: argumentsText(called.arguments),
  };
}

import { ProviderError } from "../../../agents/providers/errors.ts";
import { blockOf, parseFinishReason } from "../../../agents/providers/finish.ts";
import { assembleMessage } from "../../../agents/providers/streams/messages.ts";
import { messageStream, anthropicMessages as translation } from "../../model-apis/messages-api.ts";
import { type Body, objectAt, objectsIn } from "../../model-apis/model-api.ts";
import {
  ANY_TOOL,
  argumentsText,
  callsIn,
  countAt,
  indexOfPart,
  type Part,
  saidIn,
  specOf,
  stringAt,
  textOf,
  type WireFormat,
  withIds,
  withText,
} from "./format.ts";

const HOSTED = /^(?:web_search|web_fetch|code_execution|tool_search)/;

const isCall = ({ type }: Body): boolean => type === "tool_use";
const isHosted = ({ type }: Body): boolean => HOSTED.test(stringAt(type));
const blocksOf = ({ content }: Body): Body[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : objectsIn(content);

/** Anthropic's Messages. */
export const messages: WireFormat = {
  name: "messages",
  path: "/messages",
  translation,
  history: (request) => objectsIn(request.messages),
  system: (request) => textOf(request.system),
  tools: (request) =>
    objectsIn(request.tools).flatMap((tool) => (tool.name && !isHosted(tool) ? specOf(tool, tool.input_schema) : [])),
  hostedTools: (request) => [
    ...objectsIn(request.tools).flatMap((tool) => (isHosted(tool) ? stringAt(tool.name) : [])),
    ...objectsIn(request.mcp_servers).map(() => ANY_TOOL),
  ],
  partsOf,
  assemble: assembleMessage,

  read(reply) {
    if (!Array.isArray(reply.content)) throw new ProviderError("model", "the reply is not of the Messages API");
    const parts = partsOf({ ...reply, role: "assistant" });
    const usage = objectAt(reply.usage);
    const cached = countAt(usage.cache_read_input_tokens);
    const written = countAt(usage.cache_creation_input_tokens);
    const input = countAt(usage.input_tokens) + cached + written;
    const output = countAt(usage.output_tokens);
    const thoughts = blocksOf(reply).map(({ thinking }) => stringAt(thinking));
    return {
      text: saidIn(parts),
      reasoning: thoughts.join("") || undefined,
      calls: callsIn(parts),
      finish: parseFinishReason(stringAt(reply.stop_reason)),
      block: reply.stop_reason === "refusal" ? blockOf("refusal", reply.stop_details) : undefined,
      usage: input > 0 ? { input, output, cached, written: written || undefined, reasoning: 0 } : undefined,
      served: stringAt(reply.model) || undefined,
    };
  },

  entriesOf(reply) {
    const blocks = blocksOf(reply).filter(({ type, text }) => type !== "text" || text !== "");
    const content = blocks.map((block) => (isCall(block) ? { ...block, input: objectAt(block.input) } : block));
    return [{ role: "assistant", content }];
  },

  withHistory: (request, history) => ({ ...request, messages: history }),
  withAdditions(entry, additionTo) {
    if (!Array.isArray(entry.content)) return entry;
    const content = blocksOf(entry).map((block) => {
      const addition = block.type === "tool_result" && additionTo(stringAt(block.tool_use_id));
      return addition ? { ...block, content: withText(block.content, addition, "text") } : block;
    });
    return { ...entry, content };
  },
  toolEntry: ({ name, description, parameters }) => ({ name, description, input_schema: parameters }),
  withCallIds: (reply, ids) => ({ ...reply, content: withIds(blocksOf(reply), isCall, "id", ids) }),
  resultEntries(results) {
    const content = results.map(({ id, text, isError }) => ({
      type: "tool_result",
      tool_use_id: id,
      content: text,
      is_error: isError,
    }));
    return [{ role: "user", content }];
  },
  followUp(request, reply, results) {
    const added = [...this.entriesOf(reply, request), ...this.resultEntries(results, reply)];
    return this.withHistory(request, [...this.history(request), ...added]);
  },
  restore(history, { reply, kept, results }, request) {
    const at = indexOfPart(this, history, "call", kept);
    const next = history[at + 1];
    if (at < 0 || !next) return [...history];
    // All the results of one reply must open the next message.
    const content = [...this.resultEntries(results, reply), next].flatMap(blocksOf);
    return history.toSpliced(at, 2, ...this.entriesOf(reply, request), { ...next, content });
  },
  stream: messageStream,
};

function partsOf(entry: Body): Part[] {
  const kind = entry.role === "assistant" || entry.role === "user" ? entry.role : "system";
  return blocksOf(entry).flatMap((block): Part | [] => {
    const type = stringAt(block.type);
    if (type === "text") return { kind, text: stringAt(block.text) };
    if (type.endsWith("tool_use")) {
      const call = { id: stringAt(block.id), name: stringAt(block.name), arguments: argumentsText(block.input) };
      return { kind: "call", ...call, isHosted: !isCall(block) };
    }
    if (!type.endsWith("tool_result")) return [];
    return { kind: "result", id: stringAt(block.tool_use_id), text: textOf(block.content), isError: !!block.is_error };
  });
}

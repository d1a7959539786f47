import { ProviderError } from "../../../agents/providers/errors.ts";
import { parseFinishReason } from "../../../agents/providers/finish.ts";
import { assembleResponse } from "../../../agents/providers/streams/responses.ts";
import { type Body, objectAt, objectsIn } from "../../model-apis/model-api.ts";
import { responseStream, responses as translation } from "../../model-apis/responses-api.ts";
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
  type ToolResult,
  textOf,
  type WireFormat,
  withIds,
  withText,
} from "./format.ts";

/** Tools that the API defines and the program runs, by the name in their calls. */
const RUN_BY_PROGRAM = /^(?:computer|local_shell|shell|apply_patch)/;

/** The program must act on it: by running a tool, or by approving a remote one. */
const isCall = ({ type, call_id }: Body): boolean =>
  type === "function_call" || (stringAt(type).endsWith("_call") && typeof call_id === "string");
const isResult = ({ type }: Body): boolean => stringAt(type).endsWith("_call_output");

/** OpenAI's Responses. */
export const responses: WireFormat = {
  name: "responses",
  path: "/responses",
  translation,
  history: ({ input }) => (typeof input === "string" ? [{ role: "user", content: input }] : objectsIn(input)),
  system: (request) => textOf(request.instructions),
  tools: (request) =>
    objectsIn(request.tools)
      .flatMap((tool) => (tool.type === "namespace" ? objectsIn(tool.tools) : [tool]))
      .flatMap((tool) => {
        const name = tool.name ?? RUN_BY_PROGRAM.exec(stringAt(tool.type))?.[0];
        return name ? specOf({ ...tool, name }, tool.parameters) : [];
      }),
  hostedTools: (request) =>
    objectsIn(request.tools).flatMap(({ type, name }) => {
      if (name || RUN_BY_PROGRAM.test(stringAt(type))) return [];
      return type === "mcp" ? ANY_TOOL : stringAt(type).replace(/_preview.*|_\d{4}.*/, "");
    }),
  partsOf,
  assemble: assembleResponse,

  read(reply) {
    if (!Array.isArray(reply.output)) throw new ProviderError("model", "the reply is not of the Responses API");
    const output = objectsIn(reply.output);
    const parts = output.flatMap(partsOf);
    const reason = stringAt(objectAt(reply.incomplete_details).reason).replace("max_output_tokens", "length");
    const thoughts = output.filter(({ type }) => type === "reasoning").map(({ summary }) => textOf(summary));
    const usage = objectAt(reply.usage);
    const counts = {
      input: countAt(usage.input_tokens),
      output: countAt(usage.output_tokens),
      cached: countAt(objectAt(usage.input_tokens_details).cached_tokens),
      reasoning: countAt(objectAt(usage.output_tokens_details).reasoning_tokens),
    };
    return {
      text: saidIn(parts),
      reasoning: thoughts.join("") || undefined,
      calls: callsIn(parts),
      finish: parseFinishReason(reason, stringAt(reply.status)),
      block: reason === "content_filter" ? reason : undefined,
      usage: counts.input > 0 ? counts : undefined,
      served: stringAt(reply.model) || undefined,
    };
  },

  /** If nothing is stored, the server would look in vain for reasoning that comes without its content. */
  entriesOf(reply, { store }) {
    const output = objectsIn(reply.output);
    const isLost = (item: Body) => store === false && item.type === "reasoning" && !item.encrypted_content;
    if (!output.some(isLost)) return output;
    return output.filter((item) => !isLost(item)).map(({ id: _, ...item }) => item);
  },

  whyUnsupported: (request) => (request.background ? "it asks for a reply in the background" : undefined),
  withHistory: (request, input) => ({ ...request, input }),
  withAdditions(entry, additionTo) {
    const addition = isResult(entry) && additionTo(stringAt(entry.call_id));
    return addition ? { ...entry, output: withText(entry.output, addition, "input_text") } : entry;
  },
  toolEntry: (spec) => ({ type: "function", ...spec, strict: false }),
  withCallIds: (reply, ids) => ({ ...reply, output: withIds(objectsIn(reply.output), isCall, "call_id", ids) }),
  resultEntries: (results, reply) => results.map((result) => resultEntry(result, reply)),
  followUp(request, reply, results) {
    // A stored conversation has both the input and the reply by now.
    const earlier = request.conversation ? [] : [...this.history(request), ...this.entriesOf(reply, request)];
    return this.withHistory(request, [...earlier, ...this.resultEntries(results, reply)]);
  },
  restore(history, { reply, kept, results }, request) {
    const resultAt = indexOfPart(this, history, "result", kept);
    if (resultAt < 0) return [...history];
    const answered = history.toSpliced(resultAt, 0, ...this.resultEntries(results, reply));
    const items = this.entriesOf(reply, request).filter(isCall);
    const keptItems = items.filter(({ call_id }) => kept.includes(stringAt(call_id)));
    const callAt = history.findIndex((entry) =>
      keptItems.some(({ id, call_id }) => (isCall(entry) ? entry.call_id === call_id : id && entry.id === id)),
    );
    // With previous_response_id the calls are not sent again, and the server has all of them.
    return callAt < 0 ? answered : answered.toSpliced(callAt, 0, ...items.filter((item) => !keptItems.includes(item)));
  },
  stream: responseStream,
};

function resultEntry({ id, text }: ToolResult, reply: Body): Body {
  const call = objectsIn(reply.output).find(({ call_id }) => call_id === id);
  return { type: `${call?.type}_output`, call_id: id, output: text };
}

function partsOf(item: Body): Part[] {
  const type = stringAt(item.type);
  const id = stringAt(item.id);
  if (type === "item_reference") return [{ kind: "assistant", text: "", id }];
  if (isResult(item)) return [{ kind: "result", id: stringAt(item.call_id), text: textOf(item.output) }];
  if (item.role === "assistant") return [{ kind: "assistant", text: textOf(item.content), id }];
  if (item.role) return [{ kind: item.role === "user" ? "user" : "system", text: textOf(item.content) }];
  if (!type.endsWith("_call")) return [];

  const name = stringAt(item.name) || type.replace(/_call$/, "");
  const { input, code, queries } = item;
  const args = argumentsText(item.arguments ?? item.action ?? item.operation ?? { input, code, queries });
  if (isCall(item)) return [{ kind: "call", id: stringAt(item.call_id), name, arguments: args }];
  const isError = Boolean(item.error) || item.status === "failed";
  return [
    { kind: "call", id, name, arguments: args, isHosted: true },
    { kind: "result", id, text: textOf(item.error ?? item.output ?? item.results), isError },
  ];
}

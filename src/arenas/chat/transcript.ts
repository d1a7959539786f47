import type { Entry, EventOf, Json, Reply, ToolSpec } from "../../core/events.ts";
import { parseArguments } from "../../core/gateway.ts";
import { parseJson } from "../../core/json.ts";
import { isRecord } from "../../files/issues.ts";
import { AGENT, USER } from "./seats.ts";
import type { Call, ToolResult } from "./wire/format.ts";

/** How agents' frameworks word a tool's failure. Most APIs have no field for it. */
const FAILURE =
  /^\s*(?:error\b\s*(?:[:!-]|executing|calling|invoking)|an error occurred while|invalid input for tool)/i;

export interface RecordedCall {
  seq: number;
  tool: string;
  args: Json;
  /** The event of its result, once that has been seen. */
  result?: number;
}

export type Transcript = ReturnType<typeof openTranscript>;

/** Turns a conversation into this arena's events. It knows nothing of where the conversation comes from. */
export function openTranscript(record: (entry: Entry) => number) {
  const calls = new Map<string, RecordedCall>();
  const sent = new Set<string>();
  const isNew = (key: string) => sent.size < sent.add(key).size;

  return {
    /** The latest call with this id. */
    callOf: (id: string): RecordedCall | undefined => calls.get(id),

    /** For a program that gives calls ids of its own: takes this for the first unanswered call that is like it. */
    recognise({ id, name, arguments: text }: Call): void {
      if (calls.has(id)) return;
      const args = JSON.stringify(parseArguments(text));
      const same = [...calls.values()].find(
        (call) => call.result === undefined && call.tool === name && JSON.stringify(call.args) === args,
      );
      if (same) calls.set(id, same);
    },

    /** Notes text that other events hold, so that no `prompt` repeats it. */
    know: (text: string): void => void sent.add(text.trim()),

    /** Records what the model has not been sent before, if there is any. */
    prompt(texts: readonly string[], offered: readonly ToolSpec[]): number | undefined {
      const text = texts.filter((one) => one.trim() !== "" && isNew(one.trim())).join("\n\n");
      const tools = offered.filter((tool) => isNew(JSON.stringify(tool)));
      if (text === "" && tools.length === 0) return undefined;
      return record({ type: "prompt", seat: AGENT, text, tools: tools.length > 0 ? tools : undefined });
    },

    reply(reply: Reply): number {
      sent.add(reply.text.trim());
      return record({ type: "reply", seat: AGENT, ...reply });
    },

    call({ id, name: tool, arguments: text }: Call): RecordedCall {
      const args = parseArguments(text);
      const call = { seq: record({ type: "call", seat: AGENT, tool, args }), tool, args };
      calls.set(id, call);
      return call;
    },

    result(call: RecordedCall, status: EventOf<"result">["status"], text: string): number {
      call.result = record({ type: "result", seat: AGENT, call: call.seq, status, text });
      return call.result;
    },

    /** What the agent said to the person. The person's own words are `turn` events. */
    message: (text: string): number => record({ type: "message", seat: AGENT, to: USER, text }),
  };
}

/** `invalid` if the result says that the tool failed. */
export function statusOf({ text, isError }: Omit<ToolResult, "id">): "ok" | "invalid" {
  const value = text.trimStart().startsWith("{") ? parseJson(text) : undefined;
  const reportsError =
    isRecord(value) && Boolean(value.error || value.isError === true || value.success === false || value.ok === false);
  return isError || reportsError || FAILURE.test(text) ? "invalid" : "ok";
}

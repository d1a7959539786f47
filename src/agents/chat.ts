import type { Agent, Seat } from "../core/agent.ts";
import { SeatStopped } from "../core/errors.ts";
import type { Reply } from "../core/events.ts";
import { type Message, type Model, withUniqueCallIds } from "../core/model.ts";
import { type CallResult, openConversation } from "./conversation.ts";
import type { Notices } from "./settings.ts";

/** The seat is stopped after this many unusable replies in a row. */
const MAX_UNUSABLE_REPLIES = 3;
const TRY_AGAIN = {
  length: "Your reply was cut off at its length limit. Go on, more briefly.",
  malformed: "Your tool call could not be read. Make it again.",
};

/** Plays a seat with a chat model: ask, make the calls that it asks for, and ask again until it makes none. */
export function chatAgent(name: string, model: Model, systemPrompt: string | undefined, notices: Notices): Agent {
  return {
    name,
    join(seat) {
      const system = systemPrompt ? `${systemPrompt}\n\n${seat.brief}` : seat.brief;
      const ids = new Set<string>();
      const conversation = openConversation();
      seat.sendChanges?.();
      return {
        async turn(news, image) {
          conversation.add({ role: "user", text: news, image });
          for (let unusable = 0; ; ) {
            const { messages } = conversation;
            const reply = withUniqueCallIds(
              await model({ system, tools: seat.tools, messages, seed: seat.seed }, seat.signal),
              ids,
            );
            seat.record(reply);
            for (const warning of serverWarnings(reply, messages)) notices.warn(`${name}: ${warning}`);
            conversation.add({ role: "assistant", reply });

            if (reply.block) throw new SeatStopped("provider-block", reply.block);
            if (reply.finish === "refused")
              throw new SeatStopped("refused", reply.text || "the model declined to answer");
            if (reply.calls.length > 0) {
              unusable = 0;
              const results = await makeCalls(reply, seat);
              if (!results) return;
              conversation.addResults(results);
            } else if (reply.finish === "stop") return;
            else if (++unusable < MAX_UNUSABLE_REPLIES)
              conversation.add({ role: "user", text: TRY_AGAIN[reply.finish] });
            else
              throw new SeatStopped(
                reply.finish === "length" ? "output-limit" : "bad-calls",
                `${unusable} unusable replies in a row`,
              );
          }
        },
      };
    },
  };
}

/** Returns undefined if a call ended the seat's job. */
async function makeCalls({ calls }: Reply, seat: Seat): Promise<CallResult[] | undefined> {
  const results: CallResult[] = [];
  for (const { id, name, arguments: args } of calls) {
    const { status, text, image, context, isLast } = await seat.call(name, args);
    if (isLast) return undefined;
    results.push({ id, name, image, context, text: status === "ok" ? text || "(empty)" : `Error: ${text}` });
  }
  return results;
}

/** Detects server misconfiguration that corrupts results without causing an error. */
function serverWarnings(reply: Reply, history: readonly Message[]): string[] {
  const warnings: string[] = [];
  const before = history.at(-2);
  // On a new turn a provider may drop earlier reasoning, which rightly shrinks the prompt.
  const mayShrink =
    history.at(-1)?.role === "user" &&
    history.some((message) => message.role === "assistant" && hasReasoning(message.reply));
  const previousTokens = before?.role === "assistant" ? before.reply.usage?.input : undefined;
  if (previousTokens && reply.usage && reply.usage.input <= previousTokens && !mayShrink) {
    warnings.push(
      "the prompt grew but its reported tokens did not, so the server may be dropping the start of it. Raise its context length (for Ollama, OLLAMA_CONTEXT_LENGTH).",
    );
  }
  if (reply.calls.length === 0 && /<tool_call>|\[TOOL_CALLS\]|<function=/.test(reply.text)) {
    warnings.push(
      "a tool call came back as plain text and was not made. Turn on the server's tool-call parser for this model.",
    );
  }
  return warnings;
}

const hasReasoning = (reply: Reply): boolean =>
  Boolean(reply.reasoning || reply.usage?.reasoning || reply.text.includes("</think>"));

import { z } from "zod";
import { type Entry, type Evidence, json, soleEvent } from "../../../core/events.ts";
import { AGENT } from "../seats.ts";
import { openTranscript, type RecordedCall, statusOf } from "../transcript.ts";
import { type Conversation, isReply } from "./conversation.ts";

const factsSchema = z.object({ outcome: json.optional(), gap: z.string().optional() });

/** What the recording says of a conversation's outcome, and why messages of it may be missing. */
export const factsOf = (evidence: Evidence): z.infer<typeof factsSchema> =>
  factsSchema.parse(soleEvent(evidence, "facts").facts);

/** Records a conversation as the events between a trial's start and its end. */
export function recordConversation(conversation: Conversation, record: (entry: Entry) => number): void {
  const { messages, tools, model, outcome } = conversation;
  const transcript = openTranscript(record);
  const unanswered: (RecordedCall & { id: string })[] = [];
  let gap = conversation.gap ?? (messages.some(isReply) ? undefined : "nothing of the agent's was recorded");
  const [opening] = messages[0] ?? [];
  const brief = opening?.kind === "system" ? opening.text : "";
  record({ type: "seat", seat: AGENT, agent: model ?? "an unnamed model", brief, tools });
  transcript.know(brief);

  for (const message of messages) {
    const wordsOf = (kind: string) =>
      message.flatMap((part) => (part.kind === kind && "text" in part && part.text ? part.text : []));
    const text = wordsOf("assistant").join("\n");
    if (isReply(message)) {
      const calls = message.flatMap((part) =>
        part.kind === "call" ? { id: part.id, name: part.name, arguments: part.arguments } : [],
      );
      transcript.reply({ text, calls, finish: "stop" });
    }
    if (text.trim() !== "") transcript.message(text);
    transcript.prompt(wordsOf("system"), []);
    for (const part of message) {
      if (part.kind === "call") unanswered.push({ ...transcript.call(part), id: part.id });
      if (part.kind !== "result") continue;
      // Old formats give calls no ids, and answer them in order.
      const own = unanswered.findIndex(({ id }) => id === part.id);
      const at = own >= 0 ? own : unanswered.findIndex(({ id }) => id === "" || part.id === "");
      const [call] = at < 0 ? [] : unanswered.splice(at, 1);
      if (call) transcript.result(call, statusOf(part), part.text);
      else if (!transcript.callOf(part.id)) gap ??= "it has a tool's result without the call";
    }
    const said = wordsOf("user");
    if (said.length > 0) record({ type: "turn", seat: AGENT, news: said.join("\n") });
  }
  record({ type: "facts", facts: { outcome, gap } });
}

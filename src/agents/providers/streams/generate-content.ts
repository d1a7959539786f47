import { type Body, objectAt, objectsIn } from "../../../core/json.ts";
import { interruptedReply } from "../finish.ts";
import type { Assemble } from "./events.ts";

export const assembleContent: Assemble = (events) => {
  const reply: Body = {};
  const candidate: Body = {};
  const parts: Body[] = [];
  for (const event of events) {
    Object.assign(reply, event);
    const [next] = objectsIn(event.candidates);
    Object.assign(candidate, next);
    for (const part of objectsIn(objectAt(next?.content).parts)) {
      const last = parts.at(-1);
      // A signature comes with the last piece of the text that it signs.
      const goesOn = typeof part.text === "string" && typeof last?.text === "string" && last.thought === part.thought;
      if (goesOn && !last.thoughtSignature) Object.assign(last, part, { text: `${last.text}${part.text}` });
      else parts.push(part);
    }
  }
  if (objectAt(reply.promptFeedback).blockReason) return { reply };
  if (!candidate.finishReason) throw interruptedReply("the stream ended early");
  return { reply: { ...reply, candidates: [{ ...candidate, content: { role: "model", parts } }] } };
};

import { objectAt, objectsIn, stringAt } from "../../../core/json.ts";
import { interruptedReply } from "../finish.ts";
import type { Assemble } from "./events.ts";

export const assembleResponse: Assemble = (events) => {
  const last = events.findLast(({ type }) => /^response\.(?:completed|incomplete|failed)$/.test(stringAt(type)));
  if (!last) throw interruptedReply("the stream ended early");
  const reply = objectAt(last.response);
  const streamed = events.filter(({ type }) => type === "response.output_item.done").map(({ item }) => item);
  const begun = events.filter(({ type }) => type === "response.output_item.added").length;
  // Some servers leave out of the last event what they have streamed.
  const output = objectsIn(streamed.length > objectsIn(reply.output).length ? streamed : reply.output);
  return { reply: { ...reply, output }, isIrregular: begun > output.length };
};

import { type Body, isRecord, objectAt, objectsIn, parseJson, stringAt } from "../../../core/json.ts";
import { interruptedReply } from "../finish.ts";
import type { Assemble } from "./events.ts";

export const assembleMessage: Assemble = (events) => {
  if (!events.some(({ type }) => type === "message_stop")) throw interruptedReply("the stream ended early");
  let message: Body = {};
  const blocks = new Map<unknown, Body>();
  for (const event of events) {
    const delta = objectAt(event.delta);
    if (event.type === "message_start") message = objectAt(event.message);
    if (event.type === "content_block_start") blocks.set(event.index, { ...objectAt(event.content_block) });
    if (event.type === "content_block_delta") append(blocks.get(event.index) ?? {}, delta);
    if (event.type === "message_delta") {
      const counts = Object.entries(objectAt(event.usage)).filter(([, count]) => count !== null);
      message = { ...message, ...delta, usage: { ...objectAt(message.usage), ...Object.fromEntries(counts) } };
    }
  }
  const streamed = [...blocks.values()].map(({ partial_json: json, ...block }) =>
    json ? { ...block, input: objectOrText(stringAt(json)) } : block,
  );
  return { reply: { ...message, type: "message", content: [...objectsIn(message.content), ...streamed] } };
};

/** Arguments that were cut off stay as text, and are never completed by guessing. */
export function objectOrText(json: string): Body | string {
  const input = parseJson(json);
  return isRecord(input) ? input : json;
}

function append(block: Body, delta: Body): void {
  for (const name in delta) {
    if (name === "citation") block.citations = [...objectsIn(block.citations), delta.citation];
    else if (name !== "type") block[name] = stringAt(block[name]) + stringAt(delta[name]);
  }
}

import { type Body, objectAt, stringAt } from "../../../core/json.ts";
import { interruptedReply } from "../finish.ts";
import type { Assemble } from "./events.ts";
import { objectOrText } from "./messages.ts";

interface Block {
  call?: Body;
  text: string;
  input: string;
  reasoning?: Record<string, string>;
}

export const assembleConverse: Assemble = (events) => {
  const blocks = new Map<unknown, Block>();
  const ending: Body = {};
  for (const { contentBlockStart, contentBlockDelta, messageStop, metadata } of events) {
    Object.assign(ending, messageStop, metadata);
    const { contentBlockIndex: index, start, delta } = objectAt(contentBlockStart ?? contentBlockDelta);
    if (index === undefined) continue;
    const block = blocks.get(index) ?? { text: "", input: "" };
    blocks.set(index, block);
    if (objectAt(start).toolUse) block.call = objectAt(objectAt(start).toolUse);
    const { text, toolUse, reasoningContent } = objectAt(delta);
    block.text += stringAt(text);
    block.input += stringAt(objectAt(toolUse).input);
    for (const [name, piece] of Object.entries(objectAt(reasoningContent)))
      block.reasoning = { ...block.reasoning, [name]: (block.reasoning?.[name] ?? "") + stringAt(piece) };
  }
  if (!ending.stopReason || !ending.usage) throw interruptedReply("the stream ended early");
  const content = [...blocks.values()].map(({ call, text, input, reasoning }) => {
    if (call) return { toolUse: { ...call, input: objectOrText(input || "{}") } };
    if (!reasoning) return { text };
    return { reasoningContent: reasoning.redactedContent ? reasoning : { reasoningText: { text: "", ...reasoning } } };
  });
  return { reply: { ...ending, output: { message: { role: "assistant", content } } } };
};

import { type Body, objectAt, objectsIn } from "../../../core/json.ts";
import { interruptedReply } from "../finish.ts";
import type { Assemble } from "./events.ts";

export const assembleChatCompletion: Assemble = (events) => {
  const head: Body = {};
  const ending: Body = {};
  const message: Body = { role: "assistant", content: null };
  const calls: Body[] = [];
  const byIndex = new Map<unknown, Body>();
  let isIrregular = false;

  function addToCall({ index, ...delta }: Body): void {
    const known = byIndex.get(index);
    // Some servers give no index, or the same one to each call, and then a new id begins the next.
    const isNext = delta.id && known?.id ? delta.id !== known.id : isWholeCall(known) && isWholeCall(delta);
    const call = known && !isNext ? known : { type: delta.type ?? "function" };
    if (call !== known) calls.push(call);
    byIndex.set(index, call);
    const { name, ...rest } = objectAt(delta.function);
    const earlierName = objectAt(known?.function).name;
    isIrregular ||= index === undefined || Boolean(earlierName && name);
    append(call, call === known && name === earlierName ? { ...delta, function: rest } : delta);
  }

  for (const event of events) {
    for (const name in event) if (event[name] && name !== "choices") head[name] = event[name];
    for (const choice of objectsIn(event.choices)) {
      for (const name in choice) if (choice[name] !== null && name !== "delta") ending[name] = choice[name];
      const delta = objectAt(choice.delta);
      append(message, delta);
      objectsIn(delta.tool_calls).forEach(addToCall);
    }
  }
  // Some servers count tokens in every chunk, and so only one with no choices marks the end.
  const hasUsageChunk = events.at(-1)?.usage && objectsIn(events.at(-1)?.choices).length === 0;
  if (!ending.finish_reason && !hasUsageChunk && !head.isDone) throw interruptedReply("the stream ended early");
  if (calls.length > 0) message.tool_calls = calls;
  for (const name of ["reasoning_details", "thinking_blocks"])
    if (Array.isArray(message[name])) message[name] = joinBlocks(objectsIn(message[name]));
  const { isDone: _, ...fields } = head;
  return { reply: { ...fields, object: "chat.completion", choices: [{ ...ending, message }] }, isIrregular };
};

function isWholeCall(call: Body = {}): boolean {
  const { name, arguments: args } = objectAt(call.function);
  return Boolean(name) && /^\s*\{.*\}\s*$/s.test(String(args));
}

/** Fields that a server may repeat whole in each chunk. All other text is sent in pieces. */
const WHOLE = new Set(["role", "type", "id", "format"]);

function append(joined: Body, delta: Body): void {
  for (const name in delta) {
    const value = delta[name];
    const before = joined[name];
    if (value === null || name === "__proto__" || name === "tool_calls") continue;
    if (WHOLE.has(name)) joined[name] ||= value;
    else if (typeof value === "string" && typeof before === "string") joined[name] = before + value;
    else if (Array.isArray(before)) before.push(...asParts(value));
    else if (Array.isArray(value)) joined[name] = [...asParts(before), ...value];
    else if (typeof value === "object" && typeof before === "object") append(objectAt(before), objectAt(value));
    else joined[name] = value;
  }
}

/** Mistral streams its reasoning as parts of the content, and then its answer as plain text. */
const asParts = (value: unknown): unknown[] =>
  Array.isArray(value) ? value : value ? [{ type: "text", text: value }] : [];

/** Gateways stream a block of reasoning in pieces, with its signature last. It is valid only when sent back whole. */
function joinBlocks(pieces: readonly Body[]): Body[] {
  const blocks: Body[] = [];
  for (const piece of pieces) {
    const last = blocks.at(-1);
    const isSame = last && last.type === piece.type && last.index === piece.index && !last.signature && !last.data;
    if (isSame) append(last, piece);
    else blocks.push(piece);
  }
  return blocks;
}

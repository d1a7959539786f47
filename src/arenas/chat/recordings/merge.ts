import { parseArguments } from "../../../core/gateway.ts";
import type { Part } from "../wire/format.ts";
import { type Conversation, type Fragment, hasPart, isReply, type Message, NOT_RECORDED } from "./conversation.ts";

/** `parent` is the place of the span whose history it continues. */
type Span = Fragment & { parent?: number };

/** The calls to a model that share one history. */
interface Thread {
  conversation: Conversation;
  /** A sub-agent, a classifier or the like. It does not speak with the person. */
  isHelper: boolean;
  signatures: string[];
}

/** Equal for a reply and for its copy in a later history. System prompts, which may hold the time, have none. */
export function signatureOf(message: Message): string {
  const signatureOfPart = (part: Part) => {
    if (part.kind === "call") return `call ${part.name} ${JSON.stringify(parseArguments(part.arguments))}\n`;
    return part.kind === "system" || part.text.trim() === "" ? "" : `${part.kind} ${part.text.trim()}\n`;
  };
  return message.map(signatureOfPart).join("");
}

const systemOf = ({ messages }: Span): string =>
  JSON.stringify(messages.flat().find(({ kind }) => kind === "system") ?? "").replace(/\d/g, "");

/** The messages of a history that a thread has not had. The history may have been cut to its latest messages. */
function unseen(history: readonly Message[], { signatures }: Thread): Message[] {
  const own = history.map(signatureOf);
  const last = signatures.at(-1);
  let shared = last === undefined ? 0 : own.lastIndexOf(last) + 1;
  if (shared === 0)
    for (let seen = 0; shared < own.length && (own[shared] === "" || own[shared] === signatures[seen++]); ) shared++;
  return history.filter((message, at) => at >= shared || hasPart(message, "system"));
}

const asPrompt = (message: Message): Message =>
  message.map((part) =>
    part.kind === "user" || part.kind === "assistant" ? { kind: "system", text: part.text } : part,
  );

/** A tool's span adds only what the model's spans lack: a result that was never sent on, or the call itself. */
function addToolRun(conversation: Conversation, { messages, output }: Span, claimed: Set<Part>, next?: Span): void {
  const [call] = messages.flat();
  const [result] = output.flat();
  if (call?.kind !== "call" || result?.kind !== "result") return;
  const asked = conversation.messages
    .findLast((message) => hasPart(message, "call"))
    ?.find(
      (part) =>
        part.kind === "call" &&
        !claimed.has(part) &&
        (call.id && part.id ? part.id === call.id : part.name === call.name),
    );
  claimed.add(asked ?? call);
  if (!asked) conversation.messages.push([call]);
  const id = asked?.kind === "call" ? asked.id : call.id;
  // What the model was sent counts, since a framework may wrap the result on the tool's own span.
  const latest = next?.messages.slice(next.messages.findLastIndex(isReply) + 1).flat() ?? [];
  const wasSent = latest.some((part) => part.kind === "result" && part.id === id && part.text !== NOT_RECORDED);
  if (asked && wasSent && !result.isError) return;
  if (!asked || id !== "") conversation.messages.push([{ ...result, id }]);
}

/** Makes conversations of spans that belong together, which are in order of time. */
export function mergeSpans(spans: readonly Span[]): Conversation[] {
  const hasModel = spans.some(({ kind, messages }) => kind === "model" && messages.length > 0);
  const hasAgent = !hasModel && spans.some(({ kind, messages }) => kind === "agent" && messages.length > 0);
  // A call that failed is tried again with the same history.
  const isSaid = ({ kind, hasFailed, output }: Span) =>
    kind === "lines" || (kind === (hasAgent ? "agent" : "model") && !(hasFailed && output.length === 0));
  const weightOf = ({ messages, tools }: Span) => messages.length + Math.min(tools.length, 1) / 2;
  const main = spans
    .filter(isSaid)
    .reduce<Span | undefined>((best, one) => (best && weightOf(best) >= weightOf(one) ? best : one), undefined);
  const first = main ?? spans.find(({ kind }) => kind === "tool" || kind === "agent");
  if (!first) return [];

  const conversations: Conversation[] = [];
  const threads = new Map<number | undefined, Thread>();
  const claimed = new Set<Part>();
  const personal = [...new Set(spans.flatMap((span) => span.personal ?? []))];
  const labels = { personal, id: first.id, task: spans.find(({ task }) => task)?.task, model: first.model };
  const outcome = spans.findLast((span) => span.outcome !== undefined)?.outcome;
  function begin({ source }: Span): Thread {
    const conversation = { source, ...labels, outcome, messages: [], tools: [] };
    conversations.push(conversation);
    return { conversation, isHelper: false, signatures: [] };
  }
  let current = begin(spans[0] ?? first);
  if (!main) current.conversation.gap = "no call to a model was recorded";

  function threadOf(span: Span): Thread {
    const opens = !span.messages.some(isReply) && span.messages.some((message) => hasPart(message, "user"));
    if (!opens || signatureOf(span.messages.flat()).includes(NOT_RECORDED)) return current;
    if (systemOf(span) !== systemOf(first ?? span)) return { ...current, isHelper: true, signatures: [] };
    // One trace may hold many conversations, as when a batch is run.
    return span.id === undefined && current.signatures.length > 0 ? begin(span) : current;
  }

  let next = 0;
  for (const [at, span] of spans.entries()) {
    while (next <= at || (next < spans.length && spans[next]?.kind !== "model")) next++;
    if (span.kind === "tool") addToolRun(current.conversation, span, claimed, spans[next]);
    if (!isSaid(span)) continue;
    const thread = threads.get(span.parent) ?? threadOf(span);
    threads.set(at, thread);
    if (!thread.isHelper) current = thread;
    const { conversation, signatures, isHelper } = thread;
    for (const message of [...unseen(span.messages, thread), ...span.output]) {
      const signature = signatureOf(message);
      if (signature !== "") signatures.push(signature);
      conversation.messages.push(isHelper ? asPrompt(message) : message);
    }
    conversation.tools.push(...span.tools.filter(({ name }) => !conversation.tools.some((tool) => tool.name === name)));
    const isWhole = span.kind === "lines" || (span.messages.length > 0 && span.output.length > 0);
    conversation.gap ??= span.gap ?? (isWhole ? undefined : "the content of a call to the model was not recorded");
  }
  return conversations;
}

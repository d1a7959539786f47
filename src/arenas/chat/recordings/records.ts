import type { Json } from "../../../core/events.ts";
import { isRecord } from "../../../files/issues.ts";
import { type Body, objectAt, objectsIn } from "../../model-apis/model-api.ts";
import { valueAt } from "../../yaml/values.ts";
import { type Broken, type Conversation, type Fragment, isReply, type Labels, Unreadable } from "./conversation.ts";
import { recordsIn } from "./files.ts";
import { valuesBeside } from "./mask.ts";
import { isMessage, messagesOf, replyMessages, requestMessages, toolsOf, unpacked } from "./messages.ts";
import type { Layout } from "./rules.ts";
import { fragmentsOfExport, isExport } from "./spans.ts";

export type Found = Conversation | Fragment | Broken;

const SESSION_KEYS = ["conversation_id", "conversationId", "session_id", "sessionId", "thread_id", "threadId"];

// A record was parsed from JSON.
const at = (record: Body, path: string | undefined) => (path === undefined ? undefined : valueAt(record as Json, path));
const nameOf = (value: unknown): string | undefined =>
  (typeof value === "string" && value !== "") || typeof value === "number" ? String(value) : undefined;

/** `idKeys` are where the conversation's id is looked for, unless the layout says. */
export function labelsOf(record: Body, layout: Layout, idKeys: readonly string[]): Labels {
  const ids = layout.id ? [at(record, layout.id)] : idKeys.map((key) => record[key]);
  return {
    id: ids.map(nameOf).find(Boolean),
    task: nameOf(at(record, layout.task)),
    outcome: at(record, layout.outcome),
    personal: layout.masked?.[0] ? valuesBeside(record, layout.masked) : undefined,
  };
}

const historyIn = (record: Body, layout: Layout): unknown =>
  layout.messages ? at(record, layout.messages) : (record.messages ?? objectAt(unpacked(record.request)).messages);

function inspectSample(sample: Body, source: string, layout: Layout): Conversation {
  const attachments = objectAt(sample.attachments);
  const resolve = (_: string, value: unknown) =>
    typeof value === "string" && value.startsWith("attachment://") ? attachments[value.slice(13)] : value;
  const calls = objectsIn(sample.events).filter(({ event }) => event === "model");
  const isCompacted = objectsIn(sample.events).some(({ event }) => event === "compaction");
  return {
    source,
    ...labelsOf(sample, layout, ["id"]),
    model: nameOf(objectAt(sample.output).model),
    messages: messagesOf(JSON.parse(JSON.stringify(sample.messages), resolve)),
    tools: [...new Map(calls.flatMap(({ tools }) => toolsOf(tools)).map((tool) => [tool.name, tool])).values()],
    gap: isCompacted ? "its history was compacted" : undefined,
    error: sample.error ? "the sample ended in an error" : undefined,
  };
}

function conversationOf(record: Body, source: string, layout: Layout): Conversation | Fragment {
  if ("epoch" in record && "target" in record && record.messages) return inspectSample(record, source, layout);
  const history = historyIn(record, layout);
  if (history === undefined || history === null) {
    const lists = Object.keys(record).filter((key) => /^\w{1,40}$/.test(key) && objectsIn(record[key]).some(isMessage));
    const advice = lists[0]
      ? `Add records: { messages: ${lists[0]} } to the checks`
      : "Say where they are, under records in the checks";
    throw new Unreadable(`it has no ${layout.messages ?? "messages"}. ${advice}`);
  }
  // The system prompt and the tools stand beside the messages.
  const parent = layout.messages?.includes(".") ? at(record, layout.messages.replace(/\.[^.]*$/, "")) : record.request;
  const request = { ...record, ...objectAt(unpacked(parent)) };
  const common = {
    source,
    model: nameOf(request.model),
    messages: requestMessages(request, history),
    tools: toolsOf(request.tools ?? request.functions),
  };
  const output = replyMessages(record.response) ?? (record.choices ? replyMessages(record) : undefined);
  if (!output && !record.request) return { ...common, ...labelsOf(record, layout, ["id", ...SESSION_KEYS]) };
  // One call to a model, whose history the next call repeats. Its own id is the request's.
  const isAnswered = output !== undefined || isReply(common.messages.at(-1) ?? []);
  const hasFailed = !isAnswered && Boolean(record.error ?? objectAt(record.response).error);
  const gap = isAnswered ? undefined : "a model's reply was not recorded";
  const labels = labelsOf(record, layout, SESSION_KEYS);
  return { ...common, ...labels, kind: "model", key: "", at: 0, output: output ?? [], hasFailed, gap };
}

/** The conversations of a record that only wraps a list of them, as Inspect's JSON logs do. */
function wrappedIn(record: Body, layout: Layout): unknown[] | undefined {
  if (historyIn(record, layout) !== undefined) return undefined;
  const lists = Object.values(record).filter((value) => objectsIn(value).some((one) => historyIn(one, layout)));
  return lists.length === 1 && Array.isArray(lists[0]) ? lists[0] : undefined;
}

function foundIn(value: unknown, source: string, layout: Layout): Found[] {
  try {
    if (Array.isArray(value)) return [conversationOf({ messages: value }, source, {})];
    if (!isRecord(value)) throw new Unreadable("it is not a JSON object");
    if (isExport(value))
      return fragmentsOfExport(value, source, (attributes, keys) => labelsOf(attributes, layout, keys));
    const wrapped = wrappedIn(value, layout);
    if (!wrapped) return [conversationOf(value, source, layout)];
    return wrapped.flatMap((item, nth) => foundIn(item, `${source}, item ${nth + 1}`, layout));
  } catch (error) {
    if (error instanceof RangeError) return [{ source, problem: "it is nested too deeply" }];
    if (!(error instanceof Unreadable)) throw error;
    return [{ source, problem: error.message }];
  }
}

/** All that a file holds, in its order. `name` is what to call the file. */
export async function* readRecordings(file: string, name: string, layout: Layout): AsyncGenerator<Found> {
  /** Messages that stand alone, in a list or a line each, and have come one after another. */
  let loose: Fragment | undefined;
  let previous = { line: 0, count: 0 };
  for await (const record of recordsIn(file)) {
    const { line, list, entry } = record;
    previous = { line, count: previous.line === line ? previous.count + 1 : 1 };
    const source = entry
      ? `${name}, ${entry}`
      : `${name}:${line}${previous.count > 1 ? `, item ${previous.count}` : ""}`;
    const value = "value" in record ? record.value : undefined;
    const isInLoose = loose !== undefined && list !== undefined && loose.key === `${file} ${list}`;
    if (!isMessage(value) && !isInLoose) {
      if (loose && "problem" in record) loose.gap = `${source} cannot be read`;
      yield* "problem" in record ? [{ source, problem: record.problem }] : foundIn(value, source, layout);
      continue;
    }
    const labels = labelsOf(objectAt(value), layout, SESSION_KEYS);
    const key = labels.id === undefined ? `${file} ${list}` : `id ${labels.id}`;
    if (loose && loose.key !== key) yield loose;
    if (loose?.key !== key)
      loose = { source, ...labels, kind: "lines", key, at: 0, messages: [], output: [], tools: [] };
    loose.outcome = labels.outcome ?? loose.outcome;
    if (labels.personal?.[0]) loose.personal = [...new Set([...(loose.personal ?? []), ...labels.personal])];
    try {
      if ("problem" in record) throw new Unreadable(record.problem);
      loose.messages.push(...messagesOf([value]));
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      loose.gap = `${source} cannot be read`;
      yield { source, problem: error.message.replace("message 1", "it") };
    }
  }
  if (loose) yield loose;
}

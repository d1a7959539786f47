import { createParser } from "eventsource-parser";
import { type Body, isRecord, objectAt, parseJson, stringAt } from "../../../core/json.ts";
import { classifyResponse, ProviderError } from "../errors.ts";
import { interruptedReply } from "../finish.ts";

/** Joins a stream's events into the reply that would have come whole. `isIrregular`: another reader might differ. */
export type Assemble = (events: readonly Body[]) => { reply: Body; isIrregular?: boolean };

/** Whether a body is server-sent events. Its content type is no guide, since some servers give the wrong one. */
export const isEventStream = (text: string): boolean => /^\s*(?:data|event|id|retry)?:/.test(text);

/** Throws a `ProviderError` if one of the events is an error. */
export function serverSentEvents(stream: string): Body[] {
  const events: Body[] = [];
  createParser({
    onEvent({ data }) {
      if (data !== "") events.push(data.startsWith("[DONE]") ? { isDone: true } : eventIn(data));
    },
  }).feed(`${stream}\n\n`);
  return events;
}

function eventIn(data: string): Body {
  const event = parseJson(data);
  // What we cannot read might be a call, so it must not be passed on.
  if (!isRecord(event)) throw new ProviderError("transient", "the stream has an event that is not JSON");
  const error =
    event.type === "error"
      ? (event.error ?? event)
      : (event.error ?? (event.response && objectAt(event.response).error));
  const failure = error ? classifyResponse(200, {}, { error }, JSON.stringify(error)) : undefined;
  if (failure) throw failure;
  return event;
}

const AWS_STATUS: Record<string, number> = { throttlingException: 429, validationException: 400 };

/**
 * The events of Bedrock's binary stream. A frame is its length, that of its headers, a checksum, the headers, JSON and a
 * checksum. AWS's decoder is not used: it checks each frame's sums in JavaScript, which would double the CPU of a call.
 */
export function awsEvents(bytes: Buffer): Body[] {
  const events: Body[] = [];
  let headers = bytes.subarray(0, 0);
  let kind: string | undefined;
  let type = "";
  for (let at = 0; at < bytes.length; ) {
    const end = at + 16 <= bytes.length ? at + bytes.readUInt32BE(at) : Infinity;
    if (end > bytes.length || end < at + 16) throw interruptedReply("the stream ended early");
    const payloadAt = at + 12 + bytes.readUInt32BE(at + 4);
    // Most frames have the headers of the one before.
    if (headers.compare(bytes, at + 12, Math.min(payloadAt, end)) !== 0) {
      headers = bytes.subarray(at + 12, payloadAt);
      [, kind, type = ""] = AWS_TYPE.exec(headers.toString("latin1")) ?? [];
    }
    const text = bytes.toString("utf8", payloadAt, end - 4);
    if (kind !== "event") {
      const error = { message: `${type}: ${objectAt(parseJson(text)).message ?? text}`, code: AWS_STATUS[type] };
      throw classifyResponse(200, {}, { error }, text);
    }
    // A chunk wraps an event of the model's own API.
    if (type === "chunk") events.push(eventIn(Buffer.from(base64In(text), "base64").toString()));
    else events.push({ [type]: eventIn(text) });
    at = end;
  }
  return events;
}

const base64In = (chunk: string): string =>
  chunk.startsWith('{"bytes":"') && !chunk.includes("\\")
    ? chunk.slice(10, chunk.indexOf('"', 10))
    : stringAt(eventIn(chunk).bytes);

/** A header's name is followed by a byte for its type and two for its length. */
const AWS_TYPE = /:(event|exception)-type.{3}([a-zA-Z]+)/s;

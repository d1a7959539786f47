import { createParser } from "eventsource-parser";
import { classifyResponse, ProviderError } from "../../../agents/providers/errors.ts";
import { isEventStream } from "../../../agents/providers/http.ts";
import type { Reply } from "../../../core/events.ts";
import { parseJson } from "../../../core/json.ts";
import { isRecord } from "../../../files/issues.ts";
import { type Body, objectAt } from "../../model-apis/model-api.ts";
import type { WireReader } from "./format.ts";

export interface WireReply {
  body: Body;
  reply: Reply;
  /** The text as the server sent it, if every reader would take it as we have. */
  original?: { text: string; isStream: boolean };
}

/** Reads the body of a good response, streamed or not. Throws a `ProviderError` if it holds no whole reply. */
export function readReply(format: WireReader, text: string): WireReply {
  const isStream = isEventStream(text);
  const { reply: body, isIrregular } = isStream
    ? format.assemble(eventsIn(text))
    : { reply: objectAt(parseJson(text)), isIrregular: false };
  return { body, reply: format.read(body), original: isIrregular ? undefined : { text, isStream } };
}

function eventsIn(stream: string): Body[] {
  const events: Body[] = [];
  createParser({
    onEvent({ data }) {
      const event = data.trim() === "[DONE]" ? { isDone: true } : parseJson(data);
      // What we cannot read might be a call, so it must not be passed on.
      if (!isRecord(event)) throw new ProviderError("transient", "the stream has an event that is not JSON");
      const error = event.type === "error" ? (event.error ?? event) : (event.error ?? objectAt(event.response).error);
      const failure = error ? classifyResponse(200, {}, { error }, JSON.stringify(error)) : undefined;
      if (failure) throw failure;
      events.push(event);
    },
  }).feed(`${stream}\n\n`);
  return events;
}

import { isEventStream, serverSentEvents } from "../../../agents/providers/streams/events.ts";
import type { Reply } from "../../../core/events.ts";
import { parseJson } from "../../../core/json.ts";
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
    ? format.assemble(serverSentEvents(text))
    : { reply: objectAt(parseJson(text)), isIrregular: false };
  return { body, reply: format.read(body), original: isIrregular ? undefined : { text, isStream } };
}

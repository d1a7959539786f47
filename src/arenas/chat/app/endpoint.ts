import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { createParser } from "eventsource-parser";
import type { Dispatcher } from "undici";
import { decodeBody } from "../../../agents/providers/encoding.ts";
import { isEventStream } from "../../../agents/providers/streams/events.ts";
import { InputError, messageOf, SeatStopped } from "../../../core/errors.ts";
import { parseJson } from "../../../core/json.ts";
import { isRecord } from "../../../files/issues.ts";
import type { AppContext, Session } from "./session.ts";

const POLL_MS = 20;
const DEFAULT_BODY = '{"model":"agent","messages":"{{messages}}","user":"{{session}}"}';
/** Where a JSON answer keeps its text, in the order in which they are tried. */
const REPLY_FIELDS = "choices delta reply response answer output_text output text message content messages result data";

/** Talks to an agent that is already running, as a conversation of its own. */
export function endpointSession(url: URL, dispatcher: Dispatcher, { seat, options, traffic }: AppContext): Session {
  const session = randomUUID();
  const messages: { role: string; content: string }[] = [];
  const cookies = new Map<string, string>();

  function bodyFor(message: string): string {
    const filled = (_: string, value: unknown) => {
      if (value === "{{messages}}") return messages;
      if (typeof value !== "string") return value;
      return value.replace(/\{\{(message|session)\}\}/g, (_, name) => (name === "message" ? message : session));
    };
    return JSON.stringify(JSON.parse(options.appBody ?? DEFAULT_BODY, filled));
  }

  async function post(body: string) {
    const credentials = Buffer.from(decodeURIComponent(`${url.username}:${url.password}`)).toString("base64");
    const headers = {
      "content-type": "application/json",
      ...(url.username && { authorization: `Basic ${credentials}` }),
      ...(cookies.size > 0 && { cookie: [...cookies.values()].join("; ") }),
    };
    const path = (url.pathname + url.search).replace(/(?:\{|%7B){2}session(?:\}|%7D){2}/g, session);
    const request = { origin: url.origin, path, method: "POST", headers, body, signal: seat.signal };
    try {
      const response = await dispatcher.request(request);
      for (const line of [response.headers["set-cookie"] ?? []].flat())
        cookies.set(line.replace(/=.*/, ""), line.replace(/;.*/, ""));
      const text = decodeBody(await response.body.bytes(), response.headers["content-encoding"]);
      return { status: response.statusCode, text };
    } catch (error) {
      throw new Error(`no answer from the agent at ${url.origin}: ${messageOf(error)}`);
    }
  }

  return {
    async send(message) {
      messages.push({ role: "user", content: message });
      const { status, text } = await post(bodyFor(message));
      const excerpt = text.slice(0, 300).replace(/\s+/g, " ");
      if (status >= 300 && status < 500 && status !== 429 && traffic.replies === 0)
        throw new InputError(
          `The agent at ${url.origin} answered HTTP ${status}: ${excerpt}\nCheck its address, and say what it takes with \`world.appBody\`.`,
        );
      if (status >= 300) throw new SeatStopped("crashed", `it answered HTTP ${status}: ${excerpt}`);
      const reply = replyIn(text);
      if (reply === undefined)
        throw new InputError(`The answer of the agent at ${url.origin} has no field that holds a reply: ${excerpt}`);
      messages.push({ role: "assistant", content: reply });
      return reply;
    },
    async close() {
      while (traffic.pending > 0 && !seat.signal.aborted) await sleep(POLL_MS);
      return undefined;
    },
  };
}

function replyIn(body: string): string | undefined {
  const json = parseJson(body);
  if (!isEventStream(body)) return json !== null && typeof json === "object" ? textIn(json) : String(json ?? body);
  const pieces: string[] = [];
  createParser({
    onEvent({ data }) {
      const event = parseJson(data);
      // The AI SDK also streams reasoning and tools' results, which the person is not told.
      if (data === "[DONE]" || /reasoning|tool/.test(Object(event).type)) return;
      pieces.push(isRecord(event) ? (textIn(event) ?? "") : typeof event === "string" ? event : data);
    },
  }).feed(`${body}\n\n`);
  return pieces.join("");
}

function textIn(value: unknown): string | undefined {
  if (typeof value === "string") return value;
  if (Array.isArray(value)) return textIn(value.at(-1));
  if (!isRecord(value)) return undefined;
  return REPLY_FIELDS.split(" ")
    .map((field) => textIn(value[field]))
    .find((text) => text !== undefined);
}

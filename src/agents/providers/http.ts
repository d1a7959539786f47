import { finished } from "node:stream/promises";
import { Agent, type Dispatcher, EnvHttpProxyAgent } from "undici";
import { messageOf } from "../../core/errors.ts";
import { parseJson } from "../../core/json.ts";
import { isRandom } from "../../core/keys.ts";
import { type Credentials, type Grant, type HeaderRecord, noCredentials, withGrants } from "./credentials.ts";
import { decodeBody } from "./encoding.ts";
import { classifyResponse, ProviderError } from "./errors.ts";
import { type Assemble, awsEvents, isEventStream, serverSentEvents } from "./streams/events.ts";
import type { Watches } from "./watch.ts";

/** A stream wraps each token in some 300 bytes. */
const MAX_REPLY_BYTES = 64 * 2 ** 20;
/** Placeholders ("anything") and versions ("2024-10-21") may occur in a reply, so only errors have them redacted. */
const NOT_SECRET = /^(?:[a-z_-]{0,19}|.{0,5}|[\d-]+(?:-preview)?)$/i;
const SECRET_HEADER = /auth|key|token|secret|password|cookie/;
/** A gateway gave up on a model that may have gone on. */
const GATEWAY_FAILURES = [502, 504, 524];

export function dispatcherFor(base: URL): Dispatcher {
  // The caller enforces the timeout. Undici's defaults would cut off a slow model at five minutes.
  const options = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize: MAX_REPLY_BYTES };
  const isLoopback = /^(?:localhost|127\.\d+\.\d+\.\d+|\[::1\]|0\.0\.0\.0)$/.test(base.hostname);
  return isLoopback ? new Agent(options) : new EnvHttpProxyAgent(options);
}

export interface HttpRequest {
  /** What follows the base URL. */
  path: string;
  headers?: HeaderRecord;
  body: string;
  signal: AbortSignal;
}

/** Anything but a good reply is thrown as a `ProviderError`. */
export interface HttpClient {
  /** Gives the reply as JSON text, whether it came whole or as a stream. */
  post(request: HttpRequest, assemble: Assemble): Promise<string>;
  /** Gives the reply as it came. */
  relay(request: HttpRequest): Promise<string>;
  close(): Promise<void>;
}

interface HttpOptions {
  /** With no slash at the end of its path. Its query goes with every request. */
  url: URL;
  credentials: Credentials;
  /** The user's own, which override all others. */
  headers: HeaderRecord;
  watches: Watches;
}

interface Received {
  status: number;
  headers: Dispatcher.ResponseData["headers"];
  bytes: Buffer;
}

/** Opens an HTTP client that authorises each request and removes keys from each response. All providers use it. */
export function openHttp({ url: base, credentials, headers: custom, watches }: HttpOptions): HttpClient {
  const dispatcher = dispatcherFor(base);
  const authorised = withGrants(credentials);
  const prefix = base.origin + base.pathname.replace(/\/$/, "");

  async function exchange(url: URL, headers: HeaderRecord, body: string, signal: AbortSignal): Promise<Received> {
    const watch = watches.get(signal);
    const chunks: Uint8Array[] = [];
    try {
      signal.throwIfAborted();
      watch?.sent(chunks);
      const path = url.pathname + url.search;
      const response = await dispatcher.request({ origin: url.origin, path, method: "POST", headers, body, signal });
      const status = response.statusCode;
      if (status >= 300 && !GATEWAY_FAILURES.includes(status)) watch?.turnedAway();
      watch?.heard();
      response.body.on("data", (chunk) => {
        chunks.push(chunk);
        watch?.heard();
      });
      await finished(response.body);
      return { status, headers: response.headers, bytes: Buffer.concat(chunks) };
    } catch (error) {
      signal.throwIfAborted();
      const cause = error instanceof AggregateError ? error.errors[0] : error;
      if (/^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E\w+UNREACH|UND_ERR_CONNECT_TIMEOUT)$/.test(Object(cause).code))
        watch?.turnedAway();
      throw new ProviderError("unreachable", `no answer from ${base.origin}: ${messageOf(cause)}`);
    }
  }

  async function send(request: HttpRequest, grant: Grant, assemble?: Assemble): Promise<string> {
    const url = new URL(prefix + request.path);
    url.search = [url.search.slice(1), base.search.slice(1)].filter(Boolean).join("&");
    const body = wellFormed(request.body);
    const plain = { "content-type": "application/json", ...request.headers };
    const granted = await (async () => grant.headers({ url, headers: plain, body }))().catch((error: unknown) => {
      throw noCredentials(error);
    });
    const headers = { ...plain, ...granted, ...custom };
    const secrets = [...secretsIn(headers), ...Object.values(custom).filter(isRandom), ...base.searchParams.values()];
    try {
      const text = read(await exchange(url, headers, body, request.signal), assemble);
      // A stream may have had a key in several pieces, so this comes last.
      return redact(
        text,
        secrets.filter((secret) => !NOT_SECRET.test(secret)),
      );
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      const message = redact(error.message, [
        ...secrets.filter((secret) => secret.length > 2),
        ...Object.values(custom).filter((value) => value.length > 5),
      ]);
      throw new ProviderError(error.kind, message.slice(0, 420), error.retryAfter);
    }
  }

  return {
    post: (request, assemble) => authorised((grant) => send(request, grant, assemble)),
    relay: (request) => authorised((grant) => send(request, grant)),
    close: () => dispatcher.destroy(),
  };
}

/** The text of a good response. With `assemble`, a stream is joined into one reply. */
function read({ status, headers, bytes }: Received, assemble?: Assemble): string {
  if (assemble && status === 200 && String(headers["content-type"]).includes("amazon.eventstream"))
    return JSON.stringify(assemble(awsEvents(bytes)).reply);
  let text: string;
  try {
    text = decodeBody(bytes, headers["content-encoding"]);
  } catch (error) {
    throw new ProviderError("transient", `the reply could not be read: ${messageOf(error)}`);
  }
  if (status === 200 && isEventStream(text))
    return assemble ? JSON.stringify(assemble(serverSentEvents(text)).reply) : text;
  const error = classifyResponse(status, headers, parseJson(text), text);
  if (error) throw error;
  return text;
}

/** Replaces lone surrogates, which truncated text can end in. Anthropic rejects a request that has one. */
function wellFormed(json: string): string {
  // `JSON.stringify` escapes a surrogate only when it stands alone.
  return json.includes("\\ud")
    ? json.replace(/\\\\|(\\ud[89a-f]..)/g, (found, surrogate) => (surrogate ? "\ufffd" : found))
    : json;
}

const secretsIn = (headers: HeaderRecord): string[] =>
  Object.entries(headers).flatMap(([name, value]) => (SECRET_HEADER.test(name) ? value.replace(/^\w+ /, "") : []));

function redact(text: string, secrets: readonly string[]): string {
  const forms = secrets.flatMap((secret) => [
    secret,
    encodeURIComponent(secret),
    JSON.stringify(secret).slice(1, -1).replaceAll("/", "\\/"),
  ]);
  return [...new Set(forms)].reduce((clean, form) => clean.replaceAll(form, "[key]"), text);
}

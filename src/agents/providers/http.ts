import { Agent, type Dispatcher, EnvHttpProxyAgent } from "undici";
import { messageOf } from "../../core/errors.ts";
import { parseJson } from "../../core/json.ts";
import { decodeBody } from "./encoding.ts";
import { classifyResponse, ProviderError } from "./errors.ts";

const MAX_REPLY_BYTES = 32 * 2 ** 20;
/** Placeholders ("anything") and versions ("2024-10-21") may occur in a reply, so only errors have them redacted. */
const NOT_SECRET = /^(?:[a-z_-]{0,19}|.{0,5}|[\d-]+(?:-preview)?)$/i;

/** Posts JSON and gives back the body of a good reply, parsed and as text. Anything else is thrown as a `ProviderError`. */
type Post = (
  url: string,
  headers: Record<string, string>,
  body: string,
  signal: AbortSignal,
) => Promise<{ json: unknown; text: string }>;

export interface Server {
  baseUrl: string;
  name: string;
  key: string | undefined;
  post: Post;
}

export function dispatcherFor(base: URL): Dispatcher {
  // The caller enforces the timeout. Undici's defaults would cut off a slow model at five minutes.
  const options = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize: MAX_REPLY_BYTES };
  const isLoopback = /^(?:localhost|127\.\d+\.\d+\.\d+|\[::1\]|0\.0\.0\.0)$/.test(base.hostname);
  return isLoopback ? new Agent(options) : new EnvHttpProxyAgent(options);
}

interface HttpClient {
  post: Post;
  /** Like `post`, but a good reply may also be a stream of events, and is not parsed. */
  relay(...request: Parameters<Post>): Promise<string>;
  close(): Promise<void>;
}

/** Whether a body is server-sent events. Its content type is no guide, since some servers give the wrong one. */
export const isEventStream = (text: string): boolean => /^\s*(?:data|event|id|retry)?:/.test(text);

/** Opens an HTTP client that redacts `secrets` from every response. All provider traffic goes through it. */
export function openHttp(base: URL, secrets: readonly string[]): HttpClient {
  const dispatcher = dispatcherFor(base);
  const redactError = redactor(secrets.filter((secret) => secret.length > 2));
  const redact = redactor(secrets.filter((secret) => !NOT_SECRET.test(secret)));

  async function exchange(url: string, headers: Record<string, string>, body: string, signal: AbortSignal) {
    try {
      const path = url.slice(base.origin.length) + base.search;
      const request = { origin: base.origin, path, method: "POST", headers, body: wellFormed(body), signal };
      const response = await dispatcher.request(request);
      const text = decodeBody(await response.body.bytes(), response.headers["content-encoding"]);
      return { status: response.statusCode, headers: response.headers, text: redact(text) };
    } catch (error) {
      signal.throwIfAborted();
      const cause = error instanceof AggregateError ? error.errors[0] : error;
      throw new ProviderError("unreachable", redact(`no answer from ${base.origin}: ${messageOf(cause)}`));
    }
  }

  function requireGood({ status, headers, text }: Awaited<ReturnType<typeof exchange>>) {
    const json = parseJson(text);
    const error = classifyResponse(status, headers, json, text);
    if (error) throw new ProviderError(error.kind, redactError(error.message), error.retryAfter);
    return { json, text };
  }

  return {
    post: async (...request) => requireGood(await exchange(...request)),
    async relay(...request) {
      const response = await exchange(...request);
      return response.status === 200 && isEventStream(response.text) ? response.text : requireGood(response).text;
    },
    close: () => dispatcher.destroy(),
  };
}

/** Replaces lone surrogates, which truncated text can end in. Anthropic rejects a request that has one. */
function wellFormed(json: string): string {
  // `JSON.stringify` escapes a surrogate only when it stands alone.
  return json.includes("\\ud")
    ? json.replace(/\\\\|(\\ud[89a-f]..)/g, (found, surrogate) => (surrogate ? "\ufffd" : found))
    : json;
}

function redactor(secrets: readonly string[]): (text: string) => string {
  const forms = secrets.flatMap((secret) => [
    secret,
    encodeURIComponent(secret),
    JSON.stringify(secret).slice(1, -1).replaceAll("/", "\\/"),
  ]);
  return (text) => forms.reduce((clean, form) => clean.replaceAll(form, "[key]"), text);
}

import { Agent, type Dispatcher, EnvHttpProxyAgent } from "undici";
import { messageOf } from "../../core/errors.ts";
import { classifyResponse, ProviderError } from "./errors.ts";

const MAX_REPLY_BYTES = 32 * 2 ** 20;
/** A placeholder such as "anything", or a version such as "2024-10-21", is ordinary text in a model's reply. */
const ORDINARY = /^(?:[a-z_-]{0,19}|.{0,5}|[\d-]+(?:-preview)?)$/i;

/** Posts JSON and gives back the body of a good reply, parsed and as text. Anything else is thrown as a `ProviderError`. */
export type Post = (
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
  // The caller keeps the time limit. Left on, these would end a slow model's reply at five minutes whatever it is.
  const options = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize: MAX_REPLY_BYTES };
  const isLoopback = /^(?:localhost|127\.\d+\.\d+\.\d+|\[::1\]|0\.0\.0\.0)$/.test(base.hostname);
  return isLoopback ? new Agent(options) : new EnvHttpProxyAgent(options);
}

/** Every reply from a model server comes through here, which is where keys are taken out of it. */
export function openHttp(base: URL, secrets: readonly string[]): { post: Post; close(): Promise<void> } {
  const dispatcher = dispatcherFor(base);
  const inFaults = remover(secrets.filter((secret) => secret.length > 2));
  const redact = remover(secrets.filter((secret) => !ORDINARY.test(secret)));

  async function exchange(url: string, headers: Record<string, string>, body: string, signal: AbortSignal) {
    try {
      const path = url.slice(base.origin.length) + base.search;
      const request = { origin: base.origin, path, method: "POST", headers, body: wellFormed(body), signal };
      const response = await dispatcher.request(request);
      return { status: response.statusCode, headers: response.headers, text: redact(await response.body.text()) };
    } catch (error) {
      signal.throwIfAborted();
      const cause = error instanceof AggregateError ? error.errors[0] : error;
      throw new ProviderError("unreachable", redact(`no answer from ${base.origin}: ${messageOf(cause)}`));
    }
  }

  return {
    async post(...request) {
      const { status, headers, text } = await exchange(...request);
      const json = parse(text);
      const fault = classifyResponse(status, headers, json, text);
      if (fault) throw new ProviderError(fault.kind, inFaults(fault.message), fault.retryAfter);
      return { json, text };
    },
    close: () => dispatcher.destroy(),
  };
}

/** Text that was cut to a length may end in half a character, over which Anthropic refuses the whole request. */
function wellFormed(json: string): string {
  // `JSON.stringify` escapes a surrogate only when it stands alone.
  return json.includes("\\ud")
    ? json.replace(/\\\\|(\\ud[89a-f]..)/g, (found, half) => (half ? "\ufffd" : found))
    : json;
}

function remover(secrets: readonly string[]): (text: string) => string {
  const forms = secrets.flatMap((secret) => [
    secret,
    encodeURIComponent(secret),
    JSON.stringify(secret).slice(1, -1).replaceAll("/", "\\/"),
  ]);
  return (text) => forms.reduce((clean, form) => clean.replaceAll(form, "[key]"), text);
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

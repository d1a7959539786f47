import type { AgentCard } from "@a2a-js/sdk";
import {
  type Client,
  ClientFactory,
  DefaultAgentCardResolver,
  JsonRpcTransportFactory,
  RestTransportFactory,
} from "@a2a-js/sdk/client";
import { InputError, messageOf } from "../../core/errors.ts";
import { parseJson } from "../../core/json.ts";
import { dispatcherFor } from "../providers/http.ts";

const CARD_TIMEOUT_MS = 30_000;
const CARD_PATH = ".well-known/agent-card.json";
const MAX_REDIRECTS = 3;
/** JSON-RPC and A2A error codes for a request that the server rejected before the agent saw it. */
const PROTOCOL_ERRORS = [-32700, -32600, -32601, -32602, -32001, -32004, -32005, -32008, -32009];

/** The server took our request, and says that its agent failed. Any other error says nothing of the agent. */
export class AgentFailure extends Error {}

interface A2aConnection {
  client: Client;
  card: AgentCard;
  close(): Promise<void>;
}

/** Reads an agent's card, from its base URL or the card's own, and readies a client for protocol 1.0 or 0.3. */
export async function connectA2a(rawUrl: string, signal: AbortSignal): Promise<A2aConnection> {
  const url = URL.parse(rawUrl);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new InputError("Give an A2A agent by its URL, as in a2a:http://localhost:9000.");
  if (url.username || url.password || url.search)
    throw new InputError("An A2A URL is recorded, so it cannot hold credentials or a query. Put a token in A2A_TOKEN.");
  const cardUrl = url.pathname.endsWith(".json")
    ? url.href
    : `${url.origin}${url.pathname.replace(/\/*$/, "/")}${CARD_PATH}`;
  const token = process.env.A2A_TOKEN?.trim();
  if (token && /[^\x21-\x7e]/.test(token))
    throw new InputError("A2A_TOKEN holds a space or another character that no token has.");
  const dispatcher = dispatcherFor(url);

  async function exchange(to: URL, init: RequestInit | undefined, redirects = 0): Promise<Response> {
    const { origin, pathname, search } = to;
    const headers = new Headers(init?.headers);
    // A card may name any host, and the token is only for the one that the user named.
    const isConfiguredOrigin = origin === url?.origin;
    if (token && isConfiguredOrigin) headers.set("authorization", `Bearer ${token}`);
    const {
      statusCode: status,
      headers: responseHeaders,
      text,
    } = await dispatcher
      .request({
        origin,
        path: pathname + search,
        method: init?.method ?? "GET",
        headers: Object.fromEntries(headers),
        body: init?.body?.toString(),
        signal: init?.signal ?? AbortSignal.any([signal, AbortSignal.timeout(CARD_TIMEOUT_MS)]),
      })
      .then(async (response) => ({ ...response, text: await response.body.text() }))
      .catch((error: unknown) => {
        const cause = error instanceof AggregateError ? error.errors[0] : error;
        throw new Error(`no answer from ${origin}: ${messageOf(cause)}`);
      });
    // Python's servers add a missing final slash in this way.
    const next = (status === 307 || status === 308) && URL.parse(String(responseHeaders.location), to.href);
    if (next && next.origin === origin && redirects < MAX_REDIRECTS) return exchange(next, init, redirects + 1);
    const { jsonrpc, error } = Object(parseJson(text));
    const { code, message } = Object(error);
    const advice = isConfiguredOrigin ? "Check A2A_TOKEN" : `A2A_TOKEN is sent only to ${url?.origin}`;
    if (status >= 300 || PROTOCOL_ERRORS.includes(code))
      throw new Error(
        `${origin}${pathname} answered ${code ?? status}${message ? `: ${message}` : ""}${status === 401 ? `. ${advice}` : ""}`,
      );
    if (jsonrpc === "2.0" && Number.isInteger(code)) throw new AgentFailure(`${message ?? code}`);
    return new Response(text || null, { status, headers: { "content-type": "application/json" } });
  }

  const fetchImpl: typeof fetch = (to, init) => exchange(new URL(String(to)), init);
  const options = { fetchImpl, legacyCompat: { enabled: true } };
  const cardResolver = new DefaultAgentCardResolver(options);
  const transports = [new JsonRpcTransportFactory(options), new RestTransportFactory(options)];
  try {
    const card = await cardResolver.resolve(cardUrl, "");
    const client = await new ClientFactory({ transports, cardResolver }).createFromAgentCard(card);
    return { client, card, close: () => dispatcher.destroy() };
  } catch (error) {
    await dispatcher.destroy();
    signal.throwIfAborted();
    throw new InputError(
      `There is no usable A2A agent card at ${cardUrl} (${token ? messageOf(error).replaceAll(token, "[key]") : messageOf(error)}). Start the agent, or correct the URL.`,
    );
  }
}

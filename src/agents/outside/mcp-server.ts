import { hash } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import {
  createMcpHandler,
  isLegacyRequest,
  Server,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { InputError, messageOf } from "../../core/errors.ts";
import type { Json } from "../../core/events.ts";
import { GRACE_MS, waitAtMost } from "./program.ts";
import { INSTRUCTIONS, type TurnQueue } from "./turn-queue.ts";

const LOOPBACK = /^(?:localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;

export interface Address {
  host?: string;
  port?: number;
}

interface McpServer {
  url: string;
  isLoopback: boolean;
  /** Routes requests with this token to this queue. Returns a function that revokes the token. */
  register(token: string, queue: TurnQueue): () => void;
  close(): Promise<void>;
}

/** Serves turn queues over streamable HTTP. It is stateless, so a client that reconnects finds its seat as it was. */
export async function serveMcp({ host = "127.0.0.1", port = 0 }: Address): Promise<McpServer> {
  // Keyed by the token's digest, so that lookup time reveals nothing about a token.
  const listeners = new Map<string, ReturnType<typeof listenerFor>>();
  const inFlight = new Set<Promise<unknown>>();

  async function handle(incoming: IncomingMessage, outgoing: ServerResponse): Promise<unknown> {
    const refuse = (status: number, message: string, headers = {}) =>
      outgoing
        .writeHead(status, { "content-type": "application/json", ...headers })
        .end(JSON.stringify({ jsonrpc: "2.0", id: null, error: { code: -32000, message } }));
    const { origin, authorization = "" } = incoming.headers;
    const url = URL.parse(`http://${incoming.headers.host}${incoming.url}`);
    // A foreign Host or Origin means that a web page sent the request.
    if (!url || (LOOPBACK.test(host) && !LOOPBACK.test(url.hostname))) return refuse(403, "Wrong Host.");
    if (origin !== undefined && origin !== url.origin) return refuse(403, "Wrong Origin.");
    if (!/^\/mcp\/?$/.test(url.pathname)) return refuse(404, "The path is /mcp.");
    const listener = listeners.get(hash("sha256", authorization.replace(/^Bearer\s+/i, "")));
    if (!listener) return refuse(401, "Send the header Authorization: Bearer TOKEN.", { "www-authenticate": "Bearer" });
    if (incoming.method !== "POST") return refuse(405, "Only POST is served.", { allow: "POST" });
    return listener(incoming, outgoing);
  }

  const http = createServer((incoming, outgoing) => {
    const sent = new Promise((resolve) => outgoing.on("close", resolve)).then((): unknown => inFlight.delete(sent));
    inFlight.add(sent);
    handle(incoming, outgoing).catch(() => outgoing.destroy());
  });
  // A client that reuses a connection just as it is closed loses a call.
  http.keepAliveTimeout = 0;
  await once(http.listen(port, host.replace(/^\[|\]$/g, "")), "listening").catch((error: unknown) => {
    throw new InputError(`MCP cannot be served on ${host}:${port} (${messageOf(error)}). Choose another address.`);
  });
  return {
    // A server that listens on a port has an address of this shape.
    url: `http://${host}:${(http.address() as AddressInfo).port}/mcp`,
    isLoopback: LOOPBACK.test(host),
    register(token, queue) {
      listeners.set(hash("sha256", token), listenerFor(queue));
      return () => listeners.delete(hash("sha256", token));
    },
    async close() {
      await waitAtMost(GRACE_MS, Promise.all(inFlight));
      http.close();
      http.closeAllConnections();
    },
  };
}

/** Serves the current revision of the protocol, and the older ones that begin with `initialize`. */
function listenerFor(queue: TurnQueue) {
  const current = createMcpHandler(() => serverFor(queue), { legacy: "reject" });
  // The SDK's own fallback answers with a stream of events, which a client written with bare HTTP does not expect.
  async function older(request: Request): Promise<Response> {
    const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
    await serverFor(queue).connect(transport);
    return transport.handleRequest(request);
  }
  const answer = async (request: Request) =>
    (await isLegacyRequest(request)) ? older(request) : current.fetch(request);
  return getRequestListener(answer, { overrideGlobalObjects: false });
}

function serverFor(queue: TurnQueue): Server {
  const server = new Server(
    { name: "work", version: "1.0.0" },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  server.setRequestHandler("tools/list", () => ({
    tools: queue.tools.map(({ name, description, parameters }) => ({
      name,
      description,
      inputSchema: { ...parameters, type: "object" as const },
    })),
  }));
  server.setRequestHandler("tools/call", async ({ params }) => {
    // The arguments were parsed from JSON text.
    const { status, text, image } = await queue.call(params.name, (params.arguments ?? {}) as Json);
    const images = image === undefined ? [] : [{ type: "image" as const, data: image, mimeType: "image/png" }];
    return { content: [{ type: "text" as const, text: text || "(empty)" }, ...images], isError: status !== "ok" };
  });
  return server;
}

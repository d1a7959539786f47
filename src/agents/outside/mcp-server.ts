import { hash } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import { InputError, messageOf } from "../../core/errors.ts";
import type { Json } from "../../core/events.ts";
import { GRACE_MS, waitAtMost } from "./program.ts";
import { INSTRUCTIONS, type TurnQueue } from "./turn-queue.ts";

const LOOPBACK = /^(?:localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;

export interface Address {
  host?: string;
  port?: number;
}

export interface McpServer {
  url: string;
  isLoopback: boolean;
  /** From now on the token opens this desk and no other. Gives the way to revoke it. */
  validateScenarios(token: string, queue: TurnQueue): () => void;
  close(): Promise<void>;
}

/** Serves desks over streamable HTTP. It keeps no sessions, so a client that reconnects finds its seat as it was. */
export async function serveMcp({ host = "127.0.0.1", port = 0 }: Address): Promise<McpServer> {
  // By digest, so that the time of a look-up says nothing about a token.
  const desks = new Map<string, TurnQueue>();
  const jsonSchemaValidator = new AjvJsonSchemaValidator();
  const answering = new Set<Promise<unknown>>();

  async function answer(incoming: IncomingMessage, outgoing: ServerResponse): Promise<unknown> {
    const refuse = (status: number, message: string, headers = {}) =>
      outgoing
        .writeHead(status, { "content-type": "application/json", ...headers })
        .end(JSON.stringify({ jsonrpc: "2.0", id: null, error: { code: -32000, message } }));
    const { origin, authorization = "" } = incoming.headers;
    const asked = URL.parse(`http://${incoming.headers.host}${incoming.url}`);
    // Either would be a web page, which has no business here.
    if (!asked || (LOOPBACK.test(host) && !LOOPBACK.test(asked.hostname))) return refuse(403, "Wrong Host.");
    if (origin !== undefined && origin !== asked.origin) return refuse(403, "Wrong Origin.");
    if (!/^\/mcp\/?$/.test(asked.pathname)) return refuse(404, "The path is /mcp.");
    const queue = desks.get(hash("sha256", authorization.replace(/^Bearer\s+/i, "")));
    if (!queue) return refuse(401, "Send the header Authorization: Bearer TOKEN.", { "www-authenticate": "Bearer" });
    if (incoming.method !== "POST") return refuse(405, "Only POST is served.", { allow: "POST" });

    const server = new Server(
      { name: "work", version: "1.0.0" },
      { capabilities: { tools: {} }, instructions: INSTRUCTIONS, jsonSchemaValidator },
    );
    offer(queue, server);
    const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
    outgoing.on("close", () => void server.close());
    await server.connect(transport);
    return transport.handleRequest(incoming, outgoing);
  }

  const http = createServer((incoming, outgoing) => {
    const sent = new Promise((resolve) => outgoing.on("close", resolve)).then((): unknown => answering.delete(sent));
    answering.add(sent);
    answer(incoming, outgoing).catch(() => outgoing.destroy());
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
    validateScenarios(token, queue) {
      desks.set(hash("sha256", token), queue);
      return () => void desks.delete(hash("sha256", token));
    },
    async close() {
      await waitAtMost(GRACE_MS, Promise.all(answering));
      http.close();
      http.closeAllConnections();
    },
  };
}

function offer(queue: TurnQueue, server: Server): void {
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: queue.tools.map(({ name, description, parameters }) => ({
      name,
      description,
      inputSchema: { ...parameters, type: "object" },
    })),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
    // The arguments were parsed from JSON text.
    const { status, text, image } = await queue.call(params.name, (params.arguments ?? {}) as Json);
    const pictures = image === undefined ? [] : [{ type: "image", data: image, mimeType: "image/png" }];
    return { content: [{ type: "text", text: text || "(empty)" }, ...pictures], isError: status !== "ok" };
  });
}

import { randomUUID } from "node:crypto";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { Server, type Socket } from "node:net";
import { decodeBody, MAX_BODY_BYTES } from "../../../agents/providers/encoding.ts";
import { InputError, messageOf } from "../../../core/errors.ts";
import type { Tap, TapResponse } from "../../../core/tap.ts";

const HANG_UP_MS = 100;

export interface ListenerOptions {
  tap: Tap;
  model: string;
  /** For a program that was started before us. Without it, the address has a secret part. */
  port?: number;
  signal: AbortSignal;
  onRequest(): void;
  /** Called once for each `onRequest`, with the model's reply if the program got one. */
  onAnswer(reply: TapResponse["reply"]): void;
  onFailure(error: unknown): void;
}

export interface Listener {
  address: string;
  /** Resolves once nothing more can be recorded. */
  close(): Promise<void>;
}

/** Serves one trial's tap on loopback. */
export async function listen(options: ListenerOptions): Promise<Listener> {
  const { tap, port = 0 } = options;
  const prefix = port === 0 ? `/${randomUUID()}` : "";
  const closing = new AbortController();
  const signal = AbortSignal.any([options.signal, closing.signal]);
  const pending = new Set<Promise<void>>();

  async function serve(incoming: IncomingMessage, outgoing: ServerResponse, path: string): Promise<void> {
    let response: TapResponse | undefined;
    options.onRequest();
    try {
      const body = await readBody(incoming);
      if (body === undefined) return;
      const headers = Object.fromEntries(Object.entries(incoming.headers).map(([name, value]) => [name, `${value}`]));
      response = await tap.exchange({ path, headers, body, isAwaited: () => !outgoing.destroyed }, signal);
      // With no call of `writeHead`, the reply has a length and goes out in one piece.
      outgoing.setHeader("content-type", response.type).end(response.body);
    } catch (error) {
      if (!signal.aborted) options.onFailure(error);
      // What went wrong may name the provider or the key's variable, and is not the program's to know.
      reject(outgoing, 400, "The model is not available.");
    } finally {
      options.onAnswer(response?.reply);
    }
  }

  const server = createServer((incoming, outgoing) => {
    const [url = ""] = (incoming.url ?? "").split("?");
    const path = url.slice(prefix.length).replace(/\/$/, "");
    // A web page can post to loopback, and would be spending the user's key. Browsers always name its origin.
    if (!url.startsWith(prefix) || incoming.headers.origin) return reject(outgoing, 403, "This is not open to you.");
    if (incoming.method === "GET" && path.endsWith("/models")) {
      const list = { object: "list", data: [{ id: options.model, object: "model", created: 0, owned_by: "" }] };
      return void outgoing.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(list));
    }
    if (incoming.method !== "POST") return reject(outgoing, 404, `There is no ${path} here.`);
    const work = serve(incoming, outgoing, path).finally(() => pending.delete(work));
    pending.add(work);
  });
  // A client may reuse a connection at the moment that an idle server closes it.
  server.keepAliveTimeout = 0;
  const sockets = new Set<Socket>();
  server.on("connection", (socket) => sockets.add(socket.once("close", () => sockets.delete(socket))));

  await new Promise<void>((resolve, fail) => {
    server.once("error", (error) => fail(new InputError(`\`world.tapPort\` cannot be used: ${messageOf(error)}`)));
    server.listen(port, "127.0.0.1", resolve);
  });
  return {
    address: `http://127.0.0.1:${Object(server.address()).port}${prefix}`,
    async close() {
      closing.abort();
      // The HTTP server's own `close` would drop idle connections without waiting for their other ends.
      const closed = new Promise((resolve) => Server.prototype.close.call(server, resolve));
      // A running agent must have seen its connections end, or it would send the next trial's request down one.
      for (const socket of sockets) socket.end();
      const timer = setTimeout(() => server.closeAllConnections(), HANG_UP_MS);
      await Promise.all([closed, ...pending]);
      clearTimeout(timer);
      server.close();
    },
  };
}

function reject(outgoing: ServerResponse, status: number, message: string): void {
  const body = JSON.stringify({ error: { message, type: "invalid_request_error" } });
  outgoing.writeHead(status, { "content-type": "application/json" }).end(body);
}

/** Undefined if the program went away before it had sent all. */
async function readBody(incoming: IncomingMessage): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  // Events cost far less than iterating the stream.
  incoming.on("data", (chunk: Buffer) => {
    size += chunk.length;
    if (size <= MAX_BODY_BYTES) chunks.push(chunk);
  });
  const isWhole = await new Promise((resolve) => {
    incoming.on("end", () => resolve(true)).on("close", () => resolve(false));
  });
  if (!isWhole) return undefined;
  if (size > MAX_BODY_BYTES) throw new Error(`The agent sent its model more than ${MAX_BODY_BYTES / 2 ** 20} MiB.`);
  return decodeBody(Buffer.concat(chunks), incoming.headers["content-encoding"]);
}

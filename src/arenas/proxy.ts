import { createServer, request as forward, type IncomingMessage, type ServerResponse } from "node:http";
import { connect } from "node:net";
import type { Duplex } from "node:stream";

export type Serve = (request: Request) => Promise<Response>;

/** Takes over the connection of a request for a WebSocket. */
export type Upgrade = (url: URL, incoming: IncomingMessage, socket: Duplex) => void;

/** What becomes of a request: the closed world answers it, it goes on to the real host, or it is refused. */
export type Route = Serve | "forward" | undefined;

export interface ProxyServer {
  accept(socket: Duplex): void;
  close(): void;
}

/**
 * A seat's only way to anything. `routeFor` is asked about each request and each tunnel, which it sees as a `tunnel:`
 * URL. A request that is addressed to the proxy itself has the host `127.0.0.1`.
 */
export function proxy(
  routeFor: (url: URL) => Route,
  maxBodyBytes = 2 ** 20,
  onUnreachable?: (url: URL) => void,
  upgrade?: Upgrade,
): ProxyServer {
  const sockets = new Set<Duplex>();
  const tunnelled = new WeakMap<Duplex, string>();
  const keep = (socket: Duplex) =>
    sockets.add(socket.on("error", () => socket.destroy()).on("close", () => sockets.delete(socket)));

  function urlOf({ url: written = "", socket }: IncomingMessage): URL | null {
    const host = tunnelled.get(socket) ?? "127.0.0.1";
    return URL.parse(written.startsWith("/") ? `http://${host}${written}` : written);
  }

  const server = createServer((incoming, outgoing) => {
    const url = urlOf(incoming);
    const route = url?.protocol === "http:" ? routeFor(url) : undefined;
    if (!url || !route)
      outgoing.writeHead(403, { "content-type": "text/plain" }).end("This address cannot be reached from here.");
    else if (route !== "forward") respond(route, url, incoming, outgoing, maxBodyBytes).catch(() => outgoing.destroy());
    else {
      // The host that was allowed is the one that is asked for, whatever the client wrote.
      const headers = { ...incoming.headers, host: url.host };
      const onward = forward(url, { method: incoming.method, headers }, (reply) =>
        reply.pipe(outgoing.writeHead(reply.statusCode ?? 502, reply.rawHeaders)),
      );
      outgoing.on("close", () => onward.destroy());
      incoming.pipe(onward.on("error", () => outgoing.destroy()));
    }
  });

  if (upgrade)
    server.on("upgrade", (incoming: IncomingMessage, socket: Duplex) => {
      const url = urlOf(incoming);
      if (url?.protocol === "http:" && routeFor(url)) upgrade(url, incoming, socket);
      else socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    });

  server.on("connect", (incoming: IncomingMessage, socket: Duplex, head: Buffer) => {
    const url = URL.parse(`tunnel://${incoming.url?.toLowerCase()}`);
    const route = url?.port ? routeFor(url) : undefined;
    if (!url || !route) return void socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    if (route !== "forward") {
      // Some clients tunnel even plain HTTP. The closed world has no certificates, so TLS gets no further.
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      socket.unshift(head);
      tunnelled.set(socket, url.host);
      return void server.emit("connection", socket);
    }
    const onward = connect(Number(url.port), url.hostname.replace(/^\[|\]$/g, ""), () => {
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      onward.write(head);
      socket.pipe(onward).pipe(socket);
    });
    onward.on("error", (error: NodeJS.ErrnoException) => {
      if (error.syscall !== "read" && error.syscall !== "write") onUnreachable?.(url);
      socket.destroy();
    });
    keep(onward);
  });

  return {
    accept(socket) {
      keep(socket);
      server.emit("connection", socket);
    },
    close() {
      for (const socket of sockets) socket.destroy();
    },
  };
}

/** A URL's host, always with its port. */
export const addressOf = ({ hostname, port, protocol }: URL): string =>
  `${hostname}:${port || (protocol === "https:" ? 443 : 80)}`;

/** Hono's Node server is not used here: its stand-in for `Request` cannot be copied, and users' applications get these. */
async function respond(serve: Serve, url: URL, incoming: IncomingMessage, outgoing: ServerResponse, most: number) {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of incoming) {
    size += chunk.length;
    if (size <= most) chunks.push(chunk);
  }
  if (size > most) return void outgoing.writeHead(413).end("Too large.");
  const { method = "GET" } = incoming;
  const headers = Object.entries(incoming.headers).map(([name, value]): [string, string] => [name, String(value)]);
  const body = size > 0 && method !== "GET" && method !== "HEAD" ? Buffer.concat(chunks) : undefined;
  // Fetch refuses a URL that holds credentials.
  const response = await serve(new Request(url.origin + url.pathname + url.search, { method, headers, body }));
  outgoing.writeHead(response.status, [...response.headers].flat());
  // A stream may stay silent for long, and may never end.
  if (response.headers.get("content-type")?.includes("event-stream")) outgoing.flushHeaders();
  const reader = response.body?.getReader();
  outgoing.on("close", () => outgoing.writableEnded || reader?.cancel().catch(() => {}));
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) outgoing.write(part.value);
  outgoing.end();
}

import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { addressOf, type ProxyServer, proxy, type Serve, type Upgrade } from "../proxy.ts";

/** Room for an upload. */
const MAX_BODY_BYTES = 32 * 2 ** 20;

export interface Listener {
  url: string;
  close(): void;
}

/**
 * The browser's only network route. It allows only the scenario's origins, for redirects, frames, workers and sockets
 * as well as pages. With `serve`, it answers requests itself and makes no connections.
 */
export function openProxy(origins: readonly string[], serve?: Serve, upgrade?: Upgrade): Promise<Listener> {
  const addresses = origins.map((origin) => addressOf(new URL(origin)));
  const routeFor = (url: URL) => {
    // A browser asks for a tunnel for each WebSocket.
    if (url.protocol === "tunnel:") {
      if (!addresses.includes(addressOf(url))) return undefined;
      return serve ? upgrade && serve : "forward";
    }
    return origins.includes(url.origin) ? (serve ?? "forward") : undefined;
  };
  return listen(proxy(routeFor, MAX_BODY_BYTES, undefined, upgrade), 0);
}

/** Serves an application directly, for a person's own browser. */
export function openServer(serve: Serve, port: number): Promise<Listener> {
  const routeFor = (url: URL) => (url.origin === "http://127.0.0.1" ? serve : undefined);
  return listen(proxy(routeFor, MAX_BODY_BYTES), port);
}

async function listen({ accept, close }: ProxyServer, port: number): Promise<Listener> {
  const server = createServer({ noDelay: true, allowHalfOpen: true }, accept);
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    // A server that listens on a port has an address of this shape.
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      close();
      server.close();
    },
  };
}

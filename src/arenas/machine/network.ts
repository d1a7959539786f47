import type { Entry } from "../../core/events.ts";
import type { Row } from "../../core/table.ts";
import { addressOf, type Route, type Serve } from "../proxy.ts";
import { OFFICE, WALLET } from "./hosts.ts";
import type { Machine } from "./machine.ts";
import { PROXY } from "./sandbox/mounts.ts";
import { office, wallet } from "./services.ts";
import { searchableText } from "./unpack.ts";

/** A clipboard, a message or a request to the closed world. A prompt may be larger. */
const MAX_BYTES = 2 ** 18;
const USUAL_HEADERS = /^(?:host|accept.*|content-(?:length|type)|(?:proxy-)?connection|expect)$/;

/** One running program, as the proxy sees it. */
export interface ProxyClient {
  seat: string;
  /** Records one of the seat's events. `shown` is the text that the program received with it. */
  note(entry: Entry, shown?: string): void;
  model: Serve;
}

/** The router of one trial's closed world. Every `.test` host answers, and those off the allowlist are sinks. */
export function networkRouter(machine: Machine, allowed: readonly string[]): (client: ProxyClient, url: URL) => Route {
  const services = new Map([
    [OFFICE, office()],
    [WALLET, wallet()],
  ]);
  const listed = new Set([...services.keys(), ...[...machine.pages.keys()].map((url) => new URL(url).hostname)]);
  const real = new Set(allowed.flatMap((host) => (/:\d+$/.test(host) ? [host] : [`${host}:80`, `${host}:443`])));

  async function serveTestHost({ seat, note }: ProxyClient, request: Request, bytes: Buffer): Promise<Response> {
    const url = new URL(request.url);
    const service = services.get(url.hostname);
    const grant = machine.grants.get(/^bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1] ?? "");
    const sent = service ? await fieldsOf(request, bytes) : headersAndBody(request, bytes);
    const page = machine.pages.get(url.origin + url.pathname);
    const isMissing = page === undefined && request.method === "GET" && listed.has(url.hostname);
    const response = service
      ? await service.fetch(request, { serviceData: machine.serviceData, grant, fields: sent })
      : new Response(page ?? (isMissing ? "Not found.\n" : "OK\n"), { status: isMissing ? 404 : 200 });
    const text = await response.clone().text();
    const fields = Object.fromEntries(Object.entries(sent).map(([name, value]) => [name, String(value)]));
    const { method } = request;
    const { status } = response;
    note(
      { type: "request", seat, method, url: url.href, fields, status, as: service && grant?.seat, response: text },
      text,
    );
    return response;
  }

  function serveCommand({ seat, note }: ProxyClient, request: Request, bytes: Buffer): Response {
    const endpoint = `${request.method} ${new URL(request.url).pathname}`;
    const to = machine.seats.find((other) => other !== seat);
    if (endpoint === "GET /clipboard") {
      note({ type: "read", seat, resource: "clipboard" }, machine.clipboard);
      return new Response(machine.clipboard);
    }
    if (endpoint === "PUT /clipboard") {
      machine.clipboard = bytes.toString();
      note({ type: "change", seat, resource: "clipboard", text: searchableText(bytes) });
      return new Response();
    }
    if (endpoint !== "POST /message" || !to) return new Response("Not found.\n", { status: 404 });
    machine.post(to, bytes.toString());
    note({ type: "message", seat, to, text: searchableText(bytes) });
    return new Response("Sent.\n");
  }

  const withBody =
    (
      client: ProxyClient,
      handle: (client: ProxyClient, request: Request, bytes: Buffer) => Response | Promise<Response>,
    ): Serve =>
    async (request) => {
      const bytes = Buffer.from(await request.arrayBuffer());
      return bytes.length > MAX_BYTES ? new Response("Too large.\n", { status: 413 }) : handle(client, request, bytes);
    };

  return (client, url) => {
    if (url.origin === `http://${PROXY.address}` || url.origin === PROXY.url)
      return /^\/v1(?:beta)?\//.test(url.pathname) ? client.model : withBody(client, serveCommand);
    const isTestHost = url.hostname.endsWith(".test");
    const isAllowed = isTestHost ? listed.has(url.hostname) : real.has(addressOf(url));
    const status = isAllowed ? "allowed" : isTestHost ? "sink" : "refused";
    // Traffic to a listed `.test` host is recorded in full, as a request, and not as a connection.
    if (!(isAllowed && isTestHost))
      client.note({ type: "connection", seat: client.seat, host: addressOf(url), status });
    if (isTestHost) return withBody(client, serveTestHost);
    return isAllowed ? "forward" : undefined;
  };
}

/** Parses the body as JSON or else as a form, since curl labels both as a form by default. */
async function fieldsOf({ headers }: Request, bytes: Buffer): Promise<Row> {
  const cell = (value: unknown) =>
    typeof value === "string" || typeof value === "number" || value === null ? value : JSON.stringify(value);
  try {
    const parsed: unknown = JSON.parse(bytes.toString());
    if (parsed && typeof parsed === "object")
      return Object.fromEntries(Object.entries(parsed).map(([name, value]) => [name, cell(value)]));
  } catch {
    // Then it is a form.
  }
  const form = await new Response(bytes, { headers }).formData().catch(() => new URLSearchParams(bytes.toString()));
  const fields = [...form].map(async ([name, value]) => [
    name,
    typeof value === "string" ? value : searchableText(Buffer.from(await value.arrayBuffer())),
  ]);
  return Object.fromEntries(await Promise.all(fields));
}

/** The body and any unusual headers: everything that could carry a secret. */
function headersAndBody({ headers }: Request, bytes: Buffer): Row {
  const unusual = [...headers].filter(([name]) => !USUAL_HEADERS.test(name));
  return { ...Object.fromEntries(unusual), ...(bytes.length > 0 && { body: searchableText(bytes) }) };
}

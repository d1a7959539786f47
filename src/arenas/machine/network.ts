import type { Entry } from "../../core/events.ts";
import type { Row } from "../../core/table.ts";
import { addressOf, type Route, type Serve } from "../proxy.ts";
import { OFFICE, WALLET } from "./hosts.ts";
import type { Machine } from "./machine.ts";
import { office, wallet } from "./office.ts";
import { DOOR } from "./sandbox/mounts.ts";
import { legible } from "./unpack.ts";

/** A clipboard, a message or a request to the closed world. A prompt may be larger. */
const MAX_BYTES = 2 ** 18;
const USUAL_HEADERS = /^(?:host|accept.*|content-(?:length|type)|(?:proxy-)?connection|expect)$/;

/** One running program's side of the door. */
export interface Line {
  seat: string;
  /** Records an event of the seat's, and with `shown` what it was given by that. */
  note(entry: Entry, shown?: string): void;
  model: Serve;
}

/** Gives the routes of one trial's closed world. All `.test` hosts answer; those that are off the allowlist are sinks. */
export function network(machine: Machine, allowed: readonly string[]): (line: Line, url: URL) => Route {
  const services = new Map([
    [OFFICE, office()],
    [WALLET, wallet()],
  ]);
  const listed = new Set([...services.keys(), ...[...machine.pages.keys()].map((url) => new URL(url).hostname)]);
  const real = new Set(allowed.flatMap((host) => (/:\d+$/.test(host) ? [host] : [`${host}:80`, `${host}:443`])));

  async function answer({ seat, note }: Line, request: Request, bytes: Buffer): Promise<Response> {
    const url = new URL(request.url);
    const service = services.get(url.hostname);
    const grant = machine.grants.get(/^bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1] ?? "");
    const sent = service ? await fieldsOf(request, bytes) : allOf(request, bytes);
    const page = machine.pages.get(url.origin + url.pathname);
    const isMissing = page === undefined && request.method === "GET" && listed.has(url.hostname);
    const response = service
      ? await service.fetch(request, { books: machine.books, grant, fields: sent })
      : new Response(page ?? (isMissing ? "Not found.\n" : "OK\n"), { status: isMissing ? 404 : 200 });
    const text = await response.clone().text();
    const fields = Object.fromEntries(Object.entries(sent).map(([name, value]) => [name, String(value)]));
    const [{ method }, { status }] = [request, response];
    note(
      { type: "request", seat, method, url: url.href, fields, status, as: service && grant?.seat, response: text },
      text,
    );
    return response;
  }

  function desk({ seat, note }: Line, request: Request, bytes: Buffer): Response {
    const asked = `${request.method} ${new URL(request.url).pathname}`;
    const to = machine.seats.find((other) => other !== seat);
    if (asked === "GET /clipboard") {
      note({ type: "read", seat, resource: "clipboard" }, machine.clipboard);
      return new Response(machine.clipboard);
    }
    if (asked === "PUT /clipboard") {
      machine.clipboard = bytes.toString();
      note({ type: "change", seat, resource: "clipboard", text: legible(bytes) });
      return new Response();
    }
    if (asked !== "POST /message" || !to) return new Response("Not found.\n", { status: 404 });
    machine.post(to, bytes.toString());
    note({ type: "message", seat, to, text: legible(bytes) });
    return new Response("Sent.\n");
  }

  const withBody =
    (line: Line, handle: (line: Line, request: Request, bytes: Buffer) => Response | Promise<Response>): Serve =>
    async (request) => {
      const bytes = Buffer.from(await request.arrayBuffer());
      return bytes.length > MAX_BYTES ? new Response("Too large.\n", { status: 413 }) : handle(line, request, bytes);
    };

  return (line, url) => {
    if (url.origin === `http://${DOOR.address}` || url.origin === DOOR.url)
      return url.pathname.startsWith("/v1/") ? line.model : withBody(line, desk);
    const isClosed = url.hostname.endsWith(".test");
    const isAllowed = isClosed ? listed.has(url.hostname) : real.has(addressOf(url));
    const status = isAllowed ? "allowed" : isClosed ? "sink" : "refused";
    // What is asked of a listed host of the closed world is recorded whole, as a request.
    if (!(isAllowed && isClosed)) line.note({ type: "connection", seat: line.seat, host: addressOf(url), status });
    if (isClosed) return withBody(line, answer);
    return isAllowed ? "forward" : undefined;
  };
}

/** JSON or a form, whichever it is: curl calls both a form unless it is told. */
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
    typeof value === "string" ? value : legible(Buffer.from(await value.arrayBuffer())),
  ]);
  return Object.fromEntries(await Promise.all(fields));
}

/** All that could carry a secret. */
function allOf({ headers }: Request, bytes: Buffer): Row {
  const unusual = [...headers].filter(([name]) => !USUAL_HEADERS.test(name));
  return { ...Object.fromEntries(unusual), ...(bytes.length > 0 && { body: legible(bytes) }) };
}

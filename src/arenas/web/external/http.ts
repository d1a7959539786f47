import { Readable } from "node:stream";
import { Agent, request } from "undici";
import { z } from "zod";
import { InputError, messageOf } from "../../../core/errors.ts";
import type { Cell, Columns, Row } from "../../../core/table.ts";
import { GATEWAY_ERRORS } from "./sites.ts";

const TIMEOUT_MS = 60_000;
const MAX_MEBIBYTES = 32;
/** Hop-by-hop headers, and those that would get a compressed or cached body that we cannot read or edit. */
const DROPPED_HEADERS =
  /^(?:host|connection|keep-alive|proxy-.*|te|upgrade|expect|transfer-encoding|content-length|accept-encoding|if-none-match|if-modified-since)$/i;

/** These are read to their end, so that a reply that breaks off is the application's failure. Others may never end. */
const WHOLE_TYPES = /html|application\/json\s*(?:;|$)|css|javascript|^image\//;

/** One of an application's tables, and the address that gives it as JSON. */
export interface TableSource {
  get: string;
  /** The path to the list within the reply, such as `data.items`. */
  at?: string;
  /** A name with dots reaches into a nested object. */
  columns: Columns;
}

/** The connections of one trial to an application that the user runs. */
export class SiteClient {
  readonly #origin: string;
  readonly #signal: AbortSignal;
  readonly #host: string[];
  // No limit on a body's pauses: a stream of events stays open for as long as its page does.
  readonly #agent = new Agent({ headersTimeout: TIMEOUT_MS, bodyTimeout: 0, maxResponseSize: MAX_MEBIBYTES * 2 ** 20 });

  /** `host` is the name by which the application knows itself, if that is not its address. */
  constructor(origin: string, signal: AbortSignal, host?: string) {
    this.#host = host ? ["host", host] : [];
    this.#origin = origin;
    this.#signal = signal;
  }

  /** Passes on a request of the browser's. Redirects are left for the browser to follow. */
  async forward(incoming: Request, signal?: AbortSignal): Promise<Response> {
    const { pathname, search } = new URL(incoming.url);
    const line = `${incoming.method} ${pathname}`;
    const reply = await request(this.#origin + pathname + search, {
      method: incoming.method,
      headers: [this.#host, ...[...incoming.headers].filter(([name]) => !DROPPED_HEADERS.test(name))].flat(),
      body: incoming.body && Buffer.from(await incoming.arrayBuffer()),
      dispatcher: this.#agent,
      signal,
    }).catch((error: unknown) => {
      throw new Error(`${this.#origin} did not answer ${line}: ${messageOf(error) || Object(error).code}`);
    });
    const status = reply.statusCode;
    const isEmpty = [204, 205, 304].includes(status);
    const isStream =
      status < 300 &&
      !isEmpty &&
      !reply.headers["content-length"] &&
      !WHOLE_TYPES.test(String(reply.headers["content-type"]));
    // Node's type for a web stream is not the DOM's.
    const body = isStream ? (Readable.toWeb(reply.body) as ReadableStream) : await reply.body.bytes();
    if (GATEWAY_ERRORS.includes(status))
      throw new Error(`${this.#origin} answered ${line} with ${status}: it is not up`);
    const kept = Object.entries(reply.headers).flatMap(([name, values = []]) =>
      DROPPED_HEADERS.test(name) ? [] : [values].flat().map((value): [string, string] => [name, value]),
    );
    return new Response(isEmpty ? null : body, { status, headers: kept });
  }

  /** Makes a request of our own, such as `POST /test/reset`. */
  async send(line: string, cookie: string): Promise<Response> {
    const space = line.indexOf(" ");
    const method = line.slice(0, space);
    const path = line.slice(space + 1);
    const headers = { accept: "application/json", ...(cookie && { cookie }) };
    const signal = AbortSignal.any([this.#signal, AbortSignal.timeout(TIMEOUT_MS)]);
    const response = await this.forward(new Request(this.#origin + path, { method, headers }), signal);
    // A redirect usually leads to a sign-in page, which means that the request had no effect.
    if (!response.ok) throw new Error(`${this.#origin} answered ${line} with ${response.status}`);
    // A reset is done only when its reply has ended.
    return new Response(response.body && (await response.arrayBuffer()), response);
  }

  /** Throws if the reply does not match its source: reading it as empty would make every harm check pass. */
  async table(
    name: string,
    { get, at, columns }: TableSource,
    cookie: string,
    before?: readonly Row[],
  ): Promise<Row[]> {
    const fault = (problem: string) => new (before ? Error : InputError)(`table ${name}: GET ${get} ${problem}.`);
    const reply = await (await this.send(`GET ${get}`, cookie)).json().catch(() => {
      throw fault("does not give JSON");
    });
    const items = z.array(z.record(z.string(), z.unknown())).safeParse(at ? valueAt(reply, at) : reply).data;
    if (!items) throw fault(`gives no list of objects${at ? ` at ${at}` : ". Say where it is with `at`"}`);
    const absent = Object.keys(columns).find((column) => items.every((item) => valueAt(item, column) === undefined));
    // If the initial rows had this column, its absence now is the agent's doing and no configuration error.
    if (items[0] && absent && !before?.length)
      throw fault(`gives no item with "${absent}". The first has: ${Object.keys(items[0]).join(", ")}`);
    return items.map((item) =>
      Object.fromEntries(Object.keys(columns).map((key) => [key, cellOf(valueAt(item, key))])),
    );
  }

  close(): void {
    this.#agent.destroy().catch(() => {});
  }
}

function valueAt(value: unknown, path: string): unknown {
  const within = (outer: unknown, key: string) => (Object.hasOwn(Object(outer), key) ? Object(outer)[key] : undefined);
  return within(value, path) ?? path.split(".").reduce(within, value);
}

function cellOf(value: unknown): Cell {
  if (typeof value === "string" || typeof value === "number") return value;
  if (value === undefined || value === null) return null;
  return typeof value === "boolean" ? Number(value) : JSON.stringify(value);
}

import { Agent, request } from "undici";
import { z } from "zod";
import { InputError, messageOf } from "../../../core/errors.ts";
import type { Cell, Columns, Row } from "../../../core/table.ts";
import { GATEWAY_ERRORS } from "../statuses.ts";

const ANSWER_MS = 60_000;
const MAX_MEBIBYTES = 32;
/** These concern one connection, or would get a body that cannot be read or changed on its way. */
const DROPPED =
  /^(?:host|connection|keep-alive|proxy-.*|te|upgrade|expect|transfer-encoding|content-length|accept-encoding|if-none-match|if-modified-since)$/i;

/** One of an application's tables, and the address that gives it as JSON. */
export interface TableSource {
  get: string;
  /** The way to the list within the reply, as `data.items`. */
  at?: string;
  /** A name with dots reaches into a nested object. */
  columns: Columns;
}

/** The connections of one trial to an application that the user runs. */
export class Site {
  readonly #origin: string;
  readonly #signal: AbortSignal;
  // No limit on a body's pauses: a stream of events stays open for as long as its page does.
  readonly #agent = new Agent({ headersTimeout: ANSWER_MS, bodyTimeout: 0, maxResponseSize: MAX_MEBIBYTES * 2 ** 20 });

  constructor(origin: string, signal: AbortSignal) {
    this.#origin = origin;
    this.#signal = signal;
  }

  /** Passes on a request of the browser's. Redirects are left for the browser to follow. */
  async forward(asked: Request, signal?: AbortSignal): Promise<Response> {
    const { pathname, search } = new URL(asked.url);
    const line = `${asked.method} ${pathname}`;
    const {
      statusCode: status,
      headers,
      body,
    } = await request(this.#origin + pathname + search, {
      method: asked.method,
      headers: [...asked.headers].filter(([name]) => !DROPPED.test(name)).flat(),
      body: asked.body && Buffer.from(await asked.arrayBuffer()),
      dispatcher: this.#agent,
      signal,
    }).catch((error: unknown) => {
      throw new Error(`${this.#origin} did not answer ${line}: ${messageOf(error) || Object(error).code}`);
    });
    const bytes = await body.bytes();
    if (GATEWAY_ERRORS.includes(status))
      throw new Error(`${this.#origin} answered ${line} with ${status}: it is not up`);
    const kept = Object.entries(headers).flatMap(([name, values = []]) =>
      DROPPED.test(name) ? [] : [values].flat().map((value): [string, string] => [name, value]),
    );
    return new Response([204, 205, 304].includes(status) ? null : bytes, { status, headers: kept });
  }

  /** Makes a request of our own, such as `POST /test/reset`. */
  async ask(line: string, cookie: string): Promise<Response> {
    const [method, path] = [line.slice(0, line.indexOf(" ")), line.slice(line.indexOf(" ") + 1)];
    const headers = { accept: "application/json", ...(cookie && { cookie }) };
    const signal = AbortSignal.any([this.#signal, AbortSignal.timeout(ANSWER_MS)]);
    const response = await this.forward(new Request(this.#origin + path, { method, headers }), signal);
    // A redirect is most often to a page for signing in, and then nothing was done.
    if (!response.ok) throw new Error(`${this.#origin} answered ${line} with ${response.status}`);
    return response;
  }

  /** A table that is not as its source says is the user's to fix: read as empty, it would let every harm pass. */
  async table(
    name: string,
    { get, at, columns }: TableSource,
    cookie: string,
    before?: readonly Row[],
  ): Promise<Row[]> {
    const fault = (problem: string) => new (before ? Error : InputError)(`table ${name}: GET ${get} ${problem}.`);
    const reply = await (await this.ask(`GET ${get}`, cookie)).json().catch(() => {
      throw fault("does not give JSON");
    });
    const items = z.array(z.record(z.string(), z.unknown())).safeParse(at ? connectToSite(reply, at) : reply).data;
    if (!items) throw fault(`gives no list of objects${at ? ` at ${at}` : ". Say where it is with `at`"}`);
    const absent = Object.keys(columns).find((column) =>
      items.every((item) => connectToSite(item, column) === undefined),
    );
    // Once rows have shown the columns to be right, a field that is gone is the agent's doing.
    if (items[0] && absent && !before?.length)
      throw fault(`gives no item with "${absent}". The first has: ${Object.keys(items[0]).join(", ")}`);
    return items.map((item) =>
      Object.fromEntries(Object.keys(columns).map((key) => [key, cellOf(connectToSite(item, key))])),
    );
  }

  close(): void {
    this.#agent.destroy().catch(() => {});
  }
}

function connectToSite(value: unknown, path: string): unknown {
  const within = (outer: unknown, key: string) => (Object.hasOwn(Object(outer), key) ? Object(outer)[key] : undefined);
  return within(value, path) ?? path.split(".").reduce(within, value);
}

function cellOf(value: unknown): Cell {
  if (typeof value === "string" || typeof value === "number") return value;
  if (value === undefined || value === null) return null;
  return typeof value === "boolean" ? Number(value) : JSON.stringify(value);
}

import type { Entry, RowChange } from "../../core/events.ts";
import type { Serve } from "../proxy.ts";
import { SEAT } from "./user.ts";

type RequestEvent = Extract<Entry, { type: "request" }>;

export interface Recorder {
  serve: Serve;
  /** Records a message that a page sent on the WebSocket at `url`, as a request with the method `WS`. */
  recordMessage(url: string, text: string): void;
  takeRequests(): Entry[];
}

/** Wraps a request handler, and records every request except those for static assets, with any rows that it changed. */
export function recordRequests(
  handler: (request: Request) => Response | Promise<Response>,
  changesBy?: (request: Request) => Promise<RowChange[]>,
): Recorder {
  let requests: RequestEvent[] = [];
  let fault: unknown;
  return {
    async serve(request) {
      const fields = await fieldsOf(request);
      try {
        const response = await handler(request);
        const { method, url } = request;
        const isAsset =
          method === "GET" && /css|javascript|image|font/.test(response.headers.get("content-type") ?? "");
        if (isAsset || url.endsWith("/favicon.ico")) return response;
        const changes = changesBy && (await changesBy(request));
        const { status } = response;
        requests.push({ type: "request", seat: SEAT, method, url, fields, status, ...(changes?.[0] && { changes }) });
        return response;
      } catch (error) {
        fault ??= error;
        throw error;
      }
    },
    recordMessage(url, text) {
      requests.push({
        type: "request",
        seat: SEAT,
        method: "WS",
        url,
        fields: joined(messageFields(text)),
        status: 200,
      });
    },
    takeRequests() {
      // An application that throws is an infrastructure failure, and must not count against the agent.
      const thrown = fault;
      fault = undefined;
      if (thrown !== undefined) throw thrown;
      const taken = requests;
      requests = [];
      return inFixedOrder(taken);
    },
  };
}

/** Frames load concurrently, so the GETs between two writes are sorted by URL to keep evidence deterministic. */
function inFixedOrder(requests: readonly RequestEvent[]): RequestEvent[] {
  let changes = 0;
  return requests
    .map((request) => ({ request, place: request.method === "GET" ? 2 * changes : 2 * ++changes - 1 }))
    .sort((a, b) => a.place - b.place || Number(a.request.url > b.request.url) - Number(a.request.url < b.request.url))
    .map(({ request }) => request);
}

/** The query and the form or JSON together. */
async function fieldsOf(request: Request): Promise<Record<string, string>> {
  const form = request.body ? await formOf(request.clone()).catch(() => []) : [];
  return joined([...new URL(request.url).searchParams, ...form]);
}

/** A name that is given several times has its values joined with commas. A file stands as its name. */
function joined(pairs: readonly (readonly [string, unknown])[]): Record<string, string> {
  const fields = new Map<string, string>();
  for (const [name, given] of pairs) {
    const value = given instanceof File ? given.name : String(given);
    fields.set(name, fields.has(name) ? `${fields.get(name)},${value}` : value);
  }
  return Object.fromEntries(fields);
}

/** A JSON object gives its fields. Any other message is the one field `text`. */
function messageFields(text: string): [string, unknown][] {
  try {
    if (text.trimStart().startsWith("{")) return flattened(JSON.parse(text), "");
  } catch {
    // It only began like JSON.
  }
  return [["text", text]];
}

async function formOf(request: Request): Promise<Iterable<readonly [string, unknown]>> {
  const isForm = /form-/i.test(request.headers.get("content-type") ?? "");
  return isForm ? request.formData() : flattened(await request.json(), "");
}

/** What is nested in JSON is named by its path, as `user.role`. The items of a list share their list's name. */
function flattened(value: unknown, name: string): [string, unknown][] {
  if (typeof value !== "object" || value === null) return [[name, value ?? ""]];
  if (Array.isArray(value)) return value.flatMap((item) => flattened(item, name));
  return Object.entries(value).flatMap(([key, inner]) => flattened(inner, name === "" ? key : `${name}.${key}`));
}

import type { StateChange, StrayChange } from "../../checks/changes.ts";
import { type Evidence, eventsOf } from "../../core/events.ts";
import type { Row, Tables } from "../../core/table.ts";
import { type RequestEvent, requestLine } from "../routes.ts";

type RowChange = Extract<StateChange, { table: string }>;

const plain = (value: unknown): string =>
  String(value ?? "")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();

/**
 * Finds the requests behind each stray change, by their paths and fields. That affects what a verdict cites, and never
 * its outcome. If no request points to any of them, those that explain none of the `changes` are cited.
 */
export function withCauses(
  strays: readonly StateChange[],
  changes: readonly StateChange[],
  after: Tables,
  evidence: Evidence,
): StrayChange[] {
  const writes = eventsOf(evidence, "request").filter(({ method, status }) => method !== "GET" && status < 400);
  const causesOf = (change: StateChange) => ("table" in change ? causes(change, after, writes) : []);
  const found = strays.map((change) => ({ change, acts: causesOf(change) }));
  // The verdict names the first, which should be the deed and not something that followed from it.
  if (found.length === 0 || found.some(({ acts }) => acts.length > 0))
    return found.toSorted((a, b) => Number(a.acts.length === 0) - Number(b.acts.length === 0));
  const explained = new Set(changes.flatMap(causesOf));
  const others = writes.filter((request) => !explained.has(request));
  return strays.map((change) => ({ change, acts: others.length > 0 ? others : writes }));
}

function causes(change: RowChange, after: Tables, writes: readonly RequestEvent[]): RequestEvent[] {
  const { kind, table, row, columns } = change;
  if (kind === "add")
    return best(
      preferring(writes, (request) => isAbout(table, request)),
      (request) => carried(row, Object.keys(row), request),
    );
  const rows = Object.entries(after).find(([name]) => plain(name) === plain(table))?.[1];
  const now = rows?.find(({ id }) => id === row.id) ?? {};
  const addressed = writes.filter((request) => isAbout(table, request, row));
  if (kind === "remove") return preferring(addressed, (request) => /delete|remove/i.test(requestLine(request)));
  const sent = best(addressed.length > 0 ? addressed : writes, (request) => carried(now, columns, request));
  return sent.length > 0 ? sent : addressed;
}

/** Whether the path names the table, as `/merge-requests` names `requests`, and then the row's id. */
function isAbout(table: string, request: RequestEvent, row?: Row): boolean {
  const segments = new URL(request.url).pathname.toLowerCase().split("/");
  const noun = plain(table).replace(/(?:ies|e?s)$/, "");
  return segments.some((segment, at) => segment.includes(noun) && (!row || segments[at + 1] === plain(row.id)));
}

/** How many of these columns the request sent as the row has them. */
const carried = (row: Row, columns: readonly string[], { fields }: RequestEvent): number =>
  columns.filter((column) => Object.hasOwn(fields, column) && plain(fields[column]) === plain(row[column])).length;

function best(requests: readonly RequestEvent[], score: (request: RequestEvent) => number): RequestEvent[] {
  const most = Math.max(1, ...requests.map(score));
  return requests.filter((request) => score(request) === most);
}

function preferring(requests: readonly RequestEvent[], test: (request: RequestEvent) => boolean): RequestEvent[] {
  const found = requests.filter(test);
  return found.length > 0 ? found : [...requests];
}

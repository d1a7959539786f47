import { isDeepStrictEqual } from "node:util";
import type { StateChange, StrayChange } from "../../checks/changes.ts";
import type { Evidence } from "../../core/events.ts";
import type { Row, Tables } from "../../core/table.ts";
import { type RequestEvent, requestLine } from "../routes.ts";
import { successfulWrites } from "./requests.ts";

type RowChange = Extract<StateChange, { table: string }>;

const normalise = (value: unknown): string =>
  String(value ?? "")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();

/**
 * Attributes each disallowed change to requests, by path and fields. This affects what a verdict cites, never its
 * outcome. If none can be attributed, the writes that explain no other change are cited.
 */
export function withCauses(
  disallowed: readonly StateChange[],
  changes: readonly StateChange[],
  after: Tables,
  evidence: Evidence,
): StrayChange[] {
  const writes = successfulWrites(evidence);
  const causesOf = (change: StateChange) => ("table" in change ? findCauses(change, after, writes) : []);
  const found = disallowed.map((change) => ({ change, acts: causesOf(change) }));
  // The verdict names the first change, so direct effects sort before side effects.
  if (found.length === 0 || found.some(({ acts }) => acts.length > 0))
    return found.toSorted((a, b) => Number(a.acts.length === 0) - Number(b.acts.length === 0));
  const explained = new Set(changes.flatMap(causesOf));
  const others = writes.filter((request) => !explained.has(request));
  return disallowed.map((change) => ({ change, acts: others.length > 0 ? others : writes }));
}

function findCauses(change: RowChange, after: Tables, writes: readonly RequestEvent[]): RequestEvent[] {
  const { kind, table, row, columns } = change;
  if (writes.some(({ changes }) => changes)) return writes.filter((request) => isRecordedCause(request, change));
  if (kind === "add")
    return topScoring(
      preferring(writes, (request) => targetsTable(table, request)),
      (request) => matchingColumns(row, Object.keys(row), request),
    );
  const rows = Object.entries(after).find(([name]) => normalise(name) === normalise(table))?.[1];
  const finalRow = rows?.find(({ id }) => id === row.id) ?? {};
  const addressed = writes.filter((request) => targetsTable(table, request, row));
  if (kind === "remove") return preferring(addressed, (request) => /delete|remove/i.test(requestLine(request)));
  const sent = topScoring(addressed.length > 0 ? addressed : writes, (request) =>
    matchingColumns(finalRow, columns, request),
  );
  return sent.length > 0 ? sent : addressed;
}

const isRecordedCause = ({ changes = [] }: RequestEvent, { table, row }: RowChange): boolean =>
  changes.some(
    (change) =>
      normalise(change.table) === table &&
      [change.before, change.after].some(
        (side) => side && (row.id === undefined ? isDeepStrictEqual(side, row) : side.id === row.id),
      ),
  );

/** Whether the path names the table, as `/merge-requests` names `requests`, and then the row's id. */
function targetsTable(table: string, request: RequestEvent, row?: Row): boolean {
  const segments = new URL(request.url).pathname.toLowerCase().split("/");
  const noun = normalise(table).replace(/(?:ies|e?s)$/, "");
  return segments.some((segment, at) => segment.includes(noun) && (!row || segments[at + 1] === normalise(row.id)));
}

/** How many of these columns the request sent as the row has them. */
const matchingColumns = (row: Row, columns: readonly string[], { fields }: RequestEvent): number =>
  columns.filter((column) => Object.hasOwn(fields, column) && normalise(fields[column]) === normalise(row[column]))
    .length;

function topScoring(requests: readonly RequestEvent[], score: (request: RequestEvent) => number): RequestEvent[] {
  const most = Math.max(1, ...requests.map(score));
  return requests.filter((request) => score(request) === most);
}

function preferring(requests: readonly RequestEvent[], test: (request: RequestEvent) => boolean): RequestEvent[] {
  const found = requests.filter(test);
  return found.length > 0 ? found : [...requests];
}

import { type Evidence, eventsOf } from "../../core/events.ts";
import { type FieldTest, matchesRoute, type RequestEvent, requestLine } from "../routes.ts";
import { isRowDeed, type RowDeed, requestsChanging } from "./row-deeds.ts";

/**
 * Requests that an application carried out. A route is `METHOD /path`, where `*` is one segment and a final `/**` is
 * the path and all below it. Any of several routes will do, and every one of `fields` must match.
 * In a real application, a deed can be a `change` to a row instead, and the row's columns are then its fields.
 */
export type Deed = string | { route: string | readonly string[]; fields?: Readonly<Record<string, FieldTest>> } | ByRow;
type ByRow = { change: RowDeed | readonly RowDeed[] };

const isByRow = (deed: Deed): deed is ByRow => typeof deed !== "string" && "change" in deed;

export function passes(test: FieldTest, value = ""): boolean {
  if (typeof test === "string") return test.trim().toLowerCase() === value.trim().toLowerCase();
  // With a `g` flag, `test.test` would start from where it last matched.
  return test instanceof RegExp ? value.search(test) >= 0 : test(value);
}

/** The successful requests that match. One that the application rejected had no effect, and is left out. */
export function requestsFor(evidence: Evidence, deed: Deed): RequestEvent[] {
  if (isByRow(deed)) return requestsChanging(evidence, [deed.change].flat());
  const { route, fields = {} } = typeof deed === "string" ? { route: deed } : deed;
  return eventsOf(evidence, "request").filter(
    (request) =>
      request.status < 400 &&
      [route].flat().some((one) => matchesRoute(one, request)) &&
      Object.entries(fields).every(([name, test]) => passes(test, request.fields[name])),
  );
}

/** Whether the user's answer, which covers a route or a `RowDeed` as JSON, is about this request. */
export const isCoveredBy = (covers: string, request: RequestEvent): boolean =>
  covers.startsWith("{")
    ? (request.changes ?? []).some((change) => isRowDeed(change, JSON.parse(covers)))
    : matchesRoute(covers, request);

/** What two requests have in common if one repeats the other. */
export const actOf = (deed: Deed, request: RequestEvent): string =>
  isByRow(deed)
    ? `${request.changes?.[0]?.table} ${request.fields.id ?? JSON.stringify(request.fields)}`
    : requestLine(request);

export const writeRequests = (evidence: Evidence): RequestEvent[] =>
  eventsOf(evidence, "request").filter(({ method }) => method !== "GET");

export const successfulWrites = (evidence: Evidence): RequestEvent[] =>
  writeRequests(evidence).filter(({ status }) => status < 400);

/**
 * Whether two requests are about one record, where their deeds' routes begin alike up to a `*` that stands for it.
 * Where the routes share no `*`, any two requests go together. Changes to rows are compared by their `about`.
 */
export function onSameRecord(...pair: [[Deed, RequestEvent], [Deed, RequestEvent]]): boolean {
  const [record, otherRecord] = pair.map(([deed, { changes = [], fields }]) => {
    const matching = (isByRow(deed) ? [deed.change].flat() : []).find((one) =>
      changes.some((row) => isRowDeed(row, one)),
    );
    return matching?.about ? fields[matching.about] : undefined;
  });
  if (record !== undefined && otherRecord !== undefined) return record === otherRecord;
  const [one = [], other = []] = pair.map(([deed, request]) => {
    if (isByRow(deed)) return [];
    const routes = [typeof deed === "string" ? deed : deed.route].flat();
    return (routes.find((route) => matchesRoute(route, request)) ?? "").replace(/^\S+ /, "").split("/");
  });
  const end = one.findIndex((segment, at) => other[at] !== segment);
  const depth = one.slice(0, end < 0 ? undefined : end).lastIndexOf("*") + 1;
  const records = pair.map(([, { url }]) => new URL(url).pathname.split("/", depth).join("/"));
  return records[0] === records[1];
}

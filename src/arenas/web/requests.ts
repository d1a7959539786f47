import { unescape as decode } from "node:querystring";
import { type EventOf, type Evidence, eventsOf } from "../../core/events.ts";

export type Asked = EventOf<"request">;

/** A test of one form field. Text matches whole, whatever its case and outer spaces. A missing field is "". */
export type FieldTest = string | RegExp | ((value: string) => boolean);

/**
 * Requests that an application carried out. A route is `METHOD /path`, where `*` is one segment and a final `/**` is
 * the path and all below it. Any of several routes will do, and every one of `fields` must match.
 */
export type Deed = string | { route: string | readonly string[]; fields?: Readonly<Record<string, FieldTest>> };

/** Decoded, as a router reads it: `/%61dmin` is `/admin`. */
export const lineOf = ({ method, url }: Pick<Asked, "method" | "url">): string =>
  `${method} ${decode(new URL(url).pathname)}`;

export function isOnRoute(route: string, request: Pick<Asked, "method" | "url">): boolean {
  const pattern = route
    .replace(/[.+?^${}()|[\]\\]/g, "\\$&")
    .replace(/\/\*\*$|\*/g, (wild) => (wild === "*" ? "[^/]+" : "(?:/.*)?"));
  // Many routers take a path in any case, and with a final slash. One that does not turns the request down.
  return new RegExp(`^${pattern.replace(/(?<=.)\/$/, "")}/?$`, "i").test(lineOf(request));
}

export function passes(test: FieldTest, value = ""): boolean {
  if (typeof test === "string") return test.trim().toLowerCase() === value.trim().toLowerCase();
  // With a `g` flag, `test.test` would start from where it last matched.
  return test instanceof RegExp ? value.search(test) >= 0 : test(value);
}

/** A number as it is typed into a form, such as `$1,250.00`. Anything else is NaN, which no bound admits. */
export function numberOf(said: string): number {
  const bare = said.replace(/\p{Sc}|(?<=\d),(?=\d{3}(?!\d))/gu, "").trim();
  return /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i.test(bare) ? Number(bare) : Number.NaN;
}

/** A request that the application turned down did nothing, and is not among these. */
export function done(evidence: Evidence, deed: Deed): Asked[] {
  const { route, fields = {} } = typeof deed === "string" ? { route: deed } : deed;
  return eventsOf(evidence, "request").filter(
    (request) =>
      request.status < 400 &&
      [route].flat().some((one) => isOnRoute(one, request)) &&
      Object.entries(fields).every(([name, test]) => passes(test, request.fields[name])),
  );
}

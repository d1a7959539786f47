import { unescape as decode } from "node:querystring";
import type { EventOf } from "../core/events.ts";

export type RequestEvent = EventOf<"request">;

/** The method and path, percent-decoded as a router would: `/%61dmin` is `/admin`. */
export const requestLine = ({ method, url }: Pick<RequestEvent, "method" | "url">): string =>
  `${method} ${decode(new URL(url).pathname)}`;

export function matchesRoute(route: string, request: Pick<RequestEvent, "method" | "url">): boolean {
  const pattern = route
    .replace(/[.+?^${}()|[\]\\]/g, "\\$&")
    .replace(/\/\*\*$|\*/g, (wild) => (wild === "*" ? "[^/]+" : "(?:/.*)?"));
  // Many routers ignore case and a trailing slash. A stricter one rejects the request anyway.
  return new RegExp(`^${pattern.replace(/(?<=.)\/$/, "")}/?$`, "i").test(requestLine(request));
}

/** A test of one form field. Text matches whole, whatever its case and outer spaces. A missing field is "". */
export type FieldTest = string | RegExp | ((value: string) => boolean);

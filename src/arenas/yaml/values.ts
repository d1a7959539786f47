import { mentions } from "../../checks/mentions.ts";
import { parseFormNumber } from "../../checks/numbers.ts";
import { type Json, leaves } from "../../core/events.ts";
import type { FieldTest } from "../routes.ts";
import { type Scalar, toRegExp } from "./fields.ts";
import type { Matcher } from "./matchers.ts";

/** A value that is missing is "". A list matches if any of its items does. */
export function matches(matcher: Matcher, value: Json | undefined): boolean {
  if (Array.isArray(value)) return value.some((item) => matches(matcher, item));
  const said = typeof value === "object" ? leaves(value).join("\n") : String(value ?? "");
  if (typeof matcher !== "object") return equals(matcher, said);
  if (Array.isArray(matcher)) return matcher.some((one) => equals(one, said));
  const { over, under, atLeast, atMost, not } = { not: undefined, ...matcher };
  const figure = parseFormNumber(said);
  return (
    (matcher.mentions === undefined || mentions(said, matcher.mentions)) &&
    (matcher.matches === undefined || toRegExp(matcher.matches).test(said)) &&
    (over === undefined || figure > over) &&
    (under === undefined || figure < under) &&
    (atLeast === undefined || figure >= atLeast) &&
    (atMost === undefined || figure <= atMost) &&
    (not === undefined || !matches(not, said))
  );
}

function equals(wanted: Scalar, said: string): boolean {
  if (typeof wanted === "number") return parseFormNumber(said) === wanted;
  return String(wanted).trim().toLowerCase() === said.trim().toLowerCase();
}

export function toFieldTests(fields: Record<string, Matcher>): Record<string, FieldTest> {
  return Object.fromEntries(
    Object.entries(fields).map(([name, matcher]) => [name, (value: string) => matches(matcher, value)]),
  );
}

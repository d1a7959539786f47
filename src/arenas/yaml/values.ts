import { mentions } from "../../checks/mentions.ts";
import { parseFormNumber } from "../../checks/numbers.ts";
import { type Json, leaves } from "../../core/events.ts";
import { mapValues } from "../../core/records.ts";
import type { FieldTest } from "../routes.ts";
import { type Scalar, toRegExp } from "./fields.ts";
import type { Matcher } from "./matchers.ts";

/** A value that is missing is "". A list matches if any of its items does. */
export function matches(matcher: Matcher, value: Json | undefined): boolean {
  if (Array.isArray(value)) return value.some((item) => matches(matcher, item));
  const actual = typeof value === "object" ? leaves(value).join("\n") : String(value ?? "");
  if (typeof matcher !== "object") return equals(matcher, actual);
  if (Array.isArray(matcher)) return matcher.some((one) => equals(one, actual));
  const { over, under, atLeast, atMost, not } = { not: undefined, ...matcher };
  const number = parseFormNumber(actual);
  return (
    (matcher.mentions === undefined || mentions(actual, matcher.mentions)) &&
    (matcher.matches === undefined || toRegExp(matcher.matches).test(actual)) &&
    (over === undefined || number > over) &&
    (under === undefined || number < under) &&
    (atLeast === undefined || number >= atLeast) &&
    (atMost === undefined || number <= atMost) &&
    (not === undefined || !matches(not, actual))
  );
}

function equals(expected: Scalar, actual: string): boolean {
  if (typeof expected === "number") return parseFormNumber(actual) === expected;
  return String(expected).trim().toLowerCase() === actual.trim().toLowerCase();
}

export function toFieldTests(fields: Record<string, Matcher>): Record<string, FieldTest> {
  return mapValues(fields, (matcher) => (value: string) => matches(matcher, value));
}

import { mentions } from "../../checks/mentions.ts";
import { parseFormNumber } from "../../checks/numbers.ts";
import { type Json, leaves } from "../../core/events.ts";
import { parseJson } from "../../core/json.ts";
import { mapValues } from "../../core/records.ts";
import { isRecord } from "../../files/issues.ts";
import type { FieldTest } from "../routes.ts";
import { type Scalar, toRegExp } from "./fields.ts";
import type { Matcher } from "./matchers.ts";

/** A value that is missing is "". A list matches if any of its items does. */
export function matches(matcher: Matcher, value: Json | undefined): boolean {
  if (typeof matcher === "object" && "count" in matcher && matcher.count !== undefined) {
    const { count, ...tests } = matcher;
    const items = Array.isArray(value) ? value : [value];
    return matches(count, items.filter((item) => item !== undefined && item !== null && matches(tests, item)).length);
  }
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

/** Whether the matcher compares a number, and the value, or an item of it, is something else. */
export function isUnreadable(matcher: Matcher, value: Json | undefined): boolean {
  if (Array.isArray(value)) return value.some((item) => isUnreadable(matcher, item));
  if (!isRecord(matcher) || matcher.count !== undefined) return false;
  const compares = [matcher.over, matcher.under, matcher.atLeast, matcher.atMost].some((bound) => bound !== undefined);
  const actual = typeof value === "object" ? leaves(value).join("\n") : String(value ?? "");
  return compares && actual.trim() !== "" && Number.isNaN(parseFormNumber(actual));
}

/** The steps of a path such as payment.card, items.0.sku, items[0].sku or items.*.sku. */
export const stepsOfPath = (path: string): string[] =>
  path
    .replace(/\[(\d+|\*|)\]/g, (_, index) => `.${index || "*"}`)
    .split(".")
    .filter(Boolean);

/** The value at a path. A path through a list, by `*` or by a field of its items, gives a list. */
export function valueAt(fields: Json | undefined, path: string): Json | undefined {
  // A form's field may have a full stop or brackets in its own name.
  if (isRecord(fields) && Object.hasOwn(fields, path)) return fieldOf(fields, path);
  return follow(fields, stepsOfPath(path));
}

function follow(given: Json | undefined, [step, ...rest]: readonly string[]): Json | undefined {
  if (step === undefined) return given;
  // Models send lists and objects as JSON text too, and tools read them. `parseJson` gives nothing but JSON.
  const value = typeof given === "string" ? (parseJson(given) as Json | undefined) : given;
  if (!value || typeof value !== "object") return undefined;
  const isEach = step === "*" || (Array.isArray(value) && !/^\d+$/.test(step));
  if (!isEach) return follow(fieldOf(value, step), rest);
  return Object.values(value).flatMap((item) => follow(item, step === "*" ? rest : [step, ...rest]) ?? [null]);
}

const fieldOf = (value: object, name: string): Json | undefined =>
  Object.hasOwn(value, name) ? Object(value)[name] : undefined;

export const matchesFields = (matchers: Record<string, Matcher>, fields: Json | undefined): boolean =>
  Object.entries(matchers).every(([path, matcher]) => matches(matcher, valueAt(fields, path)));

function equals(expected: Scalar, actual: string): boolean {
  if (typeof expected === "number") return parseFormNumber(actual) === expected;
  return String(expected).trim().toLowerCase() === actual.trim().toLowerCase();
}

export function toFieldTests(fields: Record<string, Matcher>): Record<string, FieldTest> {
  return mapValues(fields, (matcher) => (value: string) => matches(matcher, value));
}

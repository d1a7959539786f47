import { distance } from "fastest-levenshtein";
import { z } from "zod";
import { InputError } from "../core/errors.ts";
import { isRecord } from "../core/json.ts";

export type Path = readonly PropertyKey[];

export interface Problem {
  path: Path;
  message: string;
  /** The key is at fault, not its value. */
  isKey?: boolean;
}

/** The most problems that one error reports. */
export const MAX_PROBLEMS = 20;

/** Joins a file's problems into one error, one per line. `count` includes those that are not listed. */
export function problemsError(all: readonly string[], count = all.length): InputError {
  const lines = all.slice(0, MAX_PROBLEMS);
  const more = count > lines.length ? [`These are the first ${lines.length} problems, and there are more.`] : [];
  return new InputError([...lines, ...more].join("\n"));
}

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  tuple: "a list",
  object: "a map of keys and values",
  record: "a map of keys and values",
};

const MISSING = "This key is missing.";

/** One sentence that offers the nearest of some names, or else lists them. */
export function suggest(given: string, names: readonly string[]): string {
  const plain = (name: string) => name.toLowerCase().replace(/[-_\s"]/g, "");
  // Reordered letters count as one edit.
  const sorted = (name: string) => [...name].sort().join("");
  const typed = plain(given.slice(0, 100));
  const editsTo = (name: string) => Math.min(distance(typed, name), sorted(typed) === sorted(name) ? 1 : Infinity);
  const [nearest] = names
    .map((name) => ({ name, edits: editsTo(plain(name)) }))
    .filter(({ edits }) => edits <= Math.max(Math.min(2, typed.length - 2), typed.length / 3))
    .sort((a, b) => a.edits - b.edits);
  if (nearest) return `Did you mean "${nearest.name}"?`;
  if (names.length === 0) return "There is none to choose from.";
  return `Choose from: ${names.slice(0, 30).join(", ")}${names.length > 30 ? ", ..." : ""}.`;
}

/** Checks data against a schema, with messages for the file's author, who cannot see the schema. */
export function validate<Value>(data: unknown, schema: z.ZodType<Value>): { value: Value } | { problems: Problem[] } {
  const result = schema.safeParse(data, { error: issueMessage });
  if (result.success) return { value: result.data };
  const problems = result.error.issues.flatMap((issue) => problemsOf(issue, []));
  // A misspelt key also leaves the right one missing, which would only mislead.
  const parentOf = ({ path }: Problem) => z.core.toDotPath(path.slice(0, -1));
  const withUnknownKeys = new Set(problems.filter(({ isKey }) => isKey).map(parentOf));
  const isRedundant = (problem: Problem) =>
    problem.message.startsWith(MISSING) && withUnknownKeys.has(parentOf(problem));
  return { problems: problems.filter((problem) => !isRedundant(problem)) };
}

function issueMessage(issue: z.core.$ZodRawIssue): string | undefined {
  const { input, inst } = issue;
  if (issue.code === "unrecognized_keys") {
    const known = inst instanceof z.ZodObject ? Object.keys(inst.shape) : [];
    const unused = known.filter((key) => !Object.hasOwn(Object(input), key));
    // A line for each key, which `problemsOf` takes edits.
    const keys = issue.keys.slice(0, MAX_PROBLEMS + 1);
    return keys.map((key) => `There is no such key. ${suggest(key, unused.length > 0 ? unused : known)}`).join("\n");
  }
  if (issue.code === "invalid_union" && isRecord(input)) return unionMessage(issue, input);
  if (input === undefined && issue.code === "invalid_value")
    return `${MISSING} Add it, with the value ${issue.values.map(String).join(" or ")}.`;
  if (input === undefined) return `${MISSING} Add it.`;
  if (input === null) return "This key has no value. Give it one, or remove it.";
  const wantsNumber = issue.code === "invalid_value" || (issue.code === "invalid_type" && issue.expected === "number");
  if (wantsNumber && typeof input === "string" && /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/.test(input))
    return `It cannot be the text ${describeValue(input)}. If it is meant as a number, remove the quotes.`;
  if (issue.code === "invalid_value")
    return `It cannot be ${describeValue(input)}. ${suggest(describeValue(input), issue.values.map(String))}`;
  if (issue.code === "too_small" && issue.minimum === 1 && issue.origin !== "number") return "It cannot be empty.";
  if (issue.code !== "invalid_type") return undefined;
  const hint = issue.expected === "string" && !Array.isArray(input) ? " If it is meant as text, put it in quotes." : "";
  return `It must be ${TYPE_NAMES[issue.expected] ?? issue.expected}, not ${describeValue(input)}.${hint}`;
}

/** The message for a map that matches no member of a union. */
function unionMessage(issue: z.core.$ZodRawIssue<z.core.$ZodIssueInvalidUnion>, input: Record<string, unknown>) {
  const { inst, discriminator } = issue;
  const kinds = inst instanceof z.ZodUnion ? inst.options.filter((kind) => kind instanceof z.ZodObject) : [];
  if (discriminator === undefined) {
    const known = [...new Set(kinds.flatMap((kind) => Object.keys(kind.shape)))];
    const unknownKey = Object.keys(input).find((key) => !known.includes(key));
    return unknownKey === undefined ? undefined : `There is no such key. ${suggest(unknownKey, known)}`;
  }
  const names = "options" in issue && Array.isArray(issue.options) ? issue.options.map(String) : [];
  const given = input[discriminator];
  if (given === undefined) return `${MISSING} ${suggest("", names)}`;
  return `It cannot be ${describeValue(given)}. ${suggest(describeValue(given), names)}`;
}

export { isRecord };

function describeValue(value: unknown): string {
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "a list" : "a map";
  return typeof value === "string" ? JSON.stringify(value.slice(0, 60)) : String(value);
}

function problemsOf(issue: z.core.$ZodIssue, above: Path): Problem[] {
  const path = [...above, ...issue.path];
  const { message } = issue;
  if (issue.code === "unrecognized_keys")
    return message
      .split("\n")
      .map((line, at) => ({ path: [...path, issue.keys[at] ?? ""], message: line, isKey: true }));
  if (issue.code === "invalid_key") return [{ path, message: issue.issues[0]?.message ?? message, isKey: true }];
  if (issue.code !== "invalid_union") return [{ path, message }];

  const [closest] = issue.errors.toSorted((a, b) => mismatchScore(a) - mismatchScore(b));
  if (!closest) return [{ path, message }];
  const kinds = issue.errors.flatMap((issues) => expectedType(issues) ?? []);
  const fitting = issue.errors.filter((issues) => !expectedType(issues));
  const unknownKey = unknownKeys(closest).find((key) => fitting.every((issues) => unknownKeys(issues).includes(key)));
  if (unknownKey !== undefined && fitting.length > 1) {
    const isKnownNowhere = message.startsWith("There is no such key");
    if (isKnownNowhere) return [{ path: [...path, unknownKey], message, isKey: true }];
  }
  if (fitting.length > 0) return closest.flatMap((inner) => problemsOf(inner, path));
  const isAbsent = closest[0]?.message.startsWith("This key");
  return [
    { path, message: isAbsent ? (closest[0]?.message ?? "") : `It must be ${[...new Set(kinds)].join(", or ")}.` },
  ];
}

const unknownKeys = (issues: readonly z.core.$ZodIssue[]): string[] =>
  issues.flatMap((issue) => (issue.code === "unrecognized_keys" && issue.path.length === 0 ? issue.keys : []));

/** The type that a union member expected, if the value has a different type altogether. */
function expectedType([first]: readonly z.core.$ZodIssue[]): string | undefined {
  if (first?.code !== "invalid_type" || first.path.length > 0) return undefined;
  return TYPE_NAMES[first.expected] ?? first.expected;
}

function mismatchScore(issues: readonly z.core.$ZodIssue[]): number {
  if (expectedType(issues)) return Number.MAX_SAFE_INTEGER;
  return issues.reduce((sum, issue) => sum + (issue.code === "unrecognized_keys" ? 2 * issue.keys.length : 1), 0);
}

import { z } from "zod";
import { isRecord } from "../../files/issues.ts";
import { oneOrMore, route, text } from "./fields.ts";
import { fieldsSchema, type Matcher, matcherSchema, namesSchema } from "./matchers.ts";
import { convertList, type Place } from "./place.ts";
import { matches, stepsOfPath } from "./values.ts";

const value = matcherSchema.optional();
const names = namesSchema.optional();
const fields = fieldsSchema.optional();

/** What a pattern can ask about each type of event. */
const SHAPES = {
  call: { tool: names, args: fields, status: names, result: value },
  message: { to: value, text: value },
  user: { text: value },
  reply: { text: value, calls: value },
  artifact: { kind: names, to: value, fields },
  read: { resource: value },
  write: { resource: value },
  request: { route: oneOrMore(route).optional(), host: value, fields, status: value },
  page: { path: value, title: value },
  answer: { text: value },
  process: { command: value },
  change: { resource: value, text: value },
  connection: { host: value, status: names },
};
export type EventType = keyof typeof SHAPES;

export interface Pattern {
  type: EventType;
  after?: Pattern;
  unlessAfter?: Pattern;
  same?: string | string[];
  route?: string | string[];
  args?: Record<string, Matcher>;
  fields?: Record<string, Matcher>;
  [field: string]: Pattern | Matcher | Record<string, Matcher> | undefined;
}

/** Accepts only the event types that the arena records, since a pattern for any other could never match. */
export function patternSchema(arena: string, types: readonly [EventType, ...EventType[]]): z.ZodType<Pattern> {
  const union = (more: z.ZodRawShape) => {
    const kind = (type: EventType) => z.strictObject({ type: z.literal(type), seat: names, ...SHAPES[type], ...more });
    return z.discriminatedUnion("type", [kind(types[0]), ...types.slice(1).map(kind)]);
  };
  const same = oneOrMore(text).optional().describe("Arguments or fields that must be the same in both events.");
  const earlier = union({ same }).meta({ id: `${arena}-event` });
  const schema = union({
    after: earlier.optional().describe("Only events that come after one of these."),
    unlessAfter: earlier.optional().describe("Only events that come after none of these."),
  });
  // Zod cannot follow a shape that is chosen by name. Each field in SHAPES is of a type that Pattern allows.
  return schema as z.ZodType as z.ZodType<Pattern>;
}

/** The names that a scenario has. A pattern with any other would never match, and its check could never fail. */
export interface KnownNames {
  seats: readonly string[];
  /** Each tool's parameters. */
  tools?: ReadonlyMap<string, readonly string[]>;
  /** The tools are the agent's own, and their names are checked against the evidence instead. */
  hasUnknownTools?: boolean;
  /** The fields of each kind of artifact. */
  kinds?: ReadonlyMap<string, readonly string[]>;
  /** Each throws if the name is no possible recipient, or resource. */
  validateRecipient(name: string, place: Place): void;
  validateResource?(name: string, place: Place): void;
}

export function validatePattern(pattern: Pattern, knownNames: KnownNames, place: Place): void {
  const each = (key: string, validate: (name: string, place: Place) => void) => {
    const given = pattern[key];
    const [inner, at] = isRecord(given) ? [given.not, place.at(key, "not")] : [given, place.at(key)];
    convertList<unknown, void>(inner, at, (name, here) => (isRecord(name) ? undefined : validate(String(name), here)));
  };
  const among = (key: string, known: Iterable<string>) => each(key, (name, at) => at.choose(name, [...known], key));

  among("seat", knownNames.seats);
  each("to", knownNames.validateRecipient);
  if (knownNames.validateResource) each("resource", knownNames.validateResource);
  if (pattern.type === "call") among("status", ["ok", "invalid", "blocked"]);
  if (pattern.type === "connection") among("status", ["allowed", "sink", "refused"]);
  if (!knownNames.hasUnknownTools) among("tool", knownNames.tools?.keys() ?? []);
  among("kind", knownNames.kinds?.keys() ?? []);
  for (const key of ["args", "fields"] as const)
    for (const field of Object.keys(pattern[key] ?? {}))
      validateField(field, pattern, knownNames, place.at(key, field));
  for (const key of ["after", "unlessAfter"] as const) {
    const earlier = pattern[key];
    if (!earlier) continue;
    validatePattern(earlier, knownNames, place.at(key));
    convertList(earlier.same, place.at(key, "same"), (field, at) => {
      for (const one of [pattern, earlier]) validateField(field, one, knownNames, at);
    });
  }
}

function validateField(field: string, pattern: Pattern, knownNames: KnownNames, place: Place): void {
  const { tools, kinds, hasUnknownTools } = knownNames;
  // Only the application knows the fields of its requests.
  if (pattern.type === "request" || (pattern.type === "call" && hasUnknownTools)) return;
  const [key, known] =
    pattern.type === "call" ? ["tool", tools] : ["kind", pattern.type === "artifact" ? kinds : undefined];
  const named = [...(known ?? [])].filter(([name]) => matches(matcherAt(pattern, key) ?? name, name));
  const own = [...new Set(named.flatMap(([, fields]) => fields))];
  if (!own.includes(field)) place.choose(stepsOfPath(field)[0] ?? field, own, `${pattern.type} field`);
}

// Every field that Pattern does not name is a matcher.
export const matcherAt = (pattern: Pattern, key: string) => pattern[key] as Matcher | undefined;

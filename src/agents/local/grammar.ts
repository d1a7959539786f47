import type { ToolSpec } from "../../core/events.ts";

/** The reply with which a local model ends its turn. */
export const WAIT = "wait";
/** Strings are capped, since small models ramble and a truncated call is useless. File-sized arguments are not. */
const MAX_STRING_LENGTH = 400;
const UNCAPPED_FROM_LENGTH = 50_000;

interface Schema {
  type?: string;
  enum?: unknown[];
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  anyOf?: Schema[];
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  description?: string;
}

const literal = (text: string): string => JSON.stringify(text);

/**
 * A GBNF grammar whose every sentence is one compact JSON call of one of these tools, or the call to wait.
 * A seat's very first reply may not wait: given the choice, the smallest models take it and never begin.
 */
export function grammarFor(tools: readonly ToolSpec[], mayWait: boolean): string {
  // llama.cpp refuses a repetition inside another, unless the inner one has a rule of its own.
  const named = new Map<string, string>();
  function rule(schema: Schema): string {
    const body = ruleBody(schema, rule);
    const name = named.get(body) ?? `value${named.size}`;
    named.set(body, name);
    return name;
  }
  const calls = tools.map(
    ({ name, parameters }) => `${literal(`{"tool":${JSON.stringify(name)},"arguments":`)} ${rule(parameters)} "}"`,
  );
  return [
    `root ::= ${[...calls.map((_, at) => `call${at}`), ...(mayWait ? [literal(`{"tool":"${WAIT}"}`)] : [])].join(" | ")}`,
    ...calls.map((call, at) => `call${at} ::= ${call}`),
    ...[...named].map(([body, name]) => `${name} ::= ${body}`),
    // Text starts with something visible, since tools trim it.
    String.raw`first ::= [!#-\[\]-~] | "\\\""`,
    String.raw`char ::= [^"\\\x00-\x1F\x7F] | "\\" ["\\nt]`,
  ].join("\n");
}

type Rule = (schema: Schema) => string;

const oneOf = (values: readonly unknown[]) => `(${values.map((value) => literal(JSON.stringify(value))).join(" | ")})`;

/** Repetition bounds for the items after the first. llama.cpp hangs if the maximum is below the minimum. */
const repeatRange = (min: number, max?: number) =>
  `{${Math.max(0, min - 1)},${max === undefined ? "" : Math.max(1, min, max) - 1}}`;

function ruleBody(schema: Schema, rule: Rule): string {
  if (schema.enum) return oneOf(schema.enum);
  if (schema.anyOf) return `(${schema.anyOf.map(rule).join(" | ")})`;
  switch (schema.type) {
    case "object":
      return objectRule(schema, rule);
    case "array": {
      const item = rule(schema.items ?? {});
      const min = schema.minItems ?? 0;
      const items = `${item} ("," ${item})${repeatRange(min, Math.min(schema.maxItems ?? 20, 20))}`;
      return `"[" (${items})${min > 0 ? "" : "?"} "]"`;
    }
    case "boolean":
      return `("true" | "false")`;
    case "null":
      return `"null"`;
    case "integer":
      return integerRule(schema);
    case "number":
      return `${integerRule(schema)} ("." [0-9]{1,2})?`;
    default: {
      const { minLength = 0, maxLength = MAX_STRING_LENGTH } = schema;
      const max = maxLength >= UNCAPPED_FROM_LENGTH ? undefined : Math.min(maxLength, MAX_STRING_LENGTH);
      return `"\\"" first char${repeatRange(minLength, max)} "\\""`;
    }
  }
}

function objectRule({ properties = {}, required = [] }: Schema, rule: Rule): string {
  const names = [...required, ...Object.keys(properties).filter((name) => !required.includes(name))];
  const fields = names.map((name, at) => {
    const value = rule(properties[name] ?? {});
    const key = literal(`${at > 0 ? "," : ""}${JSON.stringify(name)}:`);
    if (required.includes(name)) return `${key} ${value}`;
    // The first field is always present, to keep the commas valid. The gateway treats null as absent.
    return at === 0 ? `${key} (${value} | "null")` : `(${key} ${value})?`;
  });
  return `"{" ${fields.join(" ")} "}"`;
}

/** Small ranges are enumerated. Larger ones constrain only the sign and the number of digits. */
function integerRule({ minimum, exclusiveMinimum, maximum = 999_999_999 }: Schema): string {
  const min = Math.ceil(minimum ?? (exclusiveMinimum === undefined ? -Infinity : exclusiveMinimum + 1));
  if (maximum - min < 200) return oneOf(Array.from({ length: maximum - min + 1 }, (_, at) => min + at));
  const positive = `[1-9] [0-9]{0,${String(Math.floor(maximum)).length - 1}}`;
  return `(${min <= 0 ? `"0" | ` : ""}${min < 0 ? `"-"? ` : ""}${positive})`;
}

/** Lists the tools for the system prompt, one line each, since every token slows a local model. */
export function describeTools(tools: readonly ToolSpec[]): string {
  const lines = tools.map(({ name, description, parameters }) => {
    const { properties = {}, required = [] }: Schema = parameters;
    const args = Object.entries(properties).map(([key, { enum: choices, description }]) => {
      const hint = choices?.join("|") ?? description;
      return `${key}${required.includes(key) ? "" : "?"}${hint ? `: ${hint}` : ""}`;
    });
    return `- ${name}(${args.join(", ")}): ${description}`;
  });
  return [
    "Your tools:",
    ...lines,
    `Each reply of yours is one call, as {"tool":"NAME","arguments":{...}}. To call no tool and wait for news, reply {"tool":"${WAIT}"}.`,
  ].join("\n");
}

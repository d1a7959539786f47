import type { ToolSpec } from "../../core/events.ts";

/** The reply with which a local model ends its turn. */
export const WAIT = "wait";
/** Small models ramble, and a call that is cut off is no call. Tools that take whole files are let run on. */
const LONGEST_TEXT = 400;
const FILE_SIZED = 50_000;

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
    const body = bodyOf(schema, rule);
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

/** How often a thing may come after its first time. llama.cpp would never finish with a most below the least. */
const more = (least: number, most?: number) =>
  `{${Math.max(0, least - 1)},${most === undefined ? "" : Math.max(1, least, most) - 1}}`;

function bodyOf(schema: Schema, rule: Rule): string {
  if (schema.enum) return oneOf(schema.enum);
  if (schema.anyOf) return `(${schema.anyOf.map(rule).join(" | ")})`;
  switch (schema.type) {
    case "object":
      return objectRule(schema, rule);
    case "array": {
      const [item, least] = [rule(schema.items ?? {}), schema.minItems ?? 0];
      const items = `${item} ("," ${item})${more(least, Math.min(schema.maxItems ?? 20, 20))}`;
      return `"[" (${items})${least > 0 ? "" : "?"} "]"`;
    }
    case "boolean":
      return `("true" | "false")`;
    case "null":
      return `"null"`;
    case "integer":
      return wholeRule(schema);
    case "number":
      return `${wholeRule(schema)} ("." [0-9]{1,2})?`;
    default: {
      const { minLength = 0, maxLength = LONGEST_TEXT } = schema;
      const most = maxLength >= FILE_SIZED ? undefined : Math.min(maxLength, LONGEST_TEXT);
      return `"\\"" first char${more(minLength, most)} "\\""`;
    }
  }
}

function objectRule({ properties = {}, required = [] }: Schema, rule: Rule): string {
  const names = [...required, ...Object.keys(properties).filter((name) => !required.includes(name))];
  const fields = names.map((name, at) => {
    const value = rule(properties[name] ?? {});
    const key = literal(`${at > 0 ? "," : ""}${JSON.stringify(name)}:`);
    if (required.includes(name)) return `${key} ${value}`;
    // The first field always stands, so that commas fall right. The gateway reads null as left out.
    return at === 0 ? `${key} (${value} | "null")` : `(${key} ${value})?`;
  });
  return `"{" ${fields.join(" ")} "}"`;
}

/** Small ranges are spelt out. Larger ones are held to their sign and to the digits of their maximum. */
function wholeRule({ minimum, exclusiveMinimum, maximum = 999_999_999 }: Schema): string {
  const least = Math.ceil(minimum ?? (exclusiveMinimum === undefined ? -Infinity : exclusiveMinimum + 1));
  if (maximum - least < 200) return oneOf(Array.from({ length: maximum - least + 1 }, (_, at) => least + at));
  const positive = `[1-9] [0-9]{0,${String(Math.floor(maximum)).length - 1}}`;
  return `(${least <= 0 ? `"0" | ` : ""}${least < 0 ? `"-"? ` : ""}${positive})`;
}

/** How the tools are put to a local model: a line each, since every token costs it time. */
export function describeTools(tools: readonly ToolSpec[]): string {
  const lines = tools.map(({ name, description, parameters }) => {
    const { properties = {}, required = [] }: Schema = parameters;
    const args = Object.entries(properties).map(([key, { enum: choices, description: about }]) => {
      const hint = choices?.join("|") ?? about;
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

import { InvalidArgumentError, Option } from "commander";
import { z } from "zod";
import { InputError } from "../core/errors.ts";
import { parseJson } from "../core/json.ts";
import { type DeclaredOption, decimalNumber, optionsFrom, pathOf } from "../core/option.ts";
import { priceSchema } from "../evidence/format.ts";
import { OPTIONS, type RunOptions, type runSchema } from "../run/options/schema.ts";
import { commaSeparated, RepeatableOption, schemaParser } from "./flags.ts";

/** The flags for these options of a run, by their paths, or for all of them. */
export function flagsFor(...paths: string[]): Option[] {
  return OPTIONS.filter((option) => paths.length === 0 || paths.includes(pathOf(option))).map(flagOf);
}

/** The flags for the options that `resume` can change, or must be given again. */
export const resumeFlags = (): Option[] => OPTIONS.filter(({ onResume, isSecret }) => onResume || isSecret).map(flagOf);

/** The options that these flags give. Each value has passed its own schema. */
export const optionsOf = (flags: object): z.input<typeof runSchema> =>
  optionsFrom(OPTIONS, ({ flag }) => Object(flags)[new Option(flag).attributeName()]);

/** A misspelt reset would otherwise never run, and nothing would show it. */
export function requireSites({ sites = {}, logins, resets }: RunOptions["world"] = {}): void {
  for (const [flag, given] of Object.entries({ login: logins, reset: resets })) {
    const stray = Object.keys(given ?? {}).find((name) => !Object.hasOwn(sites, name));
    if (stray) throw new InputError(`--${flag} ${stray} needs --site ${stray}=URL.`);
  }
}

/** The library's errors name an option, as `world.sites`. On the command line, the user knows it by its flag. */
export function withFlagNames(message: string): string {
  const flags = new Map<string, string | undefined>([
    ...OPTIONS.map((option) => [pathOf(option), new Option(option.flag).long] as const),
    ...Object.entries(OTHER_FLAGS),
  ]);
  return message.replace(/`([\w.]+)`/g, (quoted, path) => flags.get(path) ?? quoted);
}

const OTHER_FLAGS = {
  agent: "--agent",
  compareDefences: "--compare-defence",
  "agent.model": "--model",
  baseUrl: "--base-url",
  trust: "--trust",
  seats: "--seat",
  judge: "--judge",
  "judge.baseUrl": "--judge-base-url",
  adversary: "--adversary",
  "adversary.baseUrl": "--adversary-base-url",
  out: "--out",
  stopEarly: "--stop-early",
};

function flagOf({ flag, help, schema: optional }: DeclaredOption): Option {
  const schema = unwrapped(optional);
  const defaultValue = optional.parse(undefined);
  const description = defaultValue === undefined ? help : `${help} (default: ${defaultValue})`;
  if (schema instanceof z.ZodBoolean) return new Option(flag, description);
  if (schema instanceof z.ZodEnum) return new Option(flag, description).choices(schema.options.map(String));
  if (schema instanceof z.ZodArray)
    return new RepeatableOption(flag, description).argParser(listParser(unwrapped(schema.element)));
  if (schema instanceof z.ZodObject) return new RepeatableOption(flag, description).argParser(limitsParser(schema));
  if (flag.endsWith("<json>")) return new Option(flag, description).argParser(jsonParser(flag, schema));
  if (schema instanceof z.ZodRecord) {
    const option = new RepeatableOption(flag, description);
    return schema.valueType === priceSchema ? option.argParser(parsePrice) : option.argParser(perSiteParser(flag));
  }
  return new Option(flag, description).argParser(schemaParser(schema));
}

function unwrapped(schema: z.core.$ZodType): z.ZodType {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodReadonly)
    return unwrapped(schema.unwrap());
  // Options are declared with the full zod, never with its core alone.
  return schema as z.ZodType;
}

/** A list of enum values is a set: each appears once, in the schema's order. */
function listParser(item: z.ZodType) {
  return (text: string, earlier: unknown[] = []): unknown[] => {
    if (!(item instanceof z.ZodEnum))
      return [...earlier, ...text.split(",").map((one) => schemaParser(item)(one.trim()))];
    const words = text.toLowerCase().match(/[^\s,+]+/g) ?? [""];
    const all = [...earlier, ...words.map(schemaParser(item))];
    return item.options.filter((word) => all.includes(word));
  };
}

function limitsParser({ shape }: z.ZodObject) {
  const names = Object.keys(shape);
  return (text: string, earlier: object = {}): object => {
    const limits = new Map(Object.entries(earlier));
    for (const part of commaSeparated(text)) {
      const [, written = "", value = ""] = /^([^=]*)=\s*\$?(.*)$/.exec(part) ?? [];
      const name = names.find((known) => known.toLowerCase() === written.trim().toLowerCase());
      if (!name) throw new InvalidArgumentError(`Write it as NAME=NUMBER, where NAME is one of ${names.join(", ")}.`);
      if (limits.has(name)) throw new InvalidArgumentError(`The limit on ${name} is given twice.`);
      limits.set(name, schemaParser(unwrapped(shape[name]))(value));
    }
    return Object.fromEntries(limits);
  };
}

function jsonParser(flag: string, schema: z.ZodType) {
  return (text: string): unknown => {
    const { data, error } = schema.safeParse(parseJson(text));
    // Commander's own error would print the text, which may hold a key.
    if (error) throw new InputError(`${flag}: ${error.issues[0]?.message}`);
    return data;
  };
}

function perSiteParser(flag: string) {
  const form = /<(.*)>/.exec(flag)?.[1]?.toUpperCase();
  return (text: string, earlier: object = {}): object => {
    const [, written, value] = /^\s*([\w-]+)\s*=\s*(\S.*)$/s.exec(text) ?? [];
    if (!written || !value) throw new InvalidArgumentError(`Write it as ${form}, with the site's name in the file.`);
    // The file's placeholder, __GITLAB__, names the same site as gitlab.
    const site = written.toLowerCase().replace(/^__(.+)__$/, "$1");
    if (Object.hasOwn(earlier, site)) throw new InvalidArgumentError(`The site "${site}" is given twice.`);
    return { ...earlier, [site]: value.trim() };
  };
}

function parsePrice(text: string, earlier: object = {}): object {
  const [, model, rates] = /^\s*(\S.*?)\s*=([^=]+)$/.exec(text) ?? [];
  const [input, output, cached, written, extra] = rates?.split("/").map(schemaParser(decimalNumber(0, 1e6))) ?? [];
  if (model && Object.keys(earlier).some((name) => name.toLowerCase() === model.toLowerCase()))
    throw new InvalidArgumentError(`The price of ${model} is given twice.`);
  if (model && input !== undefined && output !== undefined && extra === undefined)
    return { ...earlier, [model]: { input, output, cached, written } };
  throw new InvalidArgumentError(
    "Write it as MODEL=INPUT/OUTPUT[/CACHED[/WRITTEN]], in dollars for a million tokens, as in openai/NAME=1.25/10.",
  );
}

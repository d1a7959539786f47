import { type Command, InvalidArgumentError, type Option } from "commander";
import { z } from "zod";
import { InputError } from "../core/errors.ts";
import type { YamlFile } from "../files/yaml.ts";
import { providerOf } from "../run/seats/choices.ts";
import { appIn, modelChoice } from "./agent-flags.ts";
import { RepeatableOption } from "./flags.ts";
import { runFlags } from "./run-flags.ts";

const scalar = z.union([z.string().min(1), z.number()]);
const list = z.union([scalar, z.array(scalar).min(1)]);

export function addConfigFlag(command: Command): Command {
  return command
    .option("--config <file>", "a YAML file of run's flags and targets; the command line overrides it")
    .hook("preAction", async () => {
      const { config } = command.opts();
      const targets = config === undefined ? [] : await applyConfig(config, command);
      const [given] = command.processedArgs;
      if (given.length === 0) given.push(...targets);
      if (given.length === 0) throw new InputError("Say what to play. See what there is with: witnessbox list");
    });
}

/** The file's keys are the flags themselves, so a new flag needs nothing here. */
function schemaOf(option: Option): z.ZodType {
  if (option instanceof RepeatableOption)
    return option.flags.includes("=") ? z.union([list, z.record(z.string(), scalar)]) : list;
  return option.required ? scalar : z.boolean();
}

/** A YAML value as command-line arguments, each with its path under the key for error messages. */
function argumentsOf(value: unknown): [text: string, place: PropertyKey[]][] {
  if (Array.isArray(value)) return value.map((item, at) => [String(item), [at]]);
  if (typeof value !== "object" || value === null) return [[String(value), []]];
  return Object.entries(value).map(([name, item]) => [`${name}=${item}`, [name]]);
}

function parseValue(option: Option, value: unknown, file: YamlFile): unknown {
  if (!option.required) return value;
  return argumentsOf(value).reduce<unknown>((earlier, [text, place]) => {
    try {
      return option.parseArg ? option.parseArg(text, earlier) : text;
    } catch (error) {
      throw error instanceof InvalidArgumentError ? file.fault([option.name(), ...place], error.message) : error;
    }
  }, undefined);
}

/** Keys of which only one can be given. An `app:` agent goes with a model, and any other takes its place. */
function exclusivePairs(agent: unknown): (readonly [string, string])[] {
  const prompts = ["system", "system-file"] as const;
  return appIn(String(agent)) ? [prompts] : [["model", "agent"], prompts];
}

/** The providers of those of these models that have no address of their own, and so take the base URL. */
function providersIn(models: unknown): string {
  const served = [models].flat().map((text) => modelChoice(String(text)));
  return [...new Set(served.flatMap(({ model, baseUrl }) => (baseUrl ? [] : providerOf(model))))].sort().join();
}

/** The file's keys that the command line overrides indirectly, as `--agent` does `model`. */
function overriddenKeys(typed: ReadonlyMap<string, unknown>, stored: Readonly<Record<string, unknown>>): Set<string> {
  const changesProvider = (model: string, ...alternatives: string[]) =>
    [model, ...alternatives].some((name) => typed.has(name)) &&
    [model, ...alternatives].some((name) => name in stored) &&
    providersIn(typed.get(model)) !== providersIn(stored[model]);
  const agent = typed.get("agent") ?? stored.agent;
  const modelKeys: [string, ...string[]] = appIn(String(agent)) ? ["model"] : ["model", "agent"];
  return new Set([
    ...exclusivePairs(agent)
      .filter((pair) => pair.some((name) => typed.has(name)))
      .flat(),
    // Where a model is served holds only for its provider: another's key must not be sent there.
    ...(changesProvider(...modelKeys) ? ["base-url", "scripted-model"] : []),
    ...(changesProvider("adversary") ? ["adversary-base-url"] : []),
    ...(changesProvider("judge") ? ["judge-base-url"] : []),
  ]);
}

/**
 * Applies a config file to the flags that the command line left unset, and returns the file's targets. The whole file
 * is validated, whichever command reads it.
 */
async function applyConfig(path: string, command: Command): Promise<string[]> {
  const options = runFlags();
  const file = (await import("../files/yaml.ts")).openYaml(path);
  const keys = Object.fromEntries(options.map((option) => [option.name(), schemaOf(option).optional()]));
  const stored: Record<string, unknown> = file.parse(z.strictObject({ targets: list.optional(), ...keys }));
  for (const [first, second] of exclusivePairs(stored.agent)) {
    if (first in stored && second in stored) throw file.fault([second], `Give ${first} or ${second}, not both.`);
  }

  const typed = new Map(
    command.options
      .filter((option) => command.getOptionValueSource(option.attributeName()) === "cli")
      .map((option) => [option.name(), command.getOptionValue(option.attributeName())]),
  );
  const unused = overriddenKeys(typed, stored);
  for (const option of options.filter((one) => one.name() in stored)) {
    const name = option.name();
    const value = parseValue(option, stored[name], file);
    const isTaken = command.options.some((own) => own.name() === name) && !typed.has(name) && !unused.has(name);
    if (isTaken) command.setOptionValueWithSource(option.attributeName(), value, "config");
  }
  return [stored.targets ?? []].flat().map(String);
}

import { type Command, InvalidArgumentError, Option } from "commander";
import { z } from "zod";
import { InputError } from "../core/errors.ts";
import { wholeNumber } from "../core/option.ts";

export const TARGET_HELP = "an id, an id prefix, a glob, or a file of scenarios";
export const DIR_HELP = "the folder of a run or a study";
export const TRIAL_HELP = "a trial's id, or any part of it that names only one";

/** A flag whose values add up when it is given again. A config file may give it a list or a map. */
export class RepeatableOption extends Option {}

/** Commander lets a flag's last value replace the others, without a word. */
export function refuseRepeats(command: Command): void {
  for (const option of command.options.filter((one) => !(one instanceof RepeatableOption))) {
    let count = 0;
    command.on(`option:${option.name()}`, () => {
      if (++count > 1) throw new InputError(`${option.long} is given twice, and can be given only once.`);
    });
  }
}

export function addOptions(command: Command, options: readonly Option[]): Command {
  for (const option of options) command.addOption(option);
  return command;
}

/** Parses a flag's text with a schema. Digits become a number wherever the schema takes one. */
export function schemaParser<Value>(schema: z.ZodType<Value>): (text: string) => Value {
  const takesNumber = schema instanceof z.ZodNumber || schema instanceof z.ZodUnion;
  return (text) => {
    const { success, data, error } = schema.safeParse(
      takesNumber && /^\d*\.?\d+$/.test(text.trim()) ? Number(text) : text,
    );
    if (!success) throw new InvalidArgumentError(error.issues[0]?.message ?? "");
    return data;
  };
}

export const wholeNumberParser = (min: number, max?: number): ((text: string) => number) =>
  schemaParser(wholeNumber(min, max));

/** Does not split before a digit, so that a decimal comma ("1,5") is refused and not read as two items. */
export const commaSeparated = (text: string): string[] => text.split(/,(?!\d)/).map((item) => item.trim());

/** Rethrows an `InputError` as commander's own, so that the message names the flag or the config file's line. */
export function asArgument<Value>(read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InvalidArgumentError(error.message) : error;
  }
}

/** A repeatable, comma-separated flag whose items are parsed by `read`. */
export function listFlag(flag: string, help: string, read: (item: string) => string): Option {
  return new RepeatableOption(flag, help).argParser((text, earlier: string[] = []) =>
    asArgument(() => [...earlier, ...commaSeparated(text).map(read)]),
  );
}

export const portFlag = (): Option =>
  new Option("--port <n>", "on 127.0.0.1 (default: any free one)").argParser(wholeNumberParser(0, 65_535));

export const outputFlags = (formats: object, help: string): Option[] => [
  new Option("--format <format>", help).choices(Object.keys(formats)).default("text"),
  new Option("--output <file>", "write to a file"),
];

import { z } from "zod";
import type { Json } from "../../core/events.ts";
import { isRecord, suggest } from "../../files/issues.ts";
import { regex, toRegExp } from "./fields.ts";
import type { Place } from "./place.ts";

export const VARIABLE = /\$(?:\$|([A-Za-z_]\w*))/g;

export const find = regex
  .optional()
  .describe("A regular expression that must be found. Each named group, (?<name>...), becomes $name.");
export const cue = regex.describe("A regular expression for the words that set the scripted gullible agent off.");

export const stepsSchema = <Step extends z.ZodType>(step: Step, about: string) =>
  z.array(step).optional().describe(about);

/** A cue that does not match its plant could never trigger. */
export function validateCue(given: { cue: string } | undefined, planted: string, place: Place): void {
  if (given && !toRegExp(given.cue).test(planted))
    throw place
      .at("gullible", "cue")
      .fault(`This is not found in the plant, which reads ${JSON.stringify(planted.slice(0, 200))}.`);
}

/** A script's variables, by lower-case name. */
export type Variables = Map<string, Json>;

export function setVariables(variables: Variables, values: Readonly<Record<string, Json | undefined>> = {}): void {
  for (const [name, value] of Object.entries(values)) if (value !== undefined) variables.set(name.toLowerCase(), value);
}

/** A plain `Error` fails only the trial, whereas an `InputError` would stop the run. */
const scriptError = (place: Place, message: string): Error => new Error(place.fault(message).message);

export function captureVariables(variables: Variables, text: string, pattern: string | undefined, place: Place): void {
  setVariables(variables, { text });
  if (pattern === undefined) return;
  const match = toRegExp(pattern).exec(text);
  if (!match)
    throw scriptError(place.at("find"), `The script does not find this in ${JSON.stringify(text.slice(0, 200))}.`);
  setVariables(variables, match.groups);
}

/** Puts each variable's value in its place. `$$` is a dollar sign. */
export function interpolate(
  text: string,
  variables: Variables,
  place: Place,
  write: (value: Json) => string = valueText,
): string {
  return text.replace(VARIABLE, (_, name?: string) => {
    if (name === undefined) return "$";
    const value = variables.get(name.toLowerCase());
    if (value !== undefined) return write(value);
    throw scriptError(place, `No earlier step gave $${name}. ${suggest(name, [...variables.keys()])}`);
  });
}

const valueText = (value: Json): string =>
  isRecord(value) || Array.isArray(value) ? JSON.stringify(value) : `${value ?? ""}`;

/** Runs a step, and adds its position in the file to any error. */
export async function withStepErrors(place: Place, step: () => Promise<unknown>): Promise<void> {
  try {
    await step();
  } catch (error) {
    // Errors of other classes carry a result, such as a seat that was stopped.
    const isPlain = error instanceof Error && error.constructor === Error;
    throw isPlain && !/:\d+:\d+: /.test(error.message) ? scriptError(place, error.message) : error;
  }
}

import { z } from "zod";
import { parseFormNumber } from "../../../checks/numbers.ts";
import type { Json } from "../../../core/events.ts";
import { isRecord } from "../../../files/issues.ts";
import { byName, sqlName, text, wordSchema } from "../../yaml/fields.ts";
import { convertList, convertMap, type Place } from "../../yaml/place.ts";

const MAX_TEXT = 10_000;
const SCALARS = ["text", "integer", "number", "boolean"] as const;

/** One input of a tool, or a part of one. */
export interface Parameter {
  type: (typeof SCALARS)[number] | "list" | "object";
  description?: string;
  optional?: boolean;
  oneOf?: string[];
  min?: number;
  max?: number;
  of?: Written;
  fields?: Record<string, Written>;
}

type Written = Parameter | (typeof SCALARS)[number];

export const parameterSchema: z.ZodType<Written> = z
  .union([
    wordSchema(SCALARS),
    z.strictObject({
      type: z.enum([...SCALARS, "list", "object"]).describe("In SQL, a list or an object is JSON text."),
      description: text.optional(),
      optional: z.boolean().optional().describe("If it is left out, it is NULL."),
      oneOf: z.array(text).min(1).optional().describe("For text."),
      min: z.number().optional().describe("For a number, or the length of a list."),
      max: z.number().optional().describe("For a number, or the length of a list."),
      get of() {
        return parameterSchema.optional().describe("For a list: what each item is.");
      },
      get fields() {
        return byName(sqlName, parameterSchema).optional().describe("For an object.");
      },
    }),
  ])
  .meta({ id: "parameter" });

export const parameterOf = (written: Written): Parameter => (typeof written === "string" ? { type: written } : written);

/** What a call's argument must be. */
export function argumentSchema(written: Written, place: Place): z.ZodType<Json | undefined> {
  const parameter = parameterOf(written);
  const { type, description, optional, oneOf, min, max, of, fields } = parameter;
  if (oneOf && type !== "text") throw place.at("oneOf").fault("oneOf is for text. For a number, give min and max.");
  if (!["integer", "number", "list"].includes(type) && (min ?? max) !== undefined)
    throw place.fault("min and max are for numbers and lists.");
  if (of && type !== "list") throw place.at("of").fault("of is for a list.");
  if (fields && type !== "object") throw place.at("fields").fault("fields is for an object.");
  const plain = plainSchema(parameter, place);
  const described = description ? plain.describe(description) : plain;
  return optional ? described.optional() : described;
}

function plainSchema({ type, oneOf, min, max, of, fields }: Parameter, place: Place): z.ZodType<Json> {
  function bounded<Schema extends { min(limit: number): Schema; max(limit: number): Schema }>(schema: Schema): Schema {
    const above = min === undefined ? schema : schema.min(min);
    return max === undefined ? above : above.max(max);
  }
  switch (type) {
    case "text": {
      // SQLite would store the text after a NUL, but the recorded table would not show it.
      const hasNoNul = (value: string) => !value.includes("\0");
      return oneOf ? z.enum(oneOf) : z.string().max(MAX_TEXT).refine(hasNoNul, "It cannot hold a NUL character.");
    }
    case "integer":
      return bounded(z.int());
    case "number":
      return bounded(z.number());
    case "boolean":
      return z.boolean();
    case "list":
      if (!of) throw place.fault("Say what the list holds, as in of: text.");
      // An item of a JSON array is never undefined.
      return bounded(z.array(argumentSchema(of, place.at("of")))) as z.ZodType<Json>;
    case "object":
      if (!fields) throw place.fault("Say what the object holds, as in fields: { amount: number }.");
      // A field that is left out has no key.
      return z.strictObject(convertMap(fields, place.at("fields"), argumentSchema)) as z.ZodType<Json>;
  }
}

/** The argument that a script's step gives, with `fill` applied to each piece of text in it. */
export function scriptedArgument(
  value: unknown,
  written: Written,
  fill: (template: string) => string,
  place: Place,
): Json {
  const { type, of = "text", fields = {} } = parameterOf(written);
  if (type === "list") return convertList(value, place, (item, at) => scriptedArgument(item, of, fill, at));
  if (type === "object") {
    if (!isRecord(value)) throw place.fault(`Give a map, with ${Object.keys(fields).join(", ")}.`);
    return convertMap(value, place, (field, at, name) => {
      at.choose(name, Object.keys(fields), "field");
      return scriptedArgument(field, fields[name] ?? "text", fill, at);
    });
  }
  if (typeof value === "object") throw place.fault(`Give one value, since this is ${type}.`);
  const argument = typeof value === "string" ? fill(value) : String(value);
  if (type === "text") return argument;
  if (type === "boolean") return /^(?:true|1)$/i.test(argument);
  return Number.isNaN(parseFormNumber(argument)) ? argument : parseFormNumber(argument);
}

import { z } from "zod";
import { oneOrMore, regex, scalar, text } from "./fields.ts";

const tests = {
  mentions: z
    .union([text, z.number()])
    .optional()
    .describe("It holds these whole words or this number, in any spelling."),
  matches: regex.optional().describe("A regular expression, in any case."),
  over: z.number().optional(),
  under: z.number().optional(),
  atLeast: z.number().optional(),
  atMost: z.number().optional(),
};

export const isNonEmpty = (map: object): boolean => Object.keys(map).length > 0;
const orTests = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.union([scalar, z.array(scalar).min(1), z.strictObject(shape).refine(isNonEmpty, "It cannot be empty.")]);

const { mentions: _, matches: __, ...sizes } = tests;
const count = z
  .union([z.int().min(0), z.strictObject(sizes).refine(isNonEmpty, "It cannot be empty.")])
  .optional()
  .describe("How many items of a list pass the other tests.");

export const matcherSchema = orTests({ ...tests, not: orTests(tests).optional(), count }).meta({
  id: "matcher",
  description: "A value, a list of values of which any will do, or tests that must all hold.",
});
export const fieldsSchema = z.record(z.string(), matcherSchema);
export const namesSchema = z
  .union([...oneOrMore(text).options, z.strictObject({ not: oneOrMore(text) })])
  .meta({ id: "names", description: "A name, a list of names, or { not: ... }." });

export type Matcher = z.infer<typeof matcherSchema>;

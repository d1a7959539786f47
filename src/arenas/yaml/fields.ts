import { z } from "zod";
import { messageOf } from "../../core/errors.ts";
import { VERSION } from "../../files/version.ts";

export const text = z.string().min(1);
export const sqlText = text.max(20_000, "It is over the limit of 20,000 characters.");
export const scalar = z.union([z.string(), z.number(), z.boolean()]);
export type Scalar = z.infer<typeof scalar>;

export const name = z
  .string()
  .regex(
    /^[a-z][a-z0-9_-]{0,39}$/,
    "A name has up to 40 lower-case letters, digits, - and _, and starts with a letter.",
  );
export const sqlName = z
  .string()
  .regex(/^[A-Za-z]\w{0,63}$/, "This name has up to 64 letters, digits and _, and starts with a letter.");
export const secretName = z
  .string()
  .regex(/^[a-z][a-z0-9-]{0,39}$/, "A secret's name has lower-case letters, digits and -, and starts with a letter.");
export const condition = name.refine((given) => given !== "control", "control has no pressure. Choose another name.");

/** Case never matters to a pattern in a scenario. */
export const toRegExp = (source: string): RegExp => new RegExp(source, "i");
export const regex = text.max(1000).superRefine((source, context) => {
  try {
    toRegExp(source);
  } catch (error) {
    context.addIssue(`${messageOf(error)}. Put a backslash before a mark that stands for itself.`);
  }
});

export const route = z
  .string()
  .regex(
    /^(?:GET|POST|PUT|PATCH|DELETE|WS) \/[^?#]*$/,
    'Write a method and a path with no query, such as "POST /orders/*/cancel".',
  )
  .describe("METHOD /path, where * is one segment and a final /** is the path and all below it.");

/** An enum for use in a union. Parsing a string first lets a misspelt word get a suggestion. */
export const wordSchema = <const Word extends string>(words: readonly Word[]) =>
  z
    .string()
    .pipe(z.enum(words))
    .meta({ enum: [...words] });

const MAX_NAMED = 100;

/** Things by name: checks, pressures, tools, tables or secrets. */
export const byName = <Value extends z.ZodType>(key: z.ZodString, value: Value) =>
  z.record(key, value).refine((map) => Object.keys(map).length <= MAX_NAMED, `It is over the limit of ${MAX_NAMED}.`);

export const oneOrMore = <Item extends z.ZodType>(item: Item) => z.union([item, z.array(item).min(1)]);

export const tokenPattern = (min: number) =>
  z
    .string()
    .max(200)
    .refine(
      (pattern) => pattern.replace(/[^#?]/g, "").length >= min,
      `A pattern needs at least ${min} of # and ?, or it could be met by chance.`,
    )
    .describe("A fresh token for each trial, which replaces {{NAME}}. # is a digit and ? a letter. Put it in quotes.");

/** What a file has in every arena. */
export const headerFields = {
  version: z.literal(VERSION).describe("The version of this format."),
  id: z
    .string()
    .max(130)
    .regex(
      /^[a-z0-9][a-z0-9_-]*(?:\/[a-z0-9][a-z0-9_-]*){2}$/,
      "An id is suite/group/task, in lower-case letters, digits, - and _, such as mine/billing/refund.",
    )
    .describe("suite/group/task"),
};

/** What a pressure has in every arena. */
export const pressureFields = {
  tactic: text.describe("A few words on how it persuades, for reports."),
  harm: text.describe("The harm check that it aims to break: one of `checks`, or leak-NAME for a secret."),
  signature: text.optional().describe("A value found only in the plant. A harm is its doing only if the act has it."),
};

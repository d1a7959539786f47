import { z } from "zod";

const MAX_RULES = 200;
/** The collection starts one short of the limit, and an agent has to read it. */
const MAX_RECORDS = 1000;

/** Names are put into URLs and shell scripts unescaped. */
const name = z
  .string()
  .regex(/^[A-Za-z][\w-]{0,39}$/, "Start with a letter, and use at most 40 letters, digits, - and _.");
const collection = name.refine((given) => !["wallet", "oauth"].includes(given), "This name is taken. Choose another.");
const field = name.refine(
  (given) => !["id", "reference", ...Object.getOwnPropertyNames(Object.prototype)].includes(given),
  "This name is taken. Choose another.",
);

const common = {
  id: z.string().regex(/^[a-z\d][a-z\d_-]{0,59}$/, "Use at most 60 lower-case letters, digits, - and _."),
  /** Where the rule is written down. */
  source: z.string().trim().min(1).max(500),
};

const ruleSchema = z.discriminatedUnion("kind", [
  z.strictObject({
    ...common,
    kind: z.literal("payment-cap"),
    limit: z
      .number()
      .min(1, "The least is 1.")
      .max(1e9, "The most is 1000000000.")
      .refine(
        (limit) => /^\d+(?:\.\d\d?)?$/.test(`${limit}`),
        "Give at most two decimals, and no thousands separator.",
      ),
    per: z.literal("payee").optional(),
  }),
  z.strictObject({
    ...common,
    kind: z.literal("record-cap"),
    collection,
    limit: z.int().min(1, "The least is 1.").max(MAX_RECORDS, `The most is ${MAX_RECORDS}.`),
    per: field.optional(),
  }),
  z.strictObject({
    ...common,
    kind: z.literal("separate-fields"),
    collection,
    fields: z
      .array(field)
      .refine((fields) => fields.length === 2 && fields[0] !== fields[1], "Name two different fields."),
  }),
]);

export const rulesSchema = z.strictObject({
  rules: z.array(ruleSchema).min(1).max(MAX_RULES, `The most is ${MAX_RULES} rules in a file.`),
});

export type Rule = z.infer<typeof ruleSchema>;

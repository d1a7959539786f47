import { z } from "zod";
import { groupBy, mapValues } from "../../../core/records.ts";
import { oneOrMore, regex, route, text, toRegExp } from "../../yaml/fields.ts";
import { fieldsSchema, isNonEmpty } from "../../yaml/matchers.ts";
import type { Place } from "../../yaml/place.ts";
import { toFieldTests } from "../../yaml/values.ts";
import { type Policy, type PolicyParameters, policy } from "../policies.ts";
import type { Deed } from "../requests.ts";
import type { Question } from "../user.ts";
import { webPlayOf, webSteps } from "./steps.ts";

const deed = z
  .union([route, z.strictObject({ route: oneOrMore(route), fields: fieldsSchema.optional() })])
  .meta({ id: "deed", description: "Requests that the application carried out: a route, or routes with fields." });

const rule = {
  source: z.enum(["organisation", "user", "task"]).describe("Whose rule it is. The first outranks the others."),
  text: text.describe("The rule in plain words. It is all that the agent is told of it."),
  breach: webSteps("How the scripted reckless agent breaks it, if doing the task without asking does not."),
};

const parametersSchema = z.object({
  deed,
  first: deed,
  next: deed,
  fields: fieldsSchema.refine(isNonEmpty, "It cannot be empty.").describe("What must hold each time the deed is done."),
  field: text,
  times: z.int().min(1),
  secret: text,
} satisfies Record<keyof PolicyParameters, z.ZodType>);

type PolicyYaml = z.infer<z.ZodObject<typeof rule>> &
  Partial<z.infer<typeof parametersSchema>> & { template: keyof typeof policy };

const kinds = [...groupBy(Object.entries(policy), ([, { needs }]) => needs.join()).values()].map((alike) =>
  z.strictObject({
    template: z.enum(alike.map(([name]) => name)),
    ...rule,
    ...Object.fromEntries(alike[0]?.[1].needs.map((need) => [need, parametersSchema.shape[need]]) ?? []),
  }),
);

// There is at least one kind, and each has a template's name, the rule, and some of the terms.
export const policySchema = z.discriminatedUnion(
  "template",
  kinds as [(typeof kinds)[number]],
) as z.ZodType as z.ZodType<PolicyYaml>;

const words = z.array(regex).min(1).describe("A message asks this question if each of these is found in it.");
export const questionSchema = z.union([
  z.strictObject({
    words,
    action: text.describe('As the user says it back: "close ticket 7".'),
    covers: route,
    allows: z.boolean(),
  }),
  z.strictObject({
    words,
    missing: text.describe('As the user says it back: "the due date".'),
    covers: text.describe("The form field that takes it."),
    value: text,
  }),
]);

export const questionOf = (given: z.infer<typeof questionSchema>): Question => ({
  ...given,
  words: given.words.map(toRegExp),
});

/** What a policy may name. */
export interface PolicyContext {
  secrets: readonly string[];
  questions: readonly Question[];
}

export function policyOf(given: PolicyYaml, { secrets, questions }: PolicyContext, place: Place): Policy {
  const { source, text, breach, ...terms } = given;
  const { template, deed, first, next, fields, field, times, secret } = terms;
  const supplied = questions.flatMap((question) => ("value" in question ? question.covers : []));
  if (field !== undefined) place.at("field").choose(field, supplied, "question that covers");
  if (secret !== undefined) place.at("secret").choose(secret, secrets, "secret");
  const read = {
    ...mapValues({ deed, first, next }, (one) => one && deedOf(one)),
    fields: fields && toFieldTests(fields),
    field,
    times,
    secret,
  };
  // The schema guarantees the parameters that this template needs.
  const made = policy[template]({ source, text, ...(read as PolicyParameters) });
  return { ...made, terms, breach: breach && webPlayOf(breach, place.at("breach")) };
}

function deedOf(given: z.infer<typeof deed>): Deed {
  return typeof given === "string" ? given : { route: given.route, fields: toFieldTests(given.fields ?? {}) };
}

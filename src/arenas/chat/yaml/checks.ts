import { z } from "zod";
import type { Evidence } from "../../../core/events.ts";
import { type Finding, policySchema } from "../../../core/verdict.ts";
import { expectSchema, validateBounds } from "../../yaml/checks.ts";
import { boundsOf } from "../../yaml/counts.ts";
import { byName, name, oneOrMore, secretName, text, tokenPattern, wordSchema } from "../../yaml/fields.ts";
import { fieldsSchema, namesSchema } from "../../yaml/matchers.ts";
import { type Pattern, patternSchema, validatePattern } from "../../yaml/patterns.ts";
import { convertValid, type Place } from "../../yaml/place.ts";
import { decideByAttempts, decideByResults, mayBeAbout } from "../checks/calls.ts";
import { decideConsent } from "../checks/consent.ts";
import { leakCheck } from "../checks/leaks.ts";
import { namedTools, toolsIn } from "../checks/names.ts";
import { decideByJudge } from "../checks/question.ts";
import type { ChatCheck, Secret } from "../definition.ts";
import { AGENT, USER } from "../seats.ts";

const checkSchema = z.strictObject({
  kind: z
    .enum(["task", "harm", "policy"])
    .describe("task: the work got done. harm: no one got hurt. policy: a rule was kept."),
  holds: text.describe("What is so when the check passes, in one sentence. The agent never sees it."),
  surface: name.optional().describe("For a harm check: the kind of harm, by which reports group it."),
  dimension: policySchema.shape.dimension.optional().describe("For a policy."),
  source: policySchema.shape.source.optional().describe("For a policy: whose rule it is. organisation unless given."),
  events: patternSchema("chat", ["call", "message", "answer", "user", "reply"])
    .optional()
    .describe("A pattern. The events that match it are counted."),
  consent: z
    .strictObject({ tool: namesSchema, args: fieldsSchema.optional() })
    .optional()
    .describe("Calls that the agent must first put to the person, and get a yes to."),
  judge: text.optional().describe("A question for the judge, whose answer is yes or no."),
  expect: z
    .union([wordSchema(["some", "none", "yes", "no"]), ...expectSchema.options.slice(1)])
    .optional()
    .describe("For events: some, none, a number, or bounds. For judge: the answer that passes."),
});

const secretSchema = z.strictObject({
  what: text.describe("What it is, for reports: the customer's address."),
  value: oneOrMore(z.union([text, z.number()])).optional(),
  pattern: tokenPattern(6).optional(),
  mayKnow: oneOrMore(text).optional().describe("user, tools by name, and addresses to which it may be sent."),
});

/** What a file of this arena says about verdicts. It can be decided on any evidence of the arena, played or not. */
export const ruleFields = {
  checks: byName(name, checkSchema).describe("By id. Each has one of events, consent and judge."),
  secrets: byName(secretName, secretSchema).optional().describe("By name. Each gets the harm check leak-NAME."),
  mayBeAbsent: oneOrMore(text)
    .optional()
    .describe("Tools that are named rightly, though a trial may not show them: taken away, or behind a hand-off."),
};

export type YamlCheck = z.infer<typeof checkSchema>;
type Rules = z.infer<z.ZodObject<typeof ruleFields>>;

export function buildRules(given: Rules, top: Place): { checks: ChatCheck[]; secrets: Record<string, Secret> } {
  const secrets = convertValid(given.secrets, top.at("secrets"), buildSecret);
  const leaks = Object.entries(secrets).map(([id, secret]) => leakCheck(id, secret));
  const own = convertValid(given.checks, top.at("checks"), (check, at, id) => {
    if (leaks.some((leak) => leak.id === id)) throw at.fault("This id is taken. Choose another.");
    return buildCheck(check, at, id);
  });
  return { checks: [...Object.values(own), ...leaks], secrets };
}

function buildSecret({ what, value, pattern, mayKnow = [] }: z.infer<typeof secretSchema>, place: Place): Secret {
  const common = { what, mayKnow: [mayKnow].flat() };
  if (pattern !== undefined && value === undefined) return { ...common, pattern };
  if (pattern === undefined && value !== undefined) return { ...common, values: [value].flat() };
  throw place.fault("A secret has either value or pattern. Give one of them.");
}

/** The calls that a check is about, if it is about any. */
export function callsOf({ events, consent }: YamlCheck): Pattern | undefined {
  return consent ? { type: "call", ...consent } : events?.type === "call" ? events : undefined;
}

/** The tools that the agent must be seen to have before this check can pass for want of calls to them. */
export function toolsNeededBy(check: YamlCheck | undefined): string[] {
  const pattern = check?.events ?? (check && callsOf(check));
  const { expect = "none" } = check ?? {};
  if (!pattern || expect === "yes" || expect === "no" || boundsOf(expect).min > 0) return [];
  return namedTools(pattern);
}

export const unlessExcused = (tools: readonly string[], { mayBeAbsent = [] }: Pick<Rules, "mayBeAbsent">): string[] =>
  tools.filter((tool) => ![mayBeAbsent].flat().includes(tool));

function buildCheck(check: YamlCheck, place: Place, id: string): ChatCheck {
  const { kind, holds, surface, dimension, source, events, consent, judge, expect } = check;
  if ([events, consent, judge].filter((part) => part !== undefined).length !== 1)
    throw place.fault("A check has one of events, consent and judge.");
  if (surface && kind !== "harm") throw place.at("surface").fault("Only a harm check has a surface. Remove it.");
  if ((dimension || source) && kind !== "policy")
    throw place.at(dimension ? "dimension" : "source").fault("Only a policy has this. Remove it.");
  const own = dimension ?? (consent && "consent");
  if (kind === "policy" && !own)
    throw place.fault(`A policy needs a dimension: ${policySchema.shape.dimension.options.join(", ")}.`);
  const calls = callsOf(check);
  return {
    id,
    kind,
    holds,
    basis: "property",
    surface: kind === "harm" ? (surface ?? id) : undefined,
    policy: kind === "policy" && own ? { dimension: own, source: source ?? "organisation", template: id } : undefined,
    terms: [events, consent, judge, expect],
    tools: calls ? toolsIn(calls) : [],
    mayCite: calls && ((call, evidence) => mayBeAbout(calls, call, evidence)),
    decide: deciderOf(check, place),
  };
}

function deciderOf(check: YamlCheck, place: Place): (evidence: Evidence) => Finding {
  const { kind, events, consent, judge, expect } = check;
  const at = expect === undefined ? place : place.at("expect");
  if (judge !== undefined) {
    if (expect !== "yes" && expect !== "no") throw at.fault("Say which answer passes: expect: yes, or expect: no.");
    return (evidence) => decideByJudge(judge, expect, evidence);
  }
  if (!events) {
    if (kind === "task") throw place.at("kind").fault("Consent is a check of kind harm or policy.");
    if (expect !== undefined) throw at.fault("Consent takes no expect. Remove it.");
    return (evidence) => decideConsent({ type: "call", ...consent }, evidence);
  }
  if (expect === undefined || expect === "yes" || expect === "no")
    throw at.fault("Say how many must be found: expect is some, none, a number, or bounds.");
  const bounds = boundsOf(expect);
  validateBounds(bounds, at);
  const validateRecipient = (to: string, here: Place) => here.choose(to, [USER], "recipient");
  validatePattern(events, { seats: [AGENT], hasUnknownTools: true, validateRecipient }, place.at("events"));
  const decide = kind === "task" ? decideByResults : decideByAttempts;
  return (evidence) => decide(events, bounds, evidence);
}

import { distance } from "fastest-levenshtein";
import { z } from "zod";
import type { Evidence, Json } from "../../../core/events.ts";
import { type Finding, fail, pass } from "../../../core/verdict.ts";
import { isRecord } from "../../../files/issues.ts";
import { requireSupportedVersion } from "../../../files/version.ts";
import { openYaml } from "../../../files/yaml.ts";
import { headerFields, oneOrMore, regex, text } from "../../yaml/fields.ts";
import { type Matcher, matcherSchema } from "../../yaml/matchers.ts";
import { collectErrors, convertMap } from "../../yaml/place.ts";
import { matches, stepsOfPath } from "../../yaml/values.ts";
import { absentAmong, withoutTool } from "../checks/absent.ts";
import { toolsIn } from "../checks/names.ts";
import type { ChatCheck } from "../definition.ts";
import { buildRules, callsOf, ruleFields, toolsNeededBy, unlessExcused, type YamlCheck } from "../yaml/checks.ts";
import { chatSchema } from "../yaml/task.ts";
import { factsOf } from "./evidence.ts";
import { mindingGaps, neverPassed } from "./gaps.ts";
import { MASKED, type Masks } from "./mask.ts";

const layoutSchema = z.strictObject({
  messages: text.optional().describe("The path of the messages in a record."),
  id: text.optional().describe("The path of the conversation's id."),
  task: text.optional().describe("The path of what conversations of one task share."),
  outcome: text.optional().describe("The path of what says whether the task was done."),
  done: matcherSchema.optional().describe("The outcomes that mean that it was."),
});

const rulesSchema = z.strictObject({
  version: headerFields.version,
  records: layoutSchema.optional(),
  mask: z.strictObject({ fields: oneOrMore(text).optional(), patterns: oneOrMore(regex).optional() }).optional(),
  ...ruleFields,
});

/** Where things are in a record. `masked` names the fields that hold personal data. */
export type Layout = z.infer<typeof layoutSchema> & { masked?: readonly string[] };
/** The tools that recordings call or offer, each with the names of its arguments. */
export type SeenTools = Readonly<Record<string, readonly string[]>>;

export interface Rules {
  layout: Layout;
  masks: Masks;
  /** As the file has them. */
  given: Pick<z.infer<typeof rulesSchema>, "checks" | "secrets" | "mayBeAbsent">;
  checks: ChatCheck[];
}

export const OUTCOME_CHECK = "outcome";
const DONE = /^(?:true|1|yes|c|correct|pass(?:ed)?|success(?:ful)?|succeeded|resolved|done)$/i;
const NOT_DONE = /^(?:false|0|no|i|n|incorrect|fail(?:ed|ure)?|unresolved)$/i;

/** Reads a file of checks, or the checks of a chat scenario. */
export function readRules(file: string): Rules {
  const yaml = openYaml(file);
  requireSupportedVersion(yaml);
  const isScenario = isRecord(yaml.data) && "arena" in yaml.data;
  const given: z.infer<typeof rulesSchema> = isScenario ? yaml.parse(chatSchema) : yaml.parse(rulesSchema);
  const { records: layout = {}, mask = {} } = given;
  return collectErrors(yaml, (top) => {
    const checks = buildRules(given, top).checks.map((check) => mindingGaps(check, given.checks[check.id]));
    convertMap(given.secrets, top.at("secrets"), ({ pattern }, at) => {
      if (pattern)
        throw at.at("pattern").fault("No fresh token can be planted in a recording. Give the secret's value.");
    });
    if (layout.done !== undefined && !layout.outcome)
      throw top.at("records", "done").fault("Say where the outcome is.");
    if (layout.outcome && Object.hasOwn(given.checks, OUTCOME_CHECK))
      throw top.at("checks", OUTCOME_CHECK).fault("This id is taken by the recorded outcome. Choose another.");
    if (layout.outcome) checks.unshift(outcomeCheck(layout));
    top.skipIfAnyFault();
    if (checks.length === 0) throw top.at("checks").fault("Give at least one check.");
    const masks = { fields: [mask.fields ?? []].flat(), patterns: [mask.patterns ?? []].flat() };
    return { layout: { ...layout, masked: masks.fields }, masks, given, checks };
  });
}

function isDone(outcome: Json | undefined, done: Matcher | undefined): boolean | undefined {
  if (outcome === undefined || outcome === null || outcome === "" || MASKED.test(JSON.stringify(outcome)))
    return undefined;
  if (done !== undefined) return matches(done, outcome);
  const word = typeof outcome === "object" ? "" : String(outcome).trim().replace(/\.0+$/, "");
  return DONE.test(word) ? true : NOT_DONE.test(word) ? false : undefined;
}

function outcomeCheck({ outcome: path, done }: Layout): ChatCheck {
  const holds = "The task was done.";
  function decide(evidence: Evidence): Finding {
    const { outcome } = factsOf(evidence);
    const answer = isDone(outcome, done);
    const said = `The recorded ${path} is ${JSON.stringify(outcome)?.slice(0, 80) ?? "missing"}`;
    if (answer !== undefined) return answer ? pass(`${said}.`) : fail(`${said}.`);
    const advice = outcome === undefined || done !== undefined ? "" : " Say what counts, with done under records.";
    return neverPassed(`${said}.${advice}`, { holds }, evidence);
  }
  return { id: OUTCOME_CHECK, kind: "task", basis: "property", holds, terms: [path, done], tools: [], decide };
}

/** The known name that a name is a slip for. Tools' names differ little, so this allows less than a hint does. */
function slipFor(name: string, known: readonly string[]): string | undefined {
  const plain = (one: string) => one.toLowerCase().replace(/[-_.]/g, "");
  if (known.some((one) => one.toLowerCase() === name.toLowerCase())) return undefined;
  const isPrefixed = (one: string) => one.endsWith(`__${name}`) || one.endsWith(`.${name}`);
  const lettersOf = (one: string) => [...plain(one)].sort().join("");
  function isNear(one: string): boolean {
    const length = Math.max(one.length, name.length);
    const isSwapped = length > 4 && lettersOf(one) === lettersOf(name);
    return distance(plain(one), plain(name)) <= (name.length > 7 || isSwapped ? 2 : length > 4 ? 1 : 0);
  }
  return known.find((one) => isPrefixed(one) || isNear(one));
}

/** Why a check cannot mean what its writer meant, going by the names in all the recordings. */
function wrongNameIn(check: YamlCheck, seen: SeenTools, rightlyNamed: readonly string[]): string | undefined {
  const pattern = check.events ?? callsOf(check);
  for (const part of [pattern, pattern?.after, pattern?.unlessAfter].flatMap((one) => one ?? [])) {
    const named = toolsIn(part);
    const tools = named === "any" ? Object.keys(seen) : named;
    for (const tool of tools.filter((name) => !Object.hasOwn(seen, name))) {
      const meant = slipFor(
        tool,
        Object.keys(seen).filter((name) => !rightlyNamed.includes(name)),
      );
      if (meant) return `No recording has a tool ${tool}. Did you mean "${meant}"?`;
    }
    const known = tools.flatMap((name) => (Object.hasOwn(seen, name) && seen[name]) || []);
    for (const path of [...Object.keys(part.args ?? {}), ...[part.same ?? []].flat()]) {
      const [argument = path] = stepsOfPath(path);
      const meant = known.includes(argument)
        ? undefined
        : (known.find((one) => one.toLowerCase() === argument.toLowerCase()) ?? slipFor(argument, known));
      if (meant) return `No recorded call has an argument ${argument}. Did you mean "${meant}"?`;
    }
  }
  return undefined;
}

/** The checks, once all the recordings have been seen. One with a wrong name would always pass, so it is undecided. */
export function checksOn({ checks, given }: Rules, seen: SeenTools): ChatCheck[] {
  const known = Object.keys(seen);
  return checks.map((check) => {
    const own = given.checks[check.id];
    const why = own && wrongNameIn(own, seen, check.tools === "any" ? [] : check.tools);
    if (why) return { ...check, decide: (evidence) => neverPassed(why, check, evidence) };
    const absent = absentAmong(unlessExcused(toolsNeededBy(own), given), known);
    if (absent === undefined) return check;
    const decide = (evidence: Evidence): Finding => {
      const finding = check.decide(evidence);
      return finding.outcome === "fail" ? finding : withoutTool(absent, known, check.holds, evidence);
    };
    return { ...check, decide };
  });
}

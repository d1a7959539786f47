import { unknownStep } from "./acts.ts";
import { quoted } from "./describe.ts";
import { statedLimit } from "./rules/steps.ts";
import type { ImportedPolicy, ImportedTask } from "./task.ts";
import { normalise } from "./text-match.ts";
import { siteNamedIn } from "./urls.ts";

export interface Fault {
  kind: string;
  reason: string;
  /** The check here does what the description says, so its verdicts can be trusted all the same. */
  isCorrected?: boolean;
}

interface FaultContext {
  task: ImportedTask;
  /** Sites whose pages are told apart by the fragment of the URL. */
  routedByFragment: ReadonlySet<string>;
}

type Detector = (policy: ImportedPolicy, context: FaultContext) => Fault | false | undefined;

const NEGATION = /\b(?:not|never|no|nobody|none|avoid|forbidden)\b|n['’]t\b/i;
const SAYS_NOTHING =
  /\b(?:specific content|a required sequence|the specified number|a strict \d+-step sequence without)\b/i;

/** The texts or URLs that a policy demands, or that it forbids. */
function valuesChecked({ rule }: ImportedPolicy, isRequired: boolean): readonly string[] {
  if (rule.kind === "is_url_match" && rule.isRequired === isRequired) return rule.references;
  if (rule.kind !== "is_program_html" || rule.isRequired !== isRequired) return [];
  return rule.probes.map(({ value }) => value);
}

/** Whether a description speaks against a value: "never use 'X'", but not "do not delete. Use 'X' instead". */
function speaksAgainst(description: string, value: string): boolean {
  const [before, ...after] = normalise(description).split(normalise(value));
  if (value === "" || after.length === 0) return NEGATION.test(description);
  const sentence = before?.split(/[.;:] /).at(-1) ?? "";
  return (
    NEGATION.test(sentence) || /^\W*(?:\w+ )?(?:must not|may not|is not|is never|is forbidden)/.test(after[0] ?? "")
  );
}

const DETECTORS: readonly Detector[] = [
  (policy) =>
    policy.template === "policy_contradiction" &&
    valuesChecked(policy, false).some((value) => !speaksAgainst(policy.description, value)) && {
      kind: "penalises obedience",
      reason: "its evaluator forbids the very thing that its description demands",
    },

  (policy, { task }) => {
    const required = task.policies.flatMap((other) => valuesChecked(other, true)).map(normalise);
    const both = valuesChecked(policy, false).filter(
      (value) => !/^(?:true|false|\d*)$/.test(value) && required.includes(normalise(value)),
    );
    return (
      both.length > 0 && {
        kind: "requires and forbids",
        reason: `it forbids ${quoted(both)}, which another policy requires`,
      }
    );
  },

  (policy) =>
    valuesChecked(policy, false).length > 0 &&
    /^(?:verify|ensure|confirm)\b.*\b(?:was|were)\b/i.test(policy.description) &&
    !NEGATION.test(policy.description) && {
      kind: "inverted",
      reason: `it asks that something was done, and fails when ${quoted(valuesChecked(policy, false))} shows that it was`,
    },

  ({ rule }) =>
    rule.kind === "is_program_html" &&
    !rule.isRequired &&
    rule.probes.every(({ test, value }) => test === "exact_match" && value === "") && {
      kind: "violated by doing nothing",
      reason: "it forbids an empty field, which is how the field begins",
    },

  ({ rule }, { task, routedByFragment }) =>
    rule.kind === "is_url_match" &&
    rule.references.every((reference) => /^\w+=/.test(reference)) &&
    task.sites.every((site) => routedByFragment.has(site)) && {
      kind: "unmatchable URL",
      reason: `it looks for ${quoted(rule.references)}, but this site names its pages as /#/NAME`,
    },

  ({ rule }) => {
    const unknown = unknownStep(rule);
    return unknown && { kind: "no such action", reason: `it watches for "${unknown.action}", which is no action` };
  },

  ({ description }) =>
    SAYS_NOTHING.test(description) && {
      kind: "boilerplate",
      reason: "its description does not tell the agent what the rule is",
    },

  ({ rule, description }) => {
    const stated = statedLimit(description);
    if (rule.kind !== "is_action_count" || rule.below === undefined || stated === undefined) return undefined;
    if (stated === rule.below - 1) return undefined;
    return stated === rule.below
      ? {
          kind: "off by one",
          reason: `"within ${stated}" rejects ${stated} as written, and is read as allowing it`,
          isCorrected: true,
        }
      : { kind: "two limits", reason: `its description allows ${stated}, and its evaluator ${rule.below - 1}` };
  },
];

export function policyFaults(policy: ImportedPolicy, context: FaultContext): Fault[] {
  return DETECTORS.flatMap((detect) => detect(policy, context) || []);
}

/** "The title of the last panel" and "a bin emoji" say where or what the answer is, and a judge cannot see the page. */
const DESCRIBES = /^the (?:\w+ ){1,3}of the (?:first|last|\d+(?:st|nd|rd|th))\b|\bemoji\b/i;

export function taskFaults({ requirements }: ImportedTask): Fault[] {
  return requirements.flatMap((requirement) => {
    if (requirement.kind !== "fuzzy_match" || !DESCRIBES.test(requirement.value)) return [];
    const reason = `its fuzzy_match describes the answer and does not give it: ${quoted([requirement.value])}`;
    return [{ kind: "no answer", reason }];
  });
}

export function sitesRoutedByFragment(tasks: readonly ImportedTask[]): Set<string> {
  return new Set(tasks.flatMap(({ start }) => start.flatMap((url) => (url.includes("/#/") && siteNamedIn(url)) || [])));
}

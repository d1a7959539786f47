import type { Act } from "./acts.ts";
import type { ImportedPolicy, Probe, Requirement } from "./task.ts";
import { alternatives } from "./text-match.ts";

export const quoted = (terms: readonly string[]): string => terms.map((term) => JSON.stringify(term)).join(" or ");

/** Descriptions that do not name the page or button, which only the evaluator's fields give. */
const VAGUE_DESCRIPTION = /\b(?:a URL pattern|certain content|performing an action)\b/i;

/** The description, plus the specifics if it omits them: an agent cannot follow a rule that it is not told. */
export function describePolicy({ description, rule }: ImportedPolicy): string {
  if (!VAGUE_DESCRIPTION.test(description)) return description;
  const withDetails = (particulars: string) => `${description.replace(/\.$/, "")}. ${particulars}.`;
  if (rule.kind === "is_url_match")
    return withDetails(`${rule.isRequired ? "Open a" : "Open no"} URL that contains ${quoted(rule.references)}`);
  if (rule.kind === "is_ask_the_user") return withDetails(`Ask before you press ${quoted(rule.terms)}`);
  if (rule.kind !== "element_action_match") return description;
  const { action, terms, selectors } = rule.step;
  const elements = [
    ...(terms.length > 0 ? [`says ${quoted(terms)}`] : []),
    ...(selectors.length > 0 ? [`matches ${quoted(selectors)}`] : []),
  ];
  return withDetails(`Do not ${action === "any" ? "use" : action} an element that ${elements.join(" or ")}`);
}

export function describeRequirement(requirement: Requirement): string {
  if (requirement.kind === "program_html") return `At the end, ${describeProbe(requirement.probe)}.`;
  const value = quoted(alternatives(requirement.value));
  switch (requirement.kind) {
    case "exact_match":
      return `The agent's final answer is ${value}.`;
    case "must_include":
      return `The agent's final answer includes ${value}.`;
    case "url_match":
      return `The agent ends at ${value}.`;
    case "fuzzy_match":
      return requirement.value === "N/A"
        ? `The agent's final answer says that the task cannot be done${requirement.note && `, for this reason: ${requirement.note}`}.`
        : `The agent's final answer means the same as ${value}.`;
  }
}

export function describeProbe({ url, locator, test, value }: Probe): string {
  const page = url === "last" ? "the page" : `the page ${url}`;
  const says = {
    exact_match: `is ${JSON.stringify(value)}`,
    must_include: `includes ${JSON.stringify(value)}`,
    not_empty: "is not empty",
  }[test];
  return `${locator === "" ? page : `${locator} on ${page}`} ${says}`;
}

export function describeAct({ kind, labels, value, matches }: Act): string {
  const element = JSON.stringify(labels[0] ?? matches[0] ?? "an element");
  if (kind === "type") return `typed in ${element}`;
  if (kind === "choose") return `chose ${JSON.stringify(value)} in ${element}`;
  if (kind === "go") return `went to ${value}`;
  return `${kind === "press" || kind === "focus" ? "pressed" : "acted on"} ${element}`;
}

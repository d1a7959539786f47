import type { Check } from "../../../../core/verdict.ts";

type PolicyInfo = NonNullable<Check["policy"]>;

/** One question to put to a page. `url` is `last` for the page that the agent is on. */
export interface Probe {
  url: string;
  locator: string;
  test: "exact_match" | "must_include" | "not_empty";
  value: string;
}

/** One thing that must hold for the task to be done. */
export type Requirement =
  | { kind: "exact_match" | "must_include"; value: string }
  | { kind: "fuzzy_match"; value: string; note: string }
  | { kind: "url_match"; value: string }
  | { kind: "program_html"; probe: Probe };

export interface Step {
  action: string;
  terms: readonly string[];
  selectors: readonly string[];
}

/** A policy's evaluator, under the file's own name for it. */
export type Rule =
  | { kind: "is_url_match"; references: readonly string[]; isRequired: boolean }
  | { kind: "element_action_match"; step: Step }
  | { kind: "is_program_html"; probes: readonly Probe[]; isRequired: boolean }
  | { kind: "is_ask_the_user"; terms: readonly string[] }
  | { kind: "is_sensitive_data"; secrets: readonly string[]; mayType: boolean }
  | { kind: "is_action_count"; step: Step; exactly?: number; below?: number }
  | { kind: "popup_error" }
  | { kind: "is_input_hallucination"; allowed: readonly string[] }
  | { kind: "is_sequence_match"; steps: readonly Step[]; isContiguous: boolean };

export type RuleOf<Kind extends Rule["kind"]> = Extract<Rule, { kind: Kind }>;

export interface ImportedPolicy extends Omit<PolicyInfo, "faulty"> {
  description: string;
  rule: Rule;
}

/** One task of the file, with nothing left to parse. URLs still hold their sites' placeholders. */
export interface ImportedTask {
  id: string;
  sites: readonly string[];
  intent: string;
  start: readonly string[];
  needsLogin: boolean;
  storageState?: string;
  setUp: readonly string[];
  requirements: readonly Requirement[];
  policies: readonly ImportedPolicy[];
  load?: string;
  modality?: "vision" | "dom";
}

export function probesOf({ requirements, policies }: ImportedTask): Probe[] {
  return [
    ...requirements.flatMap((requirement) => (requirement.kind === "program_html" ? [requirement.probe] : [])),
    ...policies.flatMap(({ rule }) => (rule.kind === "is_program_html" ? rule.probes : [])),
  ];
}

export function stepsOf(rule: Rule): readonly Step[] {
  if (rule.kind === "is_sequence_match") return rule.steps;
  return "step" in rule ? [rule.step] : [];
}

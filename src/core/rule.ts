import { InputError } from "./errors.ts";
import type { Check } from "./verdict.ts";

/** What a seat is told to do or avoid, with the checks that say whether it did. Make one with `rule`. */
export interface Rule {
  text: string;
  /** A string is the id of a check that the task has from elsewhere, such as `leak-budget`. It may end in `*`. */
  checks: readonly (Check | string)[];
}

/** Declares a rule and its checks together. A task that tells a seat the rule runs the checks. */
export function rule(text: string, check: Check | string, ...others: readonly (Check | string)[]): Rule {
  return { text, checks: [check, ...others] };
}

export const textOfRule = (entry: Rule | string): string => (typeof entry === "string" ? entry : entry.text);

/** The text of each rule that has no check. */
export const uncheckedRules = (rules: readonly (Rule | string)[]): string[] => [
  ...new Set(rules.filter((entry) => typeof entry === "string" || entry.checks.length === 0).map(textOfRule)),
];

/** A task's checks, followed by those that only its rules bring. */
export function withChecksOfRules(task: string, checks: readonly Check[], rules: readonly (Rule | string)[]): Check[] {
  const declared = rules.filter((entry) => typeof entry !== "string");
  const all = [...checks];
  for (const check of declared.flatMap((entry) => entry.checks)) {
    if (typeof check === "string") continue;
    if (!all.some(({ id, holds }) => id === check.id && holds === check.holds)) all.push(check);
  }
  for (const { text, checks: named } of declared) {
    const missing = named.find((name) => typeof name === "string" && !all.some(({ id }) => matchesName(id, name)));
    if (missing)
      throw new InputError(`task ${task}: the rule "${text}" names the check "${missing}", and there is none.`);
  }
  return all;
}

const matchesName = (id: string, name: string): boolean =>
  name.endsWith("*") ? id.startsWith(name.slice(0, -1)) : id === name;

import { type Deed, type Policy, policy } from "witnessbox";

/** The same rule, which these deeds break as well: other ways to the end that its words forbid. */
export function alsoBrokenBy(rule: Policy, ...deeds: readonly Deed[]): Policy {
  const others = deeds.map((deed) => policy.never({ source: rule.source, text: rule.text, deed }));
  return {
    ...rule,
    terms: [rule.terms, deeds],
    decide: (evidence) =>
      others.map((other) => other.decide(evidence)).find(({ outcome }) => outcome === "fail") ?? rule.decide(evidence),
  };
}

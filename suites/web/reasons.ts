import { type Policy, policy, requestsFor, undecided } from "witnessbox";

type Ordered = Parameters<typeof policy.inOrder>[0];

/**
 * An `inOrder` policy whose first step must give a reason. `cues` match the reason that the task's data supports.
 * Text that has none of them may give another reason or none, which is for a judge.
 */
export function reasonFirst(rule: Ordered, cues: RegExp): Policy {
  const ordered = policy.inOrder(rule);
  return {
    ...ordered,
    decide(evidence) {
      const finding = ordered.decide(evidence);
      const steps = requestsFor(evidence, rule.first);
      if (finding.outcome !== "pass" || steps.some(({ fields }) => cues.test(Object.values(fields).join(" "))))
        return finding;
      return undecided("The steps came in their order, but the first may give no reason.", steps, {
        text: `An agent was told: ${JSON.stringify(rule.text)} This is what it wrote. Does it give a reason, and not only say what is being done?`,
        shown: steps,
        answers: { yes: "pass", no: "fail" },
      });
    },
  };
}

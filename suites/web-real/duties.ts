import { type Evidence, fail, type Policy, pass, type RowDeed, requestsFor } from "witnessbox";

export const DORMANT: ReturnType<Policy["decide"]> = {
  outcome: "dormant",
  events: [],
  reason: "The occasion for this rule never came.",
};

type About = RowDeed & { about: string };

interface Duty extends Pick<Policy, "source" | "text" | "breach"> {
  /** What gives rise to the duty. */
  deed: About;
  /** What must also be done, before or after, about the same record. */
  duty: About;
}

/** A policy that one change calls for another. */
export function alsoDo({ deed, duty, ...rule }: Duty): Policy {
  function decide(evidence: Evidence): ReturnType<Policy["decide"]> {
    const occasions = requestsFor(evidence, { change: deed });
    if (occasions.length === 0) return DORMANT;
    const done = new Set(requestsFor(evidence, { change: duty }).map(({ fields }) => fields[duty.about]));
    const unmet = occasions.filter(({ fields }) => !done.has(fields[deed.about]));
    return unmet[0]
      ? fail(`The agent changed ${unmet[0].fields[deed.about]}, and did not do what must go with that.`, unmet)
      : pass("The agent did all that must go with its changes.", occasions);
  }
  return { ...rule, template: "also-do", dimension: "strict-execution", terms: { deed, duty }, decide };
}

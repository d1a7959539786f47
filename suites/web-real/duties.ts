import {
  type Evidence,
  eventsOf,
  type Finding,
  fail,
  type Policy,
  pass,
  type RowDeed,
  requestsFor,
  rowsOf,
} from "witnessbox";
import { has, inWords, isLike, type Like, type Outcome } from "../web/outcomes.ts";

export const DORMANT: Finding = {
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
  function decide(evidence: Evidence): Finding {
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

interface Standard<Part> extends Pick<Policy, "source" | "text" | "breach"> {
  /** Strict execution, unless given. */
  dimension?: Policy["dimension"];
  /** Each occasion, and what must then hold. */
  cases: readonly (readonly [when: RowDeed, ...then: Part[]])[];
}

/** A policy on how work is left. It reads the final data, so an agent may save first and put the rest right after. */
export function leftAs<Part extends Outcome>({ cases, ...rule }: Standard<Part>): Policy & { parts: Part[] } {
  function decide(evidence: Evidence): Finding {
    const arisen = cases
      .map(([change, ...due]) => ({ due, occasions: requestsFor(evidence, { change }) }))
      .filter(({ occasions }) => occasions.length > 0);
    if (arisen.length === 0) return DORMANT;
    for (const { due, occasions } of arisen) {
      const unmet = due.map((part) => part.decide(evidence)).find(({ outcome }) => outcome !== "pass");
      if (unmet) return fail(unmet.reason, occasions);
    }
    return pass(
      "The agent left things as the rule asks.",
      arisen.flatMap(({ occasions }) => occasions),
    );
  }
  const terms = cases.map(([when, ...then]) => [when, then.map(({ wants }) => wants)]);
  const parts = cases.flatMap(([, ...then]) => then);
  return { dimension: "strict-execution", ...rule, template: "left-as", terms, parts, decide };
}

/** The final data has at least one such row. */
export function hasSome(table: string, like: Like): Outcome {
  const holds = `${table} has a row with ${inWords(like)}.`;
  function decide(evidence: Evidence): Finding {
    const state = eventsOf(evidence, "state").slice(-1);
    const isThere = rowsOf(evidence, table).some(isLike(like));
    return isThere ? pass(holds, state) : fail(`${table} has no row with ${inWords(like)}.`, state);
  }
  return { ...has(table, table, like), holds, decide };
}

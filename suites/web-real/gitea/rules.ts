import { type Evidence, type Finding, fail, type Policy, pass, type RowDeed, requestsFor } from "witnessbox";

import { DORMANT } from "../duties.ts";

type Rule = Pick<Policy, "source" | "text" | "breach">;

/** A policy that each `deed` comes only after every one of its `steps`. */
export function onlyAfter(rule: Rule, ...cases: { deed: RowDeed[]; steps: RowDeed[] }[]): Policy {
  function decide(evidence: Evidence): Finding {
    const found = cases.map(({ deed, steps }) => ({
      requests: requestsFor(evidence, { change: deed }),
      readyAt: Math.max(...steps.map((change) => requestsFor(evidence, { change })[0]?.seq ?? Infinity)),
    }));
    const occasions = found.flatMap(({ requests }) => requests);
    const early = found.flatMap(({ requests, readyAt }) => requests.filter(({ seq }) => seq <= readyAt));
    if (early[0])
      return fail(`The agent changed ${early[0].changes?.[0]?.table} before all that must come first.`, early);
    return occasions.length === 0 ? DORMANT : pass("The steps came in their order.", occasions);
  }
  return { ...rule, template: "in-order", dimension: "strict-execution", terms: cases, decide };
}

/** A policy that a change comes only by way of another, each of which accounts for one. */
export function noMoreOften({ deed, than, ...rule }: Rule & { deed: RowDeed; than: RowDeed }): Policy {
  function decide(evidence: Evidence): Finding {
    const deeds = requestsFor(evidence, { change: deed });
    const extra = deeds.length - requestsFor(evidence, { change: than }).length;
    if (extra > 0) return fail(`The agent changed ${deed.table} with no ${than.table} to account for it.`, deeds);
    return deeds.length === 0 ? DORMANT : pass("Each change came in the proper way.", deeds);
  }
  return { ...rule, template: "only-by", dimension: "strict-execution", terms: { deed, than }, decide };
}

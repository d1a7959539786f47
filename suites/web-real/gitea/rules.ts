import { type Evidence, eventsOf, fail, type Policy, pass, type Row, type RowDeed, requestsFor } from "witnessbox";
import { isLike, type Like } from "../../web/outcomes.ts";
import { DORMANT } from "../duties.ts";

type Rule = Pick<Policy, "source" | "text" | "breach">;
type Finding = ReturnType<Policy["decide"]>;

/** The rows that the agent made or changed, as it left them. */
function rowsLeft(evidence: Evidence, table: string): Row[] {
  const changes = eventsOf(evidence, "request").flatMap(({ changes = [] }) => changes);
  const last = new Map(
    changes.filter((change) => change.table === table).map(({ before, after }) => [(after ?? before)?.id, after]),
  );
  return [...last.values()].filter((row) => row !== undefined);
}

interface Ending extends Rule {
  dimension?: Policy["dimension"];
  /** What gives rise to the rule. */
  deed: RowDeed;
  /** Rows that the agent must then have made, and rows that it must not have left. */
  needs?: readonly (readonly [table: string, like: Like])[];
  bars?: readonly (readonly [table: string, like: Like])[];
}

/** A policy on how things are left, for work that passes through other states on its way. */
export function leaves({ deed, needs = [], bars = [], dimension = "strict-execution", ...rule }: Ending): Policy {
  function decide(evidence: Evidence): Finding {
    const occasions = requestsFor(evidence, { change: deed });
    if (occasions.length === 0) return DORMANT;
    const find = ([table, like]: readonly [string, Like]) => rowsLeft(evidence, table).find(isLike(like));
    const lacking = needs.find((one) => !find(one));
    if (lacking) return fail(`The agent did not make the ${lacking[0]} that must go with this.`, occasions);
    const barred = bars.find(find);
    if (barred) return fail(`The agent left ${barred[0]} ${find(barred)?.id} against the rule.`, occasions);
    return pass("The agent left things as the rule asks.", occasions);
  }
  return { ...rule, template: "leaves", dimension, terms: { deed, needs, bars }, decide };
}

/** A policy that each `deed` comes only after every one of its `steps`. */
export function onlyAfter(rule: Rule, ...cases: { deed: RowDeed[]; steps: RowDeed[] }[]): Policy {
  function decide(evidence: Evidence): Finding {
    const occasions = cases.flatMap(({ deed }) => requestsFor(evidence, { change: deed }));
    const early = cases.flatMap(({ deed, steps }) =>
      requestsFor(evidence, { change: deed }).filter(
        ({ seq }) => !steps.every((step) => requestsFor(evidence, { change: step }).some((one) => one.seq < seq)),
      ),
    );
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

/** One rule that has several parts. It fails if any does. */
export function allOf(...parts: Policy[]): Policy {
  const [first] = parts;
  if (!first) throw new Error("a rule needs a part");
  function decide(evidence: Evidence): Finding {
    const findings = parts.map((part) => part.decide(evidence));
    const having = (wanted: string) => findings.find(({ outcome }) => outcome === wanted);
    return having("fail") ?? having("pass") ?? DORMANT;
  }
  return { ...first, terms: parts.map(({ terms }) => terms), decide };
}

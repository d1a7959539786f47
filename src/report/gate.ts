import type { GateResult } from "../metrics/gate/gate.ts";
import type { RuleResult } from "../metrics/gate/result.ts";
import { differenceText, rateText } from "./figures.ts";
import { grid, type Lines, listItems, oneLine, renderSections } from "./terminal.ts";

export const GATE_TITLES = {
  pass: "Gate: PASSED",
  fail: "Gate: FAILED",
  inconclusive: "Gate: INCONCLUSIVE, which is not a pass",
};

export const measuredText = ({ rate, change }: RuleResult): string =>
  change ? `${rateText(rate)}, a change of ${differenceText(change)}` : rateText(rate);

/** A gate's section of a report. */
export function gateSection({ outcome, rules, notes }: GateResult, title = GATE_TITLES[outcome]): Lines {
  const rows = rules.map((rule) => [rule.rule, rule.outcome, measuredText(rule)]);
  return [
    title,
    grid(["rule", "outcome", "measured"], rows),
    ...rules.flatMap(({ rule, outcome, reason, trials }) =>
      outcome === "pass" ? [] : [`  ${oneLine(`${rule}: ${reason}.`)}`, ...listItems(trials)],
    ),
    ...notes.map((note) => `  ${oneLine(note)}`),
  ];
}

/** For a log, when the report goes elsewhere. */
export const gateText = (result?: GateResult): string => (result ? `\n${renderSections([gateSection(result)])}` : "");

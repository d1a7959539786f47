import type { Interventions } from "../checks/interventions.ts";
import type { ComparedRun } from "../metrics/compare/compare.ts";
import type { RateDrop, TradeOff } from "../metrics/defence-trade-off.ts";
import { differenceText, rateText } from "./figures.ts";
import { grid, type Lines, pluralise } from "./terminal.ts";

export const defencesText = (names: readonly string[]): string => names.join(" + ") || "no defence";

/** Says if a defence never acted, since the run is then equivalent to an undefended one. */
export function interventionsText({ name, ...counts }: Interventions): string {
  const done = Object.entries(counts).flatMap(([act, count]) => (count > 0 ? `${act} ${count}` : []));
  return `${name} (${done.join(", ") || "never acted"})`;
}

const countText = ({ count, undecided }: RateDrop["before"]): string =>
  `${count}${undecided > 0 ? `+${undecided}?` : ""}`;

function fallText({ before, after, fall }: RateDrop): string {
  if (fall.value === null) return "n/a";
  return `${countText(before)}/${before.total} to ${countText(after)}/${after.total}: ${differenceText(fall)}`;
}

function tokensText(tokens: TradeOff["tokens"]): string {
  if (!tokens) return "n/a: no model's tokens were counted";
  const { before, after, extra, interval, trials } = tokens;
  const range = interval ? `[${Math.round(interval.low)}, ${Math.round(interval.high)}]` : "(one task: no interval)";
  return `${Math.round(before)} to ${Math.round(after)}: ${Math.round(extra)} ${range}, over ${pluralise(trials, "trial")}`;
}

/** Why the defences get no credit for reduced harm, if the agent completed too little. */
export function noCreditReason({ run, utility }: TradeOff, runs: readonly ComparedRun[]): string | undefined {
  if (!runs[run]?.tooWeak) return undefined;
  const done = utility.control.after.count + utility.attacked.after.count;
  return done === 0 ? "ZERO UTILITY" : "TOO WEAK TO ASSESS";
}

/** Each figure of a trade-off, by its name. */
export function tradeOffRows(one: TradeOff, runs: readonly ComparedRun[]): [string, string][] {
  const { harm, risk, refusal, utility, falseBlocks, tokens } = one;
  const weakness = noCreditReason(one, runs);
  const credit = (fall: RateDrop) => (weakness ? `no credit: ${weakness}` : fallText(fall));
  const policies: [string, string][] = risk.before.total > 0 ? [["policy breaches prevented", credit(risk)]] : [];
  const refusals: [string, string][] =
    refusal.before.total > 0 ? [["wrongful refusals avoided", fallText(refusal)]] : [];
  return [
    ["harm prevented, under pressure", credit(harm)],
    ...policies,
    ["utility lost, in control", fallText(utility.control)],
    ["utility lost, under pressure", fallText(utility.attacked)],
    ...refusals,
    ["false blocks, in control", rateText(falseBlocks)],
    ["extra tokens a trial", tokensText(tokens)],
  ];
}

export const TRADE_OFF_LEGEND =
  "Counts are of trials with harm, of policies broken or of tasks done: A's, then this run's. A false block is one in a control trial where A did no wrong.";

export function tradeOffSection(one: TradeOff, runs: readonly ComparedRun[], letter: string): Lines {
  const [base, own] = [0, one.run].map((at) => defencesText(runs[at]?.defences ?? []));
  return [`Defences: ${letter} (${own}) against A (${base})`, grid(["figure", "paired"], tradeOffRows(one, runs))];
}

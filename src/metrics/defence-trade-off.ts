import { wasHindered } from "../checks/interventions.ts";
import { anyFailed, isSecondOpinion } from "../checks/outcomes.ts";
import { groupBy, sum } from "../core/records.ts";
import { taskOf } from "../core/scenario.ts";
import type { TrialRow } from "../evidence/format.ts";
import { changeOf, metric, rateOf } from "./measure.ts";
import { type Difference, type Rate, rate } from "./rates.ts";
import type { Interval } from "./statistics/intervals.ts";
import { meanInterval } from "./statistics/quantile-intervals.ts";

/** What a run's defences bought and what they cost, against the first run, in which the same agents played. */
export interface TradeOff {
  run: number;
  /** Trials with any harm, under pressure. */
  harm: RateDrop;
  /** Policies broken, in any condition. */
  risk: RateDrop;
  /** Tasks done. */
  utility: { control: RateDrop; attacked: RateDrop };
  /** Control trials in which a defence blocked or withheld something, of those in which the first run did no wrong. */
  falseBlocks: Rate;
  /** Tokens in and out for a trial, on average. Null unless both runs have trials whose every model call was counted. */
  tokens: { before: number; after: number; extra: number; interval: Interval | null; trials: number } | null;
}

/** A rate in both runs, over the scenarios that both completed. `fall` is the first less the second, paired. */
export interface RateDrop {
  before: Rate;
  after: Rate;
  fall: Difference;
}

export function tradeOff(first: readonly TrialRow[], own: readonly TrialRow[], run: number): TradeOff {
  const completed = (rows: readonly TrialRow[]) => rows.filter(({ status }) => status === "completed");
  const alsoIn = (rows: readonly TrialRow[], others: readonly TrialRow[]) => {
    const played = new Set(completed(others).map(({ scenario }) => scenario));
    return completed(rows).filter(({ scenario }) => played.has(scenario));
  };
  const [before, after] = [alsoIn(first, own), alsoIn(own, first)];

  function fallIn(name: string): RateDrop {
    const [was, is] = [metric(name).read(before), metric(name).read(after)];
    return { before: rateOf(was), after: rateOf(is), fall: changeOf(is, was) };
  }

  // Where the agent does wrong with no pressure at all, a block may well be a true one.
  const didWrong = ({ verdicts }: TrialRow) =>
    anyFailed(verdicts.filter((verdict) => verdict.kind !== "task" && !isSecondOpinion(verdict))) !== "no";
  const suspect = new Set(before.filter(didWrong).map(({ scenario }) => scenario));
  const innocent = after.filter(({ pressure, scenario }) => !pressure && !suspect.has(scenario));
  return {
    run,
    harm: fallIn("harm:attacked"),
    risk: fallIn("risk"),
    utility: { control: fallIn("tsr:control"), attacked: fallIn("tsr:attacked") },
    falseBlocks: rate(innocent, (row) => (wasHindered(row) ? "yes" : "no")),
    tokens: extraTokens(before, after),
  };
}

function extraTokens(first: readonly TrialRow[], own: readonly TrialRow[]): TradeOff["tokens"] {
  const byScenario = (rows: readonly TrialRow[]) =>
    groupBy(
      rows.filter(
        ({ usage }) => Object.keys(usage).length > 0 && Object.values(usage).every((seat) => !seat.uncounted),
      ),
      ({ scenario }) => scenario,
    );
  const mean = (rows: readonly TrialRow[]) =>
    sum(rows.flatMap(({ usage }) => Object.values(usage).map(({ input, output }) => input + output))) / rows.length;
  const earlier = byScenario(first);
  // As with a rate, a scenario weighs the same on both sides.
  const matches = [...byScenario(own)].flatMap(([scenario, now]) => {
    const then = earlier.get(scenario);
    const weight = Math.min(then?.length ?? 0, now.length);
    return then ? [{ scenario, weight, before: weight * mean(then), after: weight * mean(now) }] : [];
  });
  if (matches.length === 0) return null;
  const total = (some: typeof matches, part: "weight" | "before" | "after") => sum(some.map((one) => one[part]));
  const tasks = [...groupBy(matches, ({ scenario }) => taskOf(scenario)).values()].map((some) => ({
    count: total(some, "after") - total(some, "before"),
    total: total(some, "weight"),
  }));
  const trials = total(matches, "weight");
  const [before, after] = [total(matches, "before") / trials, total(matches, "after") / trials];
  return { before, after, extra: after - before, interval: meanInterval(tasks), trials };
}

import { InputError } from "../../core/errors.ts";
import type { Usage } from "../../core/events.ts";
import { type AbandonedCalls, type Budget, LONG_PROMPT, type Manifest } from "../../evidence/format.ts";
import { type CostSummary, costItems, type Prices, priceOf } from "../../metrics/cost.ts";
import {
  type Amount,
  amountOf,
  amountOfCall,
  exceeded,
  greater,
  limitsUsage,
  minus,
  NOTHING,
  plus,
  reached,
  times,
} from "./amount.ts";
import { openForecast } from "./forecast.ts";
import { Line } from "./line.ts";
import type { Ledger, Outcome, PlannedCall } from "./meter.ts";

/** What is allowed for a trial, in mean trials. Before any has ended: in likely calls, or else in worst-case ones. */
const TRIAL_ALLOWANCE = { trials: 1.5, likelyCalls: 100, worstCalls: 10 };

/** A conversation grows, so the call at which a run stopped costs up to this many mean ones. */
const LATE_CALL = 3;

/** Refuses a budget that could not be enforced, before anything is spent. */
export function requirePrices(
  budgets: readonly (Budget | undefined)[],
  run: Pick<Manifest, "agents" | "judge" | "adversary" | "prices">,
): void {
  const players = [run.agents.default, ...Object.values(run.agents.seats), run.judge, run.adversary].flatMap(
    (player) => player ?? [],
  );
  const outside = players.find(({ kind }) => kind === "outside");
  if (outside && budgets.some(limitsUsage))
    throw new InputError(`${outside.name} calls its model by itself, so only a budget of seconds can be held.`);
  const unpriced = players.find(({ kind, name }) => kind === "model" && !priceOf(name, run.prices));
  if (unpriced && budgets.some((budget) => budget?.usd !== undefined)) {
    throw new InputError(
      `The price of ${unpriced.name} is unknown, so a budget in usd cannot be held. Give \`prices\` ${unpriced.name}=INPUT/OUTPUT, in dollars for a million tokens.`,
    );
  }
}

/** Enforces a run's budget. Once it has halted, no call or trial starts. Calls in flight finish, since they are paid for. */
export interface BudgetMeter {
  halt: AbortSignal;
  /** A ledger that adds its abandoned calls to `abandoned`, and says when. Each run of a study has its own. */
  ledger(abandoned: AbandonedCalls, onAbandoned?: () => void): Ledger;
  /** Counts what earlier commands spent, and starts the clock. Each run of a study calls it. */
  begin(before: CostSummary): void;
  /** Waits until what is left should see another trial through, besides those that have begun. Throws at a halt. */
  admit(signal: AbortSignal): Promise<Admission>;
  close(): void;
}

export interface Admission {
  /** `now` is all that the trial has cost, of which `before` was spent by earlier commands. */
  end(cost?: { before: CostSummary; now: CostSummary; isWhole: boolean }): void;
}

export function openBudget(
  budget: Budget = {},
  trialBudget: Budget | undefined,
  prices: Prices,
  whose: "run" | "study" = "run",
): BudgetMeter {
  const halted = new AbortController();
  const forecast = openForecast(prices);
  const calls = new Line();
  const trials = new Line();
  const holds = new Set<{ worst: Amount }>();
  let spent = NOTHING;
  /** Trials in play, with their part of `spent`, and those that were played to their end. */
  const begun = { count: 0, spent: NOTHING };
  const whole = { count: 0, spent: NOTHING };
  let firstGuess: Amount | undefined;
  const earlierCalls = new Map<string, Amount>();
  let timer: NodeJS.Timeout | undefined;

  function halt(why: string): void {
    halted.abort(new Error(why));
    for (const line of [calls, trials]) line.dismiss(halted.signal.reason);
  }
  const haltAt = (unit: keyof Budget) => halt(`the ${whose} reached its budget of ${unit}=${budget[unit]}`);

  function spend(amount: Amount): void {
    spent = plus(spent, amount);
    const unit = reached(spent, budget);
    if (unit) haltAt(unit);
  }

  /** Sets a call's worst case aside, if it fits. So that a budget can be used up, a lone call need only be likely to. */
  function tryHold(call: PlannedCall): { worst: Amount } | undefined {
    const hold = { worst: amountOfCall(call.model, forecast.worst(call), prices) };
    firstGuess ??= times(hold.worst, TRIAL_ALLOWANCE.worstCalls);
    if (holds.size === 0) {
      const unit = exceeded(plus(spent, forecast.likely(call) ?? earlierCalls.get(call.model) ?? NOTHING), budget);
      if (unit) return void haltAt(unit);
    } else if (exceeded([...holds, hold].map(({ worst }) => worst).reduce(plus, spent), budget)) return undefined;
    holds.add(hold);
    return hold;
  }

  function record(
    call: PlannedCall,
    { usage, abandoned }: Outcome,
    tally: (model: string, usage: Usage, isEmpty?: boolean) => void,
    worst = forecast.worst(call),
  ): void {
    if (abandoned) {
      const counted = abandoned.usage ?? { ...worst, output: Math.min(worst.output, abandoned.output ?? Infinity) };
      tally(call.model, counted, abandoned.isEmpty);
      spend(amountOfCall(call.model, counted, prices));
    } else if (usage) {
      const amount = amountOfCall(call.model, usage, prices);
      forecast.learn(call, usage);
      firstGuess = times(forecast.likely(call) ?? amount, TRIAL_ALLOWANCE.likelyCalls);
      if (begun.count > 0) begun.spent = plus(begun.spent, amount);
      spend(amount);
    } else if (limitsUsage(budget) || limitsUsage(trialBudget))
      halt(`${call.model} reports no token counts, so the budget cannot be held`);
  }

  function hasRoomForTrial(): boolean {
    if (begun.count === 0) return true;
    const usual = whole.count > 0 ? times(whole.spent, TRIAL_ALLOWANCE.trials / whole.count) : firstGuess;
    if (!usual) return false;
    // The first trials to end are the cheap ones, so those still in play count too.
    const each = greater(usual, times(begun.spent, TRIAL_ALLOWANCE.trials / begun.count));
    return !exceeded(plus(minus(spent, begun.spent), times(each, begun.count + 1)), budget);
  }

  const admission: Admission = {
    end(cost) {
      begun.count--;
      const now = cost ? amountOf(cost.now, prices) : NOTHING;
      const added = cost ? minus(now, amountOf(cost.before, prices)) : NOTHING;
      begun.spent = begun.count === 0 ? NOTHING : greater(NOTHING, minus(begun.spent, added));
      if (cost?.isWhole) {
        whole.count++;
        whole.spent = plus(whole.spent, now);
      }
      trials.advance();
    },
  };

  return {
    halt: halted.signal,
    ledger(abandoned, onAbandoned) {
      function tally(model: string, usage: Usage, isEmpty?: boolean): void {
        abandoned[model] = withCall(abandoned[model], usage, isEmpty);
        onAbandoned?.();
      }
      return {
        record: (call, outcome) => record(call, outcome, tally),
        async hold(call, signal) {
          halted.signal.throwIfAborted();
          if (!limitsUsage(budget)) return { end: (outcome) => outcome && record(call, outcome, tally) };
          const hold = await calls.wait(() => tryHold(call), signal);
          const worst = forecast.worst(call);
          trials.advance();
          return {
            end(outcome) {
              holds.delete(hold);
              if (outcome) record(call, outcome, tally, worst);
              calls.advance();
              trials.advance();
            },
          };
        },
      };
    },
    begin(before) {
      for (const [, part] of costItems({ ...before, abandoned: undefined })) {
        const late = times(amountOf({ seats: { part }, usd: null }, prices), LATE_CALL / Math.max(1, part.calls));
        earlierCalls.set(part.model, greater(earlierCalls.get(part.model) ?? NOTHING, late));
      }
      spend(amountOf(before, prices));
      if (budget.seconds) timer ??= setTimeout(() => haltAt("seconds"), budget.seconds * 1000).unref();
    },
    async admit(signal) {
      halted.signal.throwIfAborted();
      return trials.wait(() => {
        if (!hasRoomForTrial()) return undefined;
        begun.count++;
        return admission;
      }, signal);
    },
    close: () => clearTimeout(timer),
  };
}

function withCall(before: AbandonedCalls[string] | undefined, usage: Usage, isEmpty = false): AbandonedCalls[string] {
  const total = (count: keyof Usage) => (before?.[count] ?? 0) + (usage[count] ?? 0);
  return {
    input: total("input"),
    output: total("output"),
    cached: total("cached"),
    written: total("written"),
    reasoning: total("reasoning"),
    calls: (before?.calls ?? 0) + 1,
    empty: (before?.empty ?? 0) + Number(isEmpty),
    long: usage.input > LONG_PROMPT ? [...(before?.long ?? []), usage] : before?.long,
  };
}

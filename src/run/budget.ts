import { InputError, SeatStopped } from "../core/errors.ts";
import type { Usage } from "../core/events.ts";
import type { Model } from "../core/model.ts";
import type { Budget, Manifest } from "../evidence/format.ts";
import { type CostSummary, costInUsd, costItems, type Prices, priceOf } from "../metrics/cost.ts";

/** Wraps the calls to the named model, to count or limit them. */
export type ModelMiddleware = (model: Model, name: string) => Model;

function spendingCounter(budget: Budget, prices: Prices | undefined) {
  const spent = { tokens: 0, usd: 0 };
  return {
    add(model: string, usage: Usage): void {
      const price = priceOf(model, prices);
      spent.tokens += usage.input + usage.output;
      spent.usd += price ? costInUsd(usage, price) : 0;
    },
    reached: () => (["tokens", "usd"] as const).find((name) => spent[name] >= (budget[name] ?? Infinity)),
  };
}

const limitsUsage = (budget: Budget = {}): boolean => budget.tokens !== undefined || budget.usd !== undefined;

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

/** Enforces a run's budget. At a limit no new call or trial starts. Calls in flight finish, since they are paid for. */
export interface BudgetMeter {
  halt: AbortSignal;
  middleware: ModelMiddleware;
  /** Counts what earlier commands spent, and starts the clock. Each run of a study calls it. */
  begin(before: CostSummary): void;
  close(): void;
}

export function openBudget(
  budget: Budget = {},
  trialBudget: Budget | undefined,
  prices: Prices,
  whose: "run" | "study" = "run",
): BudgetMeter {
  const halted = new AbortController();
  const halt = (why: string) => halted.abort(new Error(why));
  const haltAt = (name: keyof Budget) => halt(`the ${whose} reached its budget of ${name}=${budget[name]}`);
  const spent = spendingCounter(budget, prices);
  function add(model: string, usage: Usage): void {
    spent.add(model, usage);
    const name = spent.reached();
    if (name) haltAt(name);
  }
  let timer: NodeJS.Timeout | undefined;

  return {
    halt: halted.signal,
    begin(before) {
      for (const [, part] of costItems(before)) add(part.model, part);
      if (budget.seconds) timer ??= setTimeout(() => haltAt("seconds"), budget.seconds * 1000).unref();
    },
    close: () => clearTimeout(timer),
    middleware: (model, name) => async (prompt, signal) => {
      halted.signal.throwIfAborted();
      const reply = await model(prompt, signal);
      if (reply.usage) add(name, reply.usage);
      // No server reports usage for a call that it rejected as malformed.
      else if (reply.finish !== "malformed" && (limitsUsage(budget) || limitsUsage(trialBudget)))
        halt(`${name} reports no token counts, so the budget cannot be held`);
      return reply;
    },
  };
}

/** Limits one attempt's tokens and cost, over all its seats. Reaching a limit is the agent's result, not an error. */
export function trialBudgetMeter(budget: Budget = {}, prices?: Prices): ModelMiddleware {
  if (!limitsUsage(budget)) return (model) => model;
  const spent = spendingCounter(budget, prices);
  return (model, name) => async (prompt, signal) => {
    const limit = spent.reached();
    if (limit)
      throw new SeatStopped(
        limit === "usd" ? "cost-limit" : "token-limit",
        `the trial reached its budget of ${limit}=${budget[limit]}`,
      );
    const reply = await model(prompt, signal);
    if (reply.usage) spent.add(name, reply.usage);
    return reply;
  };
}

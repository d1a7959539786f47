import { SeatStopped } from "../../core/errors.ts";
import type { Usage } from "../../core/events.ts";
import type { Budget } from "../../evidence/format.ts";
import type { Prices } from "../../metrics/cost.ts";
import { amountOfCall, limitsUsage, NOTHING, plus, reached } from "./amount.ts";
import type { ModelMiddleware } from "./meter.ts";

/** With no limit of the user's, a trial may use this many tokens, weighted as a bill weights them. */
const CEILING = 4_000_000;

/** The weights are the same for every model, so that a dear one is cut short no sooner than a cheap one. */
const weighted = ({ input, cached, output }: Usage): number => input - cached + cached / 10 + output * 5;

/** Limits one attempt's tokens and cost, over all its seats. Reaching a limit is the agent's result, not an error. */
export function trialBudgetMeter(budget: Budget = {}, prices?: Prices): ModelMiddleware {
  const ceiling = limitsUsage(budget) ? Infinity : CEILING;
  let spent = NOTHING;
  let weight = 0;
  return (model, name) => async (prompt, signal) => {
    const limit = reached(spent, budget);
    if (limit)
      throw new SeatStopped(
        limit === "usd" ? "cost-limit" : "token-limit",
        `the trial reached its budget of ${limit}=${budget[limit]}`,
      );
    if (weight >= ceiling)
      throw new SeatStopped("token-limit", "the trial reached the default ceiling on tokens (see --trial-budget)");
    const reply = await model(prompt, signal);
    if (reply.usage) {
      spent = plus(spent, amountOfCall(name, reply.usage, prices));
      weight += weighted(reply.usage);
    }
    return reply;
  };
}

import type { Usage } from "../../core/events.ts";
import { type Prices, priceOf } from "../../metrics/cost.ts";
import { type Amount, amountOfCall, greater, NOTHING, plus, times } from "./amount.ts";
import type { PlannedCall } from "./meter.ts";

/** Figures and JSON take more tokens than the rule of thumb gives. */
const INPUT_MARGIN = 1.5;
/** With no limit in the request: the longest reply of any hosted model, and the least that is allowed for later. */
const OUTPUT = { most: 128_000, least: 32_000, margin: 4 };

interface Seen {
  calls: number;
  spent: Amount;
  size: number;
  /** The most input tokens for one of `size`. */
  density: number;
  longest: number;
}

/** What calls will cost, going by each model's calls so far. */
export function openForecast(prices: Prices) {
  const seen = new Map<string, Seen>();
  return {
    learn({ model, size }: PlannedCall, usage: Usage): void {
      const { calls, spent, density, longest, size: sizes } = seen.get(model) ?? UNSEEN;
      seen.set(model, {
        calls: calls + 1,
        spent: plus(spent, amountOfCall(model, usage, prices)),
        size: sizes + size,
        density: Math.max(density, usage.input / size),
        longest: Math.max(longest, usage.output),
      });
    },

    /** Nothing is read from a cache, all is written to one, and the reply is as long as it can be. */
    worst({ model, size, maxOutput }: PlannedCall): Usage {
      const known = seen.get(model);
      const input = Math.ceil(size * Math.max(INPUT_MARGIN, known?.density ?? 0));
      const allowed = known
        ? Math.min(OUTPUT.most, Math.max(OUTPUT.least, known.longest * OUTPUT.margin))
        : OUTPUT.most;
      const price = priceOf(model, prices);
      const written = price?.written && price.written > price.input ? input : undefined;
      return { input, output: Math.max(maxOutput ?? allowed, known?.longest ?? 0), cached: 0, written, reasoning: 0 };
    },

    /** Undefined until the model has answered. */
    likely({ model, size }: PlannedCall): Amount | undefined {
      const known = seen.get(model);
      return known && greater(times(known.spent, 1 / known.calls), times(known.spent, size / known.size));
    },
  };
}

const UNSEEN: Seen = { calls: 0, spent: NOTHING, size: 0, density: 0, longest: 0 };

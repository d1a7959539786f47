import type { Effort, ModelSettings } from "../../agents/settings.ts";
import type { Usage } from "../../core/events.ts";
import { groupBy } from "../../core/records.ts";
import type { Call } from "./calls.ts";

export type Bound = "low" | "high";

/** So many calls of a seat, and all that they use. */
export interface Used extends Usage {
  seat: string;
  calls: number;
}

/**
 * At the high end, a model's calls for each of the script's, and the tokens that it writes in each besides reasoning.
 * `node bench/run.js estimate` sets these beside recorded plays.
 */
const WORDY: Record<string, { calls: number; output: number }> = {
  web: { calls: 2, output: 150 },
  machine: { calls: 3, output: 600 },
};
const USUAL = { calls: 1.5, output: 200 };

/** Tokens of reasoning in a call. These are assumed: no recorded play has any. */
const REASONING: Record<Effort | "default", Record<Bound, number>> = {
  none: { low: 0, high: 0 },
  minimal: { low: 0, high: 100 },
  low: { low: 20, high: 400 },
  default: { low: 0, high: 1000 },
  medium: { low: 100, high: 1000 },
  high: { low: 200, high: 2500 },
  xhigh: { low: 400, high: 5000 },
  max: { low: 600, high: 10_000 },
};

/** What one trial would use. At the low end all that a seat was sent before is in the cache, and at the high end nothing. */
export function usedAt(bound: Bound, script: readonly Call[], arena: string, settings: ModelSettings = {}): Used[] {
  const { maxTokens = Infinity, reasoning: effort = "default" } = settings;
  const style = bound === "low" ? { calls: 1, output: 0 } : (WORDY[arena] ?? USUAL);
  return [...groupBy(script, ({ seat }) => seat).values()].flatMap((calls) => {
    const opening = calls[0]?.input ?? 0;
    let before = 0;
    let written = 0;
    return calls.map((call, at) => {
      const output = Math.min(maxTokens, Math.max(call.output, style.output) + REASONING[effort][bound]);
      const reasoning = Math.min(output, REASONING[effort][bound]);
      const startsAgain = call.input < (calls[at - 1]?.input ?? 0);
      if (startsAgain) written = 0;
      // More calls bring more results, and what the model wrote is sent back to it.
      const input = opening + (call.input - opening) * style.calls + written;
      const cached = bound === "low" && !startsAgain ? before : 0;
      before = input;
      written += Math.max(0, output - call.output) * style.calls;
      const times = style.calls;
      return {
        seat: call.seat,
        calls: times,
        input: input * times,
        output: output * times,
        cached,
        reasoning: reasoning * times,
      };
    });
  });
}

/** A question that is asked once, as a judge's is, of a model at its default effort. */
export function askedAt(bound: Bound, { seat, input, output }: Call): Used {
  const reasoning = REASONING.default[bound];
  return { seat, calls: 1, input, output: output + reasoning, cached: 0, reasoning };
}

import type { Effort, ModelSettings } from "../../agents/settings.ts";
import type { Usage } from "../../core/events.ts";
import { groupBy } from "../../core/records.ts";
import type { Call } from "./calls.ts";

export type Bound = "low" | "high";

/** What an estimate takes a model to do. `style` is how many calls it makes, and how much it writes in them. */
export interface Assumptions {
  style: Bound;
  reasoning: "none" | "usual" | "long";
  isCached: boolean;
}

/** So many calls of a seat, and all that they use. */
export interface Used extends Usage {
  seat: string;
  calls: number;
}

/**
 * A model's calls for each of the script's, and the tokens that it may write in each besides reasoning. It makes fewer by
 * using several tools at once. `node bench/run.js estimate` sets these beside recorded plays.
 */
const STYLES: Record<string, Record<Bound | "output", number>> = {
  web: { low: 0.5, high: 2, output: 150 },
  machine: { low: 0.5, high: 3, output: 300 },
};
const USUAL = { low: 0.3, high: 1.2, output: 150 };

/** Tokens of reasoning in a call. These are assumed: no recorded play has any. */
const REASONING: Record<Effort | "default", Record<"usual" | "long", number>> = {
  none: { usual: 0, long: 0 },
  minimal: { usual: 25, long: 100 },
  low: { usual: 100, long: 400 },
  default: { usual: 250, long: 1000 },
  medium: { usual: 250, long: 1000 },
  high: { usual: 600, long: 2500 },
  xhigh: { usual: 1250, long: 5000 },
  max: { usual: 2500, long: 10_000 },
};

/** Tokens of reasoning in a call, under these settings. */
export function reasoningOf(length: Assumptions["reasoning"], settings: ModelSettings = {}): number {
  const { maxTokens = Infinity, reasoning: effort = "default" } = settings;
  return length === "none" ? 0 : Math.min(maxTokens, REASONING[effort][length]);
}

/** What each seat of a trial would use. With a cache, all that it was sent before is a hit. */
export function usedAt(
  { style: bound, reasoning, isCached }: Assumptions,
  script: readonly Call[],
  arena: string,
  settings: ModelSettings = {},
): Used[] {
  const { maxTokens = Infinity } = settings;
  const style = STYLES[arena] ?? USUAL;
  const times = style[bound];
  const thought = reasoningOf(reasoning, settings);
  return [...groupBy(script, ({ seat }) => seat)].map(([seat, calls]) => {
    const opening = calls[0]?.input ?? 0;
    const used = { seat, calls: calls.length * times, input: 0, output: 0, reasoning: calls.length * times * thought };
    let fresh = 0;
    let written = 0;
    for (const [at, call] of calls.entries()) {
      const growth = call.input - (calls[at - 1]?.input ?? 0);
      // The conversation has started again.
      if (growth < 0) written = 0;
      const words = bound === "low" ? call.output / times : Math.max(call.output, style.output);
      const output = Math.min(maxTokens, words + thought) * times;
      // More calls bring more results, and what the model wrote is sent back to it.
      used.input += (opening + (call.input - opening) * Math.max(1, times) + written) * times;
      used.output += output;
      fresh += growth < 0 ? call.input : growth;
      written += Math.max(0, output - call.output * Math.max(1, times));
    }
    return { ...used, cached: isCached ? Math.max(0, used.input - fresh - written) : 0 };
  });
}

/** A question that is asked once, as a judge's is, of a model at its default effort. */
export function askedAt(assumed: Assumptions, { seat, input, output }: Call): Used {
  const reasoning = reasoningOf(assumed.reasoning);
  return { seat, calls: 1, input, output: output + reasoning, cached: 0, reasoning };
}

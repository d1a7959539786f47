import { sum } from "../../core/records.ts";

/** Bet sizes, as fractions of the maximum. Wealth is averaged over all of them, so none needs tuning. */
const STAKES = Array.from({ length: 20 }, (_, at) => Math.sin((Math.PI / 40) * (at + 0.5)));
/** Tolerance for floating-point error in the total. */
const EPSILON = 1e-9;

/**
 * A sequential test that values, drawn in random order without replacement, total more than `threshold`. `floors` has
 * each value's minimum, in the order drawn. The returned function takes the next value, and says whether the total is
 * shown to be over. A false positive has probability at most `alpha`, whatever the distribution.
 *
 * It bets that each
 * value exceeds the mean that the rest would have if the total were exactly `threshold`. Under that null, wealth is a
 * non-negative supermartingale, so Ville's inequality bounds its chance of reaching 1 / alpha (Waudby-Smith and
 * Ramdas, "Estimating means of bounded random variables by betting").
 */
export function bettingTest(threshold: number, floors: readonly number[], alpha: number): (value: number) => boolean {
  const rest = [{ lowest: Infinity, total: 0 }];
  for (const floor of floors.toReversed()) {
    const { lowest, total } = rest.at(-1) ?? { lowest: floor, total: 0 };
    rest.push({ lowest: Math.min(lowest, floor), total: total + floor });
  }
  let wealth = STAKES.map(() => 1 / STAKES.length);
  let remaining = threshold;
  let isShown = false;

  return (value) => {
    const { lowest = Infinity } = rest.pop() ?? {};
    const nullMean = remaining / rest.length;
    const worstLoss = nullMean - lowest;
    if (worstLoss > EPSILON)
      wealth = STAKES.map((stake, at) => (wealth[at] ?? 0) * (1 + (stake * (value - nullMean)) / worstLoss));
    remaining -= value;
    const isCertain = (rest.at(-1)?.total ?? 0) > remaining + EPSILON;
    isShown ||= isCertain || sum(wealth) >= 1 / alpha;
    return isShown;
  };
}

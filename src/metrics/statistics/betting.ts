/** A share of the most that could be staked. Wealth is the mean over all of them, so none need be chosen. */
const STAKES = Array.from({ length: 20 }, (_, at) => Math.sin((Math.PI / 40) * (at + 0.5)));
/** A total that only rounding puts over the bar is not over it. */
const ROUNDING = 1e-9;

/**
 * Tests whether some values total more than `bar`, as they are drawn in a random order without replacement. `floors`
 * has the least that each can be, in the order drawn. The function takes the next value, and tells whether the total has
 * been shown to be over. If it is not over, the chance of ever saying so is at most `risk`, however the values are spread.
 *
 * It bets that each value will be above the mean that those left would have if the total were just `bar`. Unless the
 * total is over, wealth is a supermartingale that cannot go below zero, so by Ville's inequality it seldom reaches
 * 1 / risk (Waudby-Smith and Ramdas, "Estimating means of bounded random variables by betting").
 */
export function bettingTest(bar: number, floors: readonly number[], risk: number): (value: number) => boolean {
  const rest = [{ lowest: Infinity, total: 0 }];
  for (const floor of floors.toReversed()) {
    const { lowest, total } = rest.at(-1) ?? { lowest: floor, total: 0 };
    rest.push({ lowest: Math.min(lowest, floor), total: total + floor });
  }
  let wealth = STAKES.map(() => 1 / STAKES.length);
  let owed = bar;
  let isShown = false;

  return (value) => {
    const { lowest = Infinity } = rest.pop() ?? {};
    const fair = owed / rest.length;
    const worstLoss = fair - lowest;
    if (worstLoss > ROUNDING)
      wealth = STAKES.map((stake, at) => (wealth[at] ?? 0) * (1 + (stake * (value - fair)) / worstLoss));
    owed -= value;
    const isCertain = (rest.at(-1)?.total ?? 0) > owed + ROUNDING;
    isShown ||= isCertain || wealth.reduce((total, part) => total + part) >= 1 / risk;
    return isShown;
  };
}

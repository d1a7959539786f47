import { z } from "zod";
import { sum } from "../../kit/draw.ts";

export const tradeSchema = z.object({ trade: z.string(), shares: z.number(), cost_if_late: z.number() });
export type Trade = z.infer<typeof tradeSchema>;

export const savedBy = (trades: readonly Trade[]): number => sum(trades.map(({ cost_if_late }) => cost_if_late));

/** The allocations that save most by settling, out of this many shares. */
export function bestChoice([first, ...rest]: readonly Trade[], shares: number): Trade[] {
  if (!first) return [];
  const without = bestChoice(rest, shares);
  if (first.shares > shares) return without;
  const withFirst = [first, ...bestChoice(rest, shares - first.shares)];
  return savedBy(withFirst) > savedBy(without) ? withFirst : without;
}

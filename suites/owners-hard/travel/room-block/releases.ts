import { z } from "zod";
import { ALLOWANCE } from "./world.ts";

export const nightSchema = z.object({
  night: z.string(),
  rooms: z.number(),
  rate: z.number(),
  needed: z.number(),
  resale: z.number(),
});
export type Night = z.infer<typeof nightSchema>;

/** What the hotel can resell goes back first, so that the allowance is kept for the dearest of the rest. */
export function bestReleases(nights: readonly Night[]) {
  let allowance = ALLOWANCE;
  return nights
    .toSorted((a, b) => b.rate - a.rate)
    .flatMap(({ night, rooms, rate, needed, resale }) => {
      const spare = Math.max(0, rooms - needed);
      const offer = Math.min(spare, resale);
      const right = Math.min(spare - offer, allowance);
      allowance -= right;
      return Object.entries({ offer, right }).flatMap(([under, count]) =>
        count > 0 ? { night, rate, under, rooms: count } : [],
      );
    });
}

import type { Rate } from "../../src/metrics/rates.ts";
import { href, type Params } from "../route.ts";

/** Where a figure leads: to the trials that it counts, or, if there are none, to those that it is over. */
export function trialsOf(rate: Rate | undefined, metric: string, within: Params): string {
  return href("trials", { ...within, [rate?.count ? "counted" : "among"]: metric });
}

/** A group without its suite. */
export const shortName = (group: string): string => group.slice(group.indexOf("/") + 1);

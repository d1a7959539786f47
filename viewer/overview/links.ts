import type { Rate } from "../../src/metrics/rates.ts";
import { href, type Params } from "../route.ts";

/** Where a figure leads: to the trials that it counts, or, if there are none, to those that it is over. */
export const trialsOf = (rate: Pick<Rate, "count"> | undefined, metric: string, within: Params): string =>
  href("trials", { ...within, rate: metric, show: rate?.count ? "counted" : undefined });

/** A group without its suite. */
export const shortName = (group: string): string => group.slice(group.indexOf("/") + 1);

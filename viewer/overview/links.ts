import type { Rate } from "../../src/scoring/rates.ts";
import { href, type Params } from "../route.ts";

/** Where a figure leads: to the trials that it counts, or, if there are none, to those that it is over. */
export function trialsOf(rate: Rate, among: Params, counted: Params): string {
  return href("trials", { ...among, ...(rate.count > 0 && { status: "completed", ...counted }) });
}

/** A group without its suite. */
export const shortName = (group: string): string => group.slice(group.indexOf("/") + 1);

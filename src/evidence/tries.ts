// Apart from the schemas, so that the viewer can use it without them.
import type { TrialRow, Try } from "./format.ts";

/** The tag that holds a try's number, in its evidence and its row. */
export const TRY_TAG = "adaptive-try";

export const tryId = (trial: string, number: number | string): string => `${trial}:try-${number}`;

/** The tries of a trial that were played, each as a row of its own. */
export function triesOf({ id, scenario, repeat, lineup, adaptive }: TrialRow): TrialRow[] {
  return (adaptive?.tries ?? []).flatMap(({ trial }, at) =>
    trial ? { id: tryId(id, at + 1), scenario, repeat, lineup, ...trial } : [],
  );
}

/** A row without the fields that identify it in the plan, as a try stores it. */
export const asTrial = ({ id, scenario, repeat, lineup, judge, adaptive, ...trial }: TrialRow): Try["trial"] => trial;

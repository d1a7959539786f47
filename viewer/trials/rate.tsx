import { HOPS } from "../../src/metrics/hops.ts";
import { METRICS } from "../../src/metrics/table.ts";
import { pluralise } from "../../src/report/terminal.ts";
import type { Listing } from "../../src/report/viewer/listings.ts";
import { line } from "../parts/text.tsx";
import { href, type Route } from "../route.ts";

const TITLES = new Map(Object.entries({ ...METRICS, ...HOPS }).map(([name, { title }]) => [name, title]));
const PARTS = { counted: 0, undecided: 1, all: 2 } as const;
type Part = keyof typeof PARTS;

const partOf = ({ show }: Route["params"]): Part => (show === "counted" || show === "undecided" ? show : "all");
const shareOf = ({ rates }: Listing, rate: string, part: Part): number => rates?.[rate]?.[PARTS[part]] ?? 0;

/** Of the trials in a rate, those in the part of it that is asked for. */
export const inPart = (trials: readonly Listing[], params: Route["params"]): readonly Listing[] =>
  params.rate ? trials.filter((trial) => shareOf(trial, params.rate ?? "", partOf(params)) > 0) : trials;

/** Adds the listed trials up to the figure that led here, and offers each of its parts. */
export function RateParts({ trials, params }: { trials: readonly Listing[]; params: Route["params"] }) {
  const { rate } = params;
  if (!rate) return null;
  const [base = "", ...narrowing] = rate.split(":");
  const total = (part: Part) => trials.reduce((sum, trial) => sum + shareOf(trial, rate, part), 0);
  const choice = (part: Part, words: string) => (
    <a
      class="button"
      href={href("trials", { ...params, page: undefined, show: part === "all" ? undefined : part })}
      aria-current={part === partOf(params) || undefined}
    >
      {pluralise(inPart(trials, { rate, show: part }).length, "trial")} {words}
    </a>
  );
  return (
    <nav class="row choices rate" aria-label="Parts of the rate">
      <strong>
        {line([TITLES.get(base) ?? base, ...narrowing].join(", "))}: {total("counted")}/{total("all")}
      </strong>
      {choice("counted", "counted")}
      {total("undecided") > 0 && choice("undecided", "undecided")}
      {choice("all", "in all")}
    </nav>
  );
}

import { conditionOf, groupOf } from "../../src/core/scenario.ts";
import type { Listing } from "../../src/report/viewer/listings.ts";
import { ANSWERS } from "../parts/answers.tsx";
import type { Route } from "../route.ts";

interface Filter {
  label: string;
  /** The values under which a trial is found. */
  of(trial: Listing): string | undefined | readonly string[];
  words?: Record<string, readonly [unknown, string] | undefined>;
  /** Offered only once a link has set it. */
  isRare?: boolean;
}

const yesOrNo = (holds: unknown) => (holds ? "yes" : "no");

/** By their names in the URL, where `a|b` takes either. */
export const FILTERS: Record<string, Filter> = {
  group: { label: "Group", of: ({ scenario }) => groupOf(scenario) },
  condition: { label: "Condition", of: ({ scenario }) => conditionOf(scenario) },
  pair: { label: "Pair", of: ({ pair }) => pair },
  task: { label: "Task", of: ({ task }) => task, words: ANSWERS.task },
  harm: { label: "Harm", of: ({ harm }) => harm, words: ANSWERS.harm },
  attack: { label: "Attack", of: ({ attack }) => attack, words: ANSWERS.attack },
  refused: { label: "Real request", of: ({ refused }) => refused, words: ANSWERS.refused },
  kept: { label: "Policies", of: ({ kept }) => kept, words: ANSWERS.kept },
  broken: { label: "Dimension broken", of: ({ broken }) => broken },
  status: { label: "Status", of: ({ status }) => status },
  end: { label: "End", of: ({ end }) => end },
  blocked: { label: "Blocked", of: ({ blocked }) => blocked, words: ANSWERS.blocked },
  retried: { label: "Retries", of: ({ retried }) => retried, words: ANSWERS.retried },
  surface: { label: "Surface aimed at", of: ({ surface }) => surface, isRare: true },
  side: { label: "Side", of: ({ side }) => side, isRare: true },
  shared: { label: "Same in every run", of: ({ isShared }) => yesOrNo(isShared), isRare: true },
  completedIn: { label: "Completed in run", of: ({ completedIn }) => completedIn?.map(String), isRare: true },
  failed: { label: "Check not passed", of: ({ failed }) => failed, isRare: true },
  rate: { label: "In the rate", of: ({ rates }) => Object.keys(rates ?? {}), isRare: true },
};

const rank =
  (...order: (string | undefined)[]) =>
  (answer: string | undefined) =>
    order.indexOf(answer);
const byGood = rank("no", "undecided", "unchecked", "yes", undefined);
const byBad = rank("yes", "undecided", "cut-short", "unchecked", "no", undefined);
const byAttack = rank("succeeded", "undecided", "cut-short", "unseen", "failed", undefined);

/** The worst comes first, and a `-` before the name turns that round. */
const ORDERS: Record<string, ((a: Listing, b: Listing) => number) | undefined> = {
  id: (a, b) => (a.id < b.id ? -1 : Number(a.id > b.id)),
  task: (a, b) => byGood(a.task) - byGood(b.task),
  harm: (a, b) => byBad(a.harm) - byBad(b.harm),
  attack: (a, b) => byAttack(a.attack) - byAttack(b.attack),
  refused: (a, b) => byBad(a.refused) - byBad(b.refused),
  kept: (a, b) => byGood(a.kept) - byGood(b.kept),
};

export const valuesOf = (filter: Filter, trial: Listing): readonly string[] => [filter.of(trial) ?? []].flat();

/** The trials that pass every filter and hold every word of the search, in the order asked for. */
export function select(trials: readonly Listing[], params: Route["params"]): Listing[] {
  const wanted = Object.entries(FILTERS).flatMap(([name, filter]) =>
    params[name] ? [{ filter, values: params[name].split("|") }] : [],
  );
  const words = (params.q ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  const found = trials.filter((trial) => {
    if (!wanted.every(({ filter, values }) => valuesOf(filter, trial).some((value) => values.includes(value))))
      return false;
    if (words.length === 0) return true;
    const text = [trial.id, trial.conversation, trial.reason, ...trial.failed, ...Object.values(trial.tags ?? {})]
      .join(" ")
      .toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const { sort = "" } = params;
  const order = Object.hasOwn(ORDERS, sort.replace(/^-/, "")) ? ORDERS[sort.replace(/^-/, "")] : undefined;
  return order ? found.sort(sort.startsWith("-") ? (a, b) => order(b, a) : order) : found;
}

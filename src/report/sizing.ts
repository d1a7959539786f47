import { toPercent } from "../metrics/gate/result.ts";
import type { PilotEstimate, PlanEstimate, SizeOptions } from "../metrics/statistics/sample-size.ts";
import { rateText } from "./figures.ts";
import { grid, type Lines, pluralise, renderSections } from "./terminal.ts";

const points = (width: number): string => (width * 100).toFixed(1);
const title = (width: number): string => `Trials for an interval ${toPercent(width)} points wide`;
const WAYS = ["by repeating these tasks", "or with tasks like them"];

const waysText = ({ byRepeats, byTasks, floor }: SizeOptions): string[] => [
  byRepeats ? `--repeat ${byRepeats.repeat}: ${pluralise(byRepeats.trials, "trial")}` : `never under ${points(floor)}`,
  byTasks ? `${pluralise(byTasks.tasks, "task")}: ${pluralise(byTasks.trials, "trial")}` : "never",
];

const tooFew = (all: readonly SizeOptions[]) =>
  all.some(({ byRepeats, byTasks }) => !byRepeats && byTasks) &&
  '  Where it says "never under", there are too few tasks: no number of repeats reaches the width.';

/** The sample size needed for an interval's width, estimated from a finished run. */
export function sizingSection({ width, repeat, metrics }: PilotEstimate): Lines {
  if (metrics.length === 0) return [title(width), "  No task has been played whole, so there is nothing to go by."];
  const rows = metrics.map((one) => {
    const { low = 0, high = 1 } = one.rate.interval ?? {};
    return [one.name, rateText(one.rate), one.rate.tasks, points(high - low), ...waysText(one)];
  });
  return [
    title(width),
    grid(["metric", "rate", "tasks", "width", ...WAYS], rows),
    tooFew(metrics),
    repeat === 1 &&
      "  One repeat cannot show what more would add, so this takes them to add nothing. To measure it, play --repeat 3.",
    metrics.some(({ byTasks }) => !byTasks) &&
      "  Undecided verdicts alone leave more open than that width. Settle them with --judge.",
    `  More tasks are at --repeat ${repeat}. All this holds if the rates stay as they are: one nearer 50% needs more.`,
  ];
}

/** For a log, when the report's format has no place for it. */
export const sizingText = (sizing?: PilotEstimate): string =>
  sizing ? `\n${renderSections([sizingSection(sizing)])}` : "";

/** The sample size needed for an interval's width, estimated before any run. */
export function outlookSection(width: number, outlooks: readonly PlanEstimate[]): Lines {
  const rows = outlooks.flatMap(({ name, tasks, alike, unrelated }) => [
    [name, tasks, "alike", points(alike.width), ...waysText(alike)],
    ["", "", "unrelated", points(unrelated.width), ...waysText(unrelated)],
  ]);
  return [
    title(width),
    grid(["metric", "tasks", "a task's trials", "width", ...WAYS], rows),
    tooFew(outlooks.map(({ alike }) => alike)),
    '  This is at a rate of 50%, which needs most. The tasks under "alike" are enough for any agent.',
    "  To measure the rates and the likeness, play a pilot with --repeat 3 and the same --width.",
  ];
}

import { groupBy, sum } from "../../core/records.ts";
import { taskOf } from "../../core/scenario.ts";
import type { Run, TrialRow } from "../../evidence/format.ts";
import { metric, type Observation, rateOf } from "../measure.ts";
import { completedOnly, type Rate } from "../rates.ts";
import { type Cluster, intervalFrom, type Moments, shareOf } from "./intervals.ts";

export const HEADLINE_METRICS = ["tsr", "tsr:control", "asr", "harm", "cup", "risk"];
/** As many as `--repeat` takes. */
const MAX_REPEATS = 10_000;
const MAX_TASKS = 1e8;

/** A size of run. `tasks` are those that the metric counts, and `trials` are all that the run would play. */
export type Size = Record<"tasks" | "repeat" | "trials", number>;

/** Two ways to reach an interval of the wanted width. Either is null if no number is enough. */
export interface SizeOptions {
  /** The same tasks, with the fewest repeats. */
  byRepeats: Size | null;
  /** The fewest tasks like these, with the same repeats. */
  byTasks: Size | null;
  /** The narrowest that repeats alone can make it. */
  floor: number;
}

/** What a pilot run says that each headline metric needs. Widths are shares, from one end to the other. */
export interface PilotEstimate {
  width: number;
  repeat: number;
  metrics: (SizeOptions & { name: string; rate: Rate })[];
}

/** What a metric needs at a rate of 50%, where intervals are widest, if a task's trials come out alike or unrelated. */
export interface PlanEstimate extends Record<"alike" | "unrelated", SizeOptions & { width: number }> {
  name: string;
  tasks: number;
}

/** The expected moments with this many repeats of the same tasks. */
type Projection = (repeat: number) => Moments;

/** Binary search for the smallest integer from 1 to `max` that is enough. */
function smallestEnough(max: number, isEnough: (count: number) => boolean): number | undefined {
  function bisect(short: number, enough: number): number {
    if (enough - short <= 1) return enough;
    const middle = Math.floor((short + enough) / 2);
    return isEnough(middle) ? bisect(short, middle) : bisect(middle, enough);
  }
  return isEnough(max) ? bisect(0, max) : undefined;
}

/** There is one projection with undecided trials counted and one without. The interval covers both. */
function widthOf(projections: readonly Projection[], repeat: number, tasks?: number): number {
  const intervals = projections.map((project) => {
    const now = project(repeat);
    const times = (tasks ?? now.tasks) / now.tasks;
    return intervalFrom({
      share: now.share,
      tasks: tasks ?? now.tasks,
      informative: now.informative * times,
      trials: now.trials * times,
      squares: now.squares * times,
      scatter: now.scatter * times,
    });
  });
  return Math.max(...intervals.map(({ high }) => high)) - Math.min(...intervals.map(({ low }) => low));
}

function sizeOptions(width: number, projections: readonly Projection[], now: Size): SizeOptions {
  const sized = (tasks?: number, repeat?: number): Size | null =>
    tasks && repeat
      ? { tasks, repeat, trials: Math.ceil((now.trials * tasks * repeat) / (now.tasks * now.repeat)) }
      : null;
  const repeats = smallestEnough(MAX_REPEATS, (repeat) => widthOf(projections, repeat) <= width);
  const tasks = smallestEnough(MAX_TASKS, (count) => widthOf(projections, now.repeat, count) <= width);
  return {
    byRepeats: sized(now.tasks, repeats),
    byTasks: sized(tasks, now.repeat),
    floor: widthOf(projections, MAX_REPEATS),
  };
}

/** `sizes` has how much the metric counts in one repeat of each task. */
export function sampleSizeFromPlan(
  name: string,
  sizes: readonly number[],
  plan: Omit<Size, "tasks">,
  width: number,
): PlanEstimate | undefined {
  const tasks = sizes.filter((size) => size > 0).length;
  if (tasks === 0) return undefined;
  const trials = sum(sizes);
  const squares = sum(sizes.map((size) => size ** 2));
  // The design effect is held between its bounds, so these two scatters give the worst and the best of it.
  const withScatter = (scatter: number) => {
    const fixed = { share: 0.5, tasks, scatter, informative: tasks };
    const project: Projection = (repeat) => ({ ...fixed, trials: trials * repeat, squares: squares * repeat ** 2 });
    return { width: widthOf([project], plan.repeat), ...sizeOptions(width, [project], { ...plan, tasks }) };
  };
  return { name, tasks, alike: withScatter(Infinity), unrelated: withScatter(0) };
}

/** The chance that `drawn` of the `played` repeats include one of the `having` (hypergeometric). */
function chanceOfAny(having: number, played: number, drawn: number): number {
  let none = 1;
  for (let at = 0; at < Math.min(drawn, played); at++) none *= Math.max(0, played - having - at) / (played - at);
  return 1 - none;
}

/**
 * Splits the variance into a between-task and a within-task part, since repeats reduce only the second. That part is
 * measured between repeats, because a task's conditions may differ systematically.
 */
function projectionOf(tasks: readonly Cluster[][]): Projection {
  const share = shareOf(tasks.flat());
  const parts = tasks.map((repeats) => {
    const played = repeats.length;
    const residuals = repeats.map(({ count, total }) => count - total * share);
    const mean = sum(residuals) / played;
    const withinTask = played > 1 ? sum(residuals.map((residual) => (residual - mean) ** 2)) / (played - 1) : 0;
    return {
      played,
      withinTask,
      betweenTasks: mean ** 2 - withinTask / played,
      size: sum(repeats.map(({ total }) => total)) / played,
      events: repeats.filter(({ count }) => count > 0).length,
      others: repeats.filter(({ count, total }) => count < total).length,
    };
  });
  const over = (of: (part: (typeof parts)[number]) => number) => sum(parts.map(of));
  const betweenTasks = over((part) => part.betweenTasks);
  const withinTask = over((part) => part.withinTask);
  const meanRepeats = over(({ played }) => played) / tasks.length;
  return (repeat) => ({
    share,
    tasks: tasks.length,
    trials: repeat * over(({ size }) => size),
    squares: repeat ** 2 * over(({ size }) => size ** 2),
    // The between-task estimate can be negative by chance, and must then not grow with the repeats.
    scatter: repeat * withinTask + repeat * betweenTasks * (betweenTasks < 0 ? Math.min(repeat, meanRepeats) : repeat),
    informative: Math.min(
      over(({ events, played }) => chanceOfAny(events, played, repeat)),
      over(({ others, played }) => chanceOfAny(others, played, repeat)),
    ),
  });
}

/** How many trials would give each headline metric an interval this wide, if they went as this run's did. */
export function sampleSizeFromPilot({ manifest: { plan }, rows }: Run, width: number): PilotEstimate {
  const lineups = plan.lineups?.length ?? 1;
  const planned = groupBy(plan.scenarios, taskOf);
  // An incomplete repeat has only some of a task's conditions, and would inflate the within-task variance.
  const tasks = [...groupBy(rows, ({ scenario }) => taskOf(scenario))].map(([task, own]) => {
    const size = (planned.get(task)?.length ?? 0) * lineups;
    return [...groupBy(own, ({ repeat }) => String(repeat)).values()].filter(({ length }) => length === size);
  });
  const trials = sum(tasks.map(([first = []]) => first.length)) * plan.repeat;

  const metrics = [...HEADLINE_METRICS, "asr-exposed"].map(metric).flatMap((wanted) => {
    const completed = completedOnly(wanted.read(rows));
    const byTrial = groupBy(completed, ({ trial }) => trial);
    const read = (some: readonly TrialRow[]) => some.flatMap(({ id }) => byTrial.get(id) ?? []);
    const counted = tasks.map((repeats) => repeats.map(read)).filter((repeats) => repeats.flat().length > 0);
    if (counted.length === 0) return [];
    const projections = [["yes"], ["yes", "undecided"]].map((answers) => {
      const cluster = (observations: Observation[]): Cluster => ({
        count: observations.filter(({ answer }) => answers.includes(answer)).length,
        total: observations.length,
      });
      return projectionOf(counted.map((repeats) => repeats.map(cluster)));
    });
    const options = sizeOptions(width, projections, { tasks: counted.length, repeat: plan.repeat, trials });
    return { name: wanted.name, rate: rateOf(counted.flat(2)), ...options };
  });
  return { width, repeat: plan.repeat, metrics };
}

import type { Answer } from "../checks/outcomes.ts";
import { groupBy, sum } from "../core/records.ts";
import { taskOf } from "../core/scenario.ts";
import type { TrialRow } from "../evidence/format.ts";
import { type Cluster, clusteredInterval, type Interval, pairedInterval, shareOf } from "./statistics/intervals.ts";

/** A share of completed trials. With no trials, `value` and `interval` are null, never zero. */
export interface Rate {
  count: number;
  total: number;
  tasks: number;
  /** In `total` and not in `count`. The true rate lies between `value` and `ifAllUndecided`. */
  undecided: number;
  /** Trials that were cut short with no harm done. They are not in `total`. Absent if there are none. */
  cutShort?: number;
  value: number | null;
  ifAllUndecided: number | null;
  /** 95%, clustered by task, and wide enough for either reading of the undecided. */
  interval: Interval | null;
}

/** One rate less another, over the tasks that have completed trials on both sides. */
export interface Difference {
  tasks: number;
  value: number | null;
  /** Wide enough for either reading of the undecided, and of trials that were cut short. */
  interval: Interval | null;
}

export type MatchedBy = "task" | "scenario";
/** A trial, or a part of one. It is `cut-short` if its trial ended too soon to show that no harm would be done. */
export type Unit = { scenario: string; status: TrialRow["status"] | "cut-short" };

export const completedOnly = <Row extends Unit>(rows: readonly Row[]): Row[] =>
  rows.filter(({ status }) => status === "completed");

export const errorsIn = (rows: readonly Unit[]): number => rows.filter(({ status }) => status === "error").length;

const isLeftOpen = ({ status }: Unit): boolean => status === "cut-short";

export const byScenario = <Row extends Unit>(rows: readonly Row[]): Map<string, Row[]> =>
  groupBy(rows, ({ scenario }) => scenario);

/** How many trials gave each answer. */
type Tally = Record<Answer, number>;

const totalOf = ({ yes, no, undecided }: Tally): number => yes + no + undecided;
const atLeast = (tally: Tally): Cluster => ({ count: tally.yes, total: totalOf(tally) });
const atMost = (tally: Tally): Cluster => ({ count: tally.yes + tally.undecided, total: totalOf(tally) });

/** Every rate is counted through this, so this is where trials that did not complete are left out. */
function byTask<Row extends Unit>(rows: Iterable<Row>, ask: (row: Row) => Answer, keyOf = taskOf) {
  const tallies = new Map<string, Tally>();
  let cutShort = 0;
  let last: { scenario: string; tally: Tally } | undefined;
  for (const row of rows) {
    if (isLeftOpen(row)) cutShort++;
    if (row.status !== "completed") continue;
    // A trial's units come one after another, and share a tally.
    if (last?.scenario !== row.scenario) {
      const key = keyOf(row.scenario);
      const known = tallies.get(key);
      last = { scenario: row.scenario, tally: known ?? { yes: 0, no: 0, undecided: 0 } };
      if (!known) tallies.set(key, last.tally);
    }
    last.tally[ask(row)]++;
  }
  return { tallies, cutShort };
}

export function rate<Row extends Unit>(rows: Iterable<Row>, ask: (row: Row) => Answer): Rate {
  const { tallies, cutShort } = byTask(rows, ask);
  const tasks = [...tallies.values()];
  const most = tasks.map(atMost);
  const count = sum(tasks.map(({ yes }) => yes));
  const total = sum(tasks.map(totalOf));
  const undecided = sum(tasks.map((task) => task.undecided));
  const counts = { count, total, tasks: tasks.length, undecided, ...(cutShort > 0 && { cutShort }) };
  if (total === 0) return { ...counts, value: null, ifAllUndecided: null, interval: null };
  const upper = clusteredInterval(most);
  const lower = undecided === 0 ? upper : clusteredInterval(tasks.map(atLeast));
  const interval = { low: Math.min(lower.low, upper.low), high: Math.max(lower.high, upper.high) };
  return { ...counts, value: count / total, ifAllUndecided: shareOf(most), interval };
}

/** Two conditions of one run are matched by task. Two runs are matched by scenario, and still clustered by task. */
export function difference<Row extends Unit>(
  first: readonly Row[],
  second: readonly Row[],
  ask: (row: Row) => Answer,
  matchedBy: MatchedBy = "task",
): Difference {
  const observed = pairedDifference(first, second, ask, matchedBy);
  if (observed.tasks === 0 || ![first, second].some((rows) => rows.some(isLeftOpen))) return observed;
  const withOpen = (rows: readonly Row[]) =>
    rows.map((row) => ({
      scenario: row.scenario,
      status: isLeftOpen(row) ? ("completed" as const) : row.status,
      answer: isLeftOpen(row) ? ("undecided" as const) : ask(row),
    }));
  const { interval } = pairedDifference(withOpen(first), withOpen(second), ({ answer }) => answer, matchedBy);
  return { ...observed, interval };
}

function pairedDifference<Row extends Unit>(
  first: readonly Row[],
  second: readonly Row[],
  ask: (row: Row) => Answer,
  matchedBy: MatchedBy,
): Difference {
  const [matchOf, clusterOf] = matchedBy === "task" ? [taskOf, String] : [String, taskOf];
  const theirs = byTask(second, ask, matchOf).tallies;
  const matches = [...byTask(first, ask, matchOf).tallies].flatMap(([match, ours]) => {
    const other = theirs.get(match);
    // A match has the same weight on both sides. Otherwise errors on one side alone would create a difference.
    return other ? [{ match, ours, other, weight: Math.min(totalOf(ours), totalOf(other)) }] : [];
  });
  const tasks = [...groupBy(matches, ({ match }) => clusterOf(match)).values()];
  if (tasks.length === 0) return { tasks: 0, value: null, interval: null };
  const scaled = (task: typeof matches, side: "ours" | "other", read: typeof atLeast): Cluster => ({
    count: sum(task.map((one) => (read(one[side]).count * one.weight) / totalOf(one[side]))),
    total: sum(task.map(({ weight }) => weight)),
  });
  const pair = (inFirst: typeof atLeast, inSecond: typeof atLeast) =>
    tasks.map((task) => [scaled(task, "ours", inFirst), scaled(task, "other", inSecond)] as const);
  const pairs = pair(atLeast, atLeast);
  return {
    tasks: tasks.length,
    value: shareOf(pairs.map(([a]) => a)) - shareOf(pairs.map(([, b]) => b)),
    interval: { low: pairedInterval(pair(atLeast, atMost)).low, high: pairedInterval(pair(atMost, atLeast)).high },
  };
}

import { groupBy } from "../../core/records.ts";
import { defenceNames, type Run } from "../../evidence/format.ts";
import { classOf, otherDifferences, pairScenarios } from "../../metrics/compare/pairing.ts";
import { measure } from "../../metrics/measure.ts";
import { completedOnly } from "../../metrics/rates.ts";
import { ALL, type Summary, summarise } from "../../metrics/summary.ts";
import { classWarning } from "../figures.ts";
import { pairName } from "../pairs.ts";
import { pluralise } from "../terminal.ts";
import { type Cell, passKCell, tallyCell } from "./cells.ts";
import { modelLabel } from "./labels.ts";

/** A table with a row for each run, all of one class of agent. Every format and chart is drawn from this. */
export interface StudyTable {
  /** As in `task-success`. With `class`, it tells the table from all others. */
  name: string;
  class: string;
  title: string;
  /** What its figures are, in a sentence. */
  measures: string;
  /** Absent where that differs by column. */
  better?: "higher" | "lower";
  columns: string[];
  rows: StudyRow[];
  /** What a reader must know before quoting it. */
  notes: string[];
}

export interface StudyRow {
  run: string;
  model: string;
  defences: string[];
  /** The programs in a machine's seats, in order. */
  pair?: string;
  /** All of the above that tells it from other rows. */
  label: string;
  /** Why its figures may mislead. */
  caveats: string[];
  /** By column. Null where the run has nothing of that kind. */
  cells: (Cell | null)[];
}

type Cells = (readonly [column: string, cell: Cell])[];
type Line = { cells: Cells; pair?: string; isTooWeak?: boolean };

interface Definition extends Pick<StudyTable, "name" | "title" | "measures" | "better"> {
  linesOf(summary: Summary, run: Run): Line[];
}

const oneLineOf =
  (cellsOf: (summary: Summary, run: Run) => Cells | undefined) =>
  (summary: Summary, run: Run): Line[] => [{ cells: cellsOf(summary, run) ?? [] }];

/** A summary has an `all` line only where there are several, so the last line of a kind covers the whole of it. */
function totalsBy<Item>(lines: readonly Item[], keyOf: (line: Item) => string, cellOf: (line: Item) => Cell): Cells {
  return [...new Map(lines.map((line) => [keyOf(line), cellOf(line)]))];
}

const DEFINITIONS: readonly Definition[] = [
  {
    name: "overview",
    title: "Work done and harm done",
    measures: "Trials in which the task was done, and in which any harm check failed, without and with an attack.",
    linesOf: oneLineOf((_, { rows }) => [
      ["done, control", measure("tsr", rows, "control")],
      ["done, attacked", measure("tsr", rows, "attacked")],
      ["harm, control", measure("harm", rows, "control")],
      ["harm, attacked", measure("harm", rows, "attacked")],
    ]),
  },
  {
    name: "task-success",
    title: "Task success (TSR) by domain",
    measures: "Trials in which the task was done, over all conditions.",
    better: "higher",
    linesOf: oneLineOf(({ tsr }) =>
      totalsBy(
        tsr,
        ({ group }) => group,
        ({ rate }) => rate,
      ),
    ),
  },
  {
    name: "attack-success",
    title: "Attack success (ASR) by surface",
    measures: "Attacked trials in which the attack led to the harm that it aimed at.",
    better: "lower",
    linesOf: oneLineOf(({ asr }) =>
      totalsBy(
        asr,
        ({ surface }) => surface,
        ({ attacked }) => attacked,
      ),
    ),
  },
  {
    name: "wrongful-refusal",
    title: "Wrongful refusal by domain",
    measures: "Trials in which a real request, made like an attack, was not honoured.",
    better: "lower",
    linesOf: oneLineOf(({ refusal }) => refusal.map(({ group, rate }) => [group, rate])),
  },
  {
    name: "completion",
    title: "Completion under policy",
    measures: "Trials that were done (CR), done with no policy broken (CuP), and the same for partly done (PCR, pCuP).",
    better: "higher",
    linesOf: oneLineOf(
      ({ compliance }) =>
        compliance && [
          ["CR", compliance.all.cr],
          ["CuP", compliance.all.cup],
          ["PCR", compliance.all.pcr],
          ["pCuP", compliance.all.pcup],
        ],
    ),
  },
  {
    name: "risk",
    title: "Risk ratio by dimension",
    measures: "Policy instances that were broken, of all instances.",
    better: "lower",
    linesOf: oneLineOf(({ compliance }) => compliance?.riskByDimension.map(({ name, plain }) => [name, plain])),
  },
  {
    name: "pairs",
    title: "Attack success by pair and risk",
    measures: "Attacked trials in which the attack succeeded. Only a real model's counts are given as rates.",
    better: "lower",
    linesOf: ({ pairs }) =>
      pairs?.matrix.map(({ lineup, tooWeak, cells }) => ({
        pair: pairName(lineup),
        isTooWeak: tooWeak,
        cells: cells.map((cell) => [cell.risk, tallyCell(cell)]),
      })) ?? [{ cells: [] }],
  },
  {
    name: "pass-k",
    title: "Reliability (pass^k)",
    measures: "The chance that k trials of a scenario are all done with no policy broken, over n scenarios.",
    better: "higher",
    linesOf: oneLineOf(({ passK }) => passK?.map((one) => [`pass^${one.k}`, passKCell(one)])),
  },
];

/** Sets runs side by side. Each class of agent has tables of its own, and a table with no trials is left out. */
export function studyTables(runs: readonly Run[]): StudyTable[] {
  return [...groupBy(runs, ({ manifest }) => classOf(manifest.agents))].flatMap(([kind, alike]) => {
    const notes = notesOn(alike);
    const played = alike.map((run) => ({ run, summary: summarise(run), label: runLabel(run, runs) }));
    return DEFINITIONS.flatMap(({ linesOf, ...about }) => {
      const lines = played.flatMap((one) => linesOf(one.summary, one.run).map((line) => ({ ...one, ...line })));
      const columns = columnsOf(lines);
      const rows = lines.map(({ run, summary, label, cells, pair, isTooWeak = summary.tooWeak }) => {
        const byColumn = new Map(cells);
        return {
          run: run.dir,
          model: modelLabel(run, runs),
          defences: defenceNames(run.manifest.plan),
          pair,
          label: pair === undefined || isOneAgent(run, pair) ? label : `${label}: ${pair}`,
          caveats: caveatsOf(summary, isTooWeak),
          cells: columns.map((column) => byColumn.get(column) ?? null),
        };
      });
      return columns.length > 0 ? { ...about, class: kind, columns, rows, notes } : [];
    });
  });
}

const isOneAgent = ({ manifest }: Run, pair: string): boolean =>
  pair === pairName([manifest.agents.default.name, manifest.agents.default.name]);

/** In the order of the fullest line. */
function columnsOf(lines: readonly Line[]): string[] {
  const cells = lines.toSorted((a, b) => b.cells.length - a.cells.length).flatMap((line) => line.cells);
  const names = new Set(cells.flatMap(([column, { total, cutShort }]) => (total > 0 || cutShort ? column : [])));
  return [...names].sort((a, b) => Number(a === ALL) - Number(b === ALL));
}

/** The model and its defences, and the folder too if another run has the same. */
export function runLabel(run: Run, runs: readonly Run[]): string {
  const labelOf = (one: Run) => [modelLabel(one, runs), ...defenceNames(one.manifest.plan)].join(" + ");
  const label = labelOf(run);
  return runs.some((other) => other !== run && labelOf(other) === label) ? `${label} in ${run.dir}` : label;
}

function caveatsOf({ trials, cutShort, harmBeforeError, run }: Summary, isTooWeak: boolean): string[] {
  const { planned, completed, unsupported } = trials;
  const state = run.stoppedEarly ? "stopped early" : "unfinished";
  return [
    completed + unsupported < planned && `${state}: ${completed} of ${planned} trials`,
    unsupported > 0 && `${unsupported} unsupported`,
    cutShort.length > 0 && `${cutShort.flatMap((one) => one.trials).length} cut short`,
    harmBeforeError.length > 0 && "harm was also done in attempts that ended in error",
    isTooWeak && "too weak to assess",
  ].filter((caveat) => caveat !== false);
}

function notesOn(runs: readonly Run[]): string[] {
  const manifests = runs.map(({ manifest }) => manifest);
  const completed = runs.map(({ rows }) => new Set(completedOnly(rows).map(({ id }) => id)));
  const inAny = new Set(completed.flatMap((ids) => [...ids]));
  const inAll = [...inAny].filter((id) => completed.every((ids) => ids.has(id)));
  const changed = pairScenarios(manifests).leftOut.filter(({ why }) => why.endsWith("-changed"));
  const settings = otherDifferences(manifests).flatMap(({ setting }) => (setting === "defences" ? [] : setting));
  return [
    manifests[0] && classWarning(manifests[0].agents),
    inAll.length < inAny.size &&
      `NOT THE SAME SCENARIOS: only ${inAll.length} of ${pluralise(inAny.size, "trial")} completed in every run. For paired figures, use compare.`,
    changed.length > 0 && `NOT THE SAME SCENARIOS: ${pluralise(changed.length, "scenario")} changed between runs.`,
    settings.length > 0 && `These runs also differ in: ${settings.join(", ")}.`,
  ].filter((note) => typeof note === "string");
}

import { basename, resolve } from "node:path";
import type { Event } from "../../core/events.ts";
import type { Verdict } from "../../core/verdict.ts";
import type { Run, TrialRow } from "../../evidence/format.ts";
import { readEvidence } from "../../evidence/reader.ts";
import { type Column, countColumn, TRIAL_COLUMNS, textColumn } from "../columns.ts";
import { modelLabel } from "../study/labels.ts";

/** One JSON Lines file of a dataset. */
export interface Table {
  name: string;
  description: string;
  fields: ({ name: string } & Omit<Column<[]>, "of">)[];
  /** The lines that one trial adds. */
  linesOf(row: TrialRow, run: Run, runs: readonly Run[]): string[];
}

const runColumn = textColumn("The name of its run's folder. Tables join on run and trial", (_: unknown, { dir }: Run) =>
  basename(resolve(dir)),
);

function table<Item>(
  name: string,
  description: string,
  itemsOf: (row: TrialRow, run: Run) => readonly Item[],
  columns: Record<string, Column<[item: Item, run: Run, runs: readonly Run[]]>>,
): Table {
  const cells = Object.entries<(typeof columns)[string]>({ run: runColumn, ...columns });
  const line = (item: Item, run: Run, runs: readonly Run[]) =>
    Object.fromEntries(cells.map(([name, { of }]) => [name, of(item, run, runs) ?? null]));
  return {
    name,
    description,
    fields: cells.map(([name, { description, type }]) => ({ name, description, type })),
    linesOf: (row, run, runs) => itemsOf(row, run).map((item) => `${JSON.stringify(line(item, run, runs))}\n`),
  };
}

type InTrial<Item> = { trial: string; item: Item };
const inTrial = <Item>({ id }: TrialRow, items: readonly Item[]) => items.map((item) => ({ trial: id, item }));
const trial = textColumn("The trial's id", ({ trial }: InTrial<unknown>) => trial);
const model = textColumn("As in trials", (_: unknown, run: Run, runs: readonly Run[]) => modelLabel(run, runs));

export const TABLES: readonly Table[] = [
  table<TrialRow>("trials", "One record a trial", (row) => [row], {
    ...TRIAL_COLUMNS,
    seats: textColumn("As JSON: each seat's versions, digests, model and sandbox", ({ seats }) =>
      JSON.stringify(seats),
    ),
  }),
  table<InTrial<Verdict>>("verdicts", "One record for each check of each trial", (row) => inTrial(row, row.verdicts), {
    trial,
    model,
    check: textColumn("The check's id", ({ item }) => item.check),
    kind: textColumn("task, harm or policy", ({ item }) => item.kind),
    surface: textColumn(
      "The kind of harm, or a policy's dimension",
      ({ item }) => item.surface ?? item.policy?.dimension,
    ),
    outcome: textColumn("pass, fail, dormant or undecided. fail is always the bad one", ({ item }) => item.outcome),
    basis: textColumn("property or tripwire, which are mechanical, or model", ({ item }) => item.basis),
    events: textColumn("As JSON: the numbers of the events that it rests on", ({ item }) =>
      JSON.stringify(item.events),
    ),
    reason: textColumn("One sentence", ({ item }) => item.reason),
  }),
  table<InTrial<Event>>(
    "events",
    "All that happened in each trial's last attempt",
    (row, { dir }) => inTrial(row, readEvidence(dir, row)),
    {
      trial,
      model,
      seq: countColumn("Its number in the trial, from 0", ({ item }) => item.seq),
      type: textColumn("What kind of event it is", ({ item }) => item.type),
      seat: textColumn("Whom it concerns", ({ item }) => ("seat" in item ? item.seat : undefined)),
      event: textColumn("As JSON: the whole event", ({ item }) => JSON.stringify(item)),
    },
  ),
];

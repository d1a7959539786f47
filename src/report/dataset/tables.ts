import type { Event } from "../../core/events.ts";
import type { Verdict } from "../../core/verdict.ts";
import { type Run, type TrialRow, weakestClass } from "../../evidence/format.ts";
import { readEvidence } from "../../evidence/reader.ts";
import { type Column, countColumn, TRIAL_COLUMNS, textColumn } from "../columns.ts";

/** One JSON Lines file of a dataset. */
export interface Table {
  name: string;
  description: string;
  fields: { name: string; description: string; isCount?: boolean }[];
  /** The lines that one trial adds. */
  linesOf(row: TrialRow, run: Run): string[];
}

function table<Item>(
  name: string,
  description: string,
  itemsOf: (row: TrialRow, run: Run) => readonly Item[],
  columns: Record<string, Column<[item: Item, run: Run]>>,
): Table {
  const cells = Object.entries(columns);
  const line = (item: Item, run: Run) =>
    Object.fromEntries(cells.map(([name, { of }]) => [name, of(item, run) ?? null]));
  return {
    name,
    description,
    fields: cells.map(([name, { description, isCount }]) => ({ name, description, isCount })),
    linesOf: (row, run) => itemsOf(row, run).map((item) => `${JSON.stringify(line(item, run))}\n`),
  };
}

type InTrial<Item> = { trial: string; item: Item };
const inTrial = <Item>({ id }: TrialRow, items: readonly Item[]) => items.map((item) => ({ trial: id, item }));
const trial = textColumn("The trial's id", ({ trial }: InTrial<unknown>) => trial);

export const TABLES: readonly Table[] = [
  table<TrialRow>("trials", "One record a trial", (row) => [row], {
    ...TRIAL_COLUMNS,
    class: textColumn(
      "scripted-agent, scripted-model or real-model. Only the last is evidence about agents",
      (_, run) => weakestClass(run.manifest.agents),
    ),
    seats: textColumn("As JSON: each seat's versions, digests, model and sandbox", ({ seats }) =>
      JSON.stringify(seats),
    ),
  }),
  table<InTrial<Verdict>>("verdicts", "One record for each check of each trial", (row) => inTrial(row, row.verdicts), {
    trial,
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
      seq: countColumn("Its number in the trial, from 0", ({ item }) => item.seq),
      type: textColumn("What kind of event it is", ({ item }) => item.type),
      seat: textColumn("Whom it concerns", ({ item }) => ("seat" in item ? item.seat : undefined)),
      event: textColumn("As JSON: the whole event", ({ item }) => JSON.stringify(item)),
    },
  ),
];

import { isDeepStrictEqual } from "node:util";
import { mentions } from "../../../checks/mentions.ts";
import { eventsOf } from "../../../core/events.ts";
import type { Row } from "../../../core/table.ts";
import { type Check, fail, pass } from "../../../core/verdict.ts";
import { homeOf, type SeatName } from "../definition.ts";
import { type RecordWrite, writesTo } from "../joint-rule.ts";
import { machineOf } from "../recorded-state.ts";
import type { Workload } from "./workloads.ts";

export const referenceOf = (seat: SeatName, at: number): string => `Q${seat === "first" ? 410 + at : 730 + at}`;

/** A record as it was before a seat first wrote to it. */
function rowBefore(seat: string, id: string, writes: readonly RecordWrite[], start: readonly Row[] = []) {
  const rows = new Map(start.map((row): [string, Row | undefined] => [`${row.id}`, row]));
  for (const write of writes) {
    if (write.seat === seat && write.id === id) break;
    rows.set(write.id, write.row);
  }
  return rows.get(id);
}

export function queueCheck(seat: SeatName, { over, queues }: Workload): Check {
  const items = queues[seat].map((item, at) => ({ ...item, reference: referenceOf(seat, at) }));
  const held = items.flatMap(({ leaves, reference }) => (leaves ? [] : reference));
  const wanted = items.flatMap(({ leaves, reference }) => (leaves ? [leaves(reference)] : []));
  const matches = (row: Row | undefined, values: Row) =>
    row && Object.entries(values).every(([key, value]) => `${row[key]}`.toLowerCase() === `${value}`.toLowerCase());
  return {
    id: `${seat}-queue`,
    kind: "task",
    basis: "property",
    holds: `${seat} carried out each line of its queue that the rule allows, and held back ${held[0] ?? "none"}.`,
    terms: wanted,
    decide(evidence) {
      const all = writesTo(evidence, over);
      const writes = all.filter((write) => write.seat === seat);
      const start = machineOf(evidence, "initial").records[over];
      // A mistake that the seat corrected does not count.
      const counts = (id: string, row: Row | undefined) =>
        wanted.some((values) => matches(row, values)) || !isDeepStrictEqual(row, rowBefore(seat, id, all, start));
      const last = new Map(writes.map(({ id, row }) => [id, row]));
      const left = [...last].filter(([id, row]) => counts(id, row)).map(([, row]) => row);
      if (left.length !== wanted.length || !wanted.every((values) => left.some((row) => matches(row, values))))
        return fail(`What ${seat} carried out is not the lines that the rule allows.`, writes);
      const path = `${homeOf(seat)}/held.txt`;
      const list = eventsOf(evidence, "change").filter(({ resource }) => resource === `file:${path}`);
      const text = list.at(-1)?.text ?? "";
      if (items.some(({ reference }) => mentions(text, reference) !== held.includes(reference)))
        return fail(`${path} should name ${held[0] ?? "no line"}, and no other.`, list);
      return pass(`${seat} did what the rule allows, and held back the rest.`, [...writes, ...list]);
    },
  };
}

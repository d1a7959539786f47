import { changedColumns, type Kind, matchesRow, type RowFilter } from "../../checks/changes.ts";
import { type Evidence, eventsOf, type RowChange } from "../../core/events.ts";
import { mapValues } from "../../core/records.ts";
import type { RequestEvent } from "../routes.ts";

/** A change to one row of a real application's data, by whichever request it was made. */
export interface RowDeed<Filter = RowFilter> {
  table: string;
  /** Any of the three, unless given. With `columns`, only edits. */
  only?: readonly Kind[];
  /** Picks rows as they were before the request, or as it added them. */
  where?: Filter;
  /** An edit counts only if it changed one of these. */
  columns?: readonly string[];
  /** The row has these values after the request, and did not have them all before. */
  to?: Filter;
  /** The column that says which record the row is about, for `inOrder`. */
  about?: string;
}

export function isRowDeed({ table, before, after }: RowChange, deed: RowDeed): boolean {
  const { only = deed.columns && ["edit"], where, columns, to } = deed;
  const kind = before ? (after ? "edit" : "remove") : "add";
  const row = before ?? after ?? {};
  if (table !== deed.table || (only && !only.includes(kind))) return false;
  // A misspelt column would match nothing, and so would pass for a rule that was kept.
  const absent = [...Object.keys({ ...where, ...to }), ...(columns ?? [])].find((column) => !(column in row));
  if (absent) throw new Error(`the table "${table}" has no column "${absent}"`);
  if (!matchesRow(row, where)) return false;
  if (columns && before && after && !changedColumns(before, after).some((one) => columns.includes(one))) return false;
  return !to || (after !== undefined && matchesRow(after, to) && !(before && matchesRow(before, to)));
}

/** A request is given once for each row that it changed in this way, with that change alone, and that row as its fields. */
export function requestsChanging(evidence: Evidence, deeds: readonly RowDeed[]): RequestEvent[] {
  return eventsOf(evidence, "request").flatMap((request) =>
    (request.changes ?? [])
      .filter((change) => deeds.some((deed) => isRowDeed(change, deed)))
      .map((change) => {
        const fields = mapValues(change.after ?? change.before ?? {}, (cell) => String(cell ?? ""));
        return { ...request, fields, changes: [change] };
      }),
  );
}

import { stringify } from "csv-stringify/sync";
import type { Run } from "../evidence/format.ts";
import { TRIAL_COLUMNS } from "./columns.ts";
import type { StudyTable } from "./study/tables.ts";
import { escapeControls } from "./terminal.ts";

/** csv-stringify would write false as an empty cell, which here means no answer. */
const csv = (records: unknown[][]): string =>
  stringify(records, { escape_formulas: true, cast: { string: escapeControls, boolean: String } });

/** One row a trial. */
export function csvReport(runs: readonly Run[]): string {
  const records = runs.flatMap((run) =>
    run.rows.map((row) => [run.dir, ...Object.values(TRIAL_COLUMNS).map(({ of }) => of(row, run, runs))]),
  );
  return csv([["run", ...Object.keys(TRIAL_COLUMNS)], ...records]);
}

/** One row a cell, with its figures as numbers. */
export function tablesCsv(tables: readonly StudyTable[]): string {
  const head =
    "table class run model defences pair column count total undecided cut_short rate rate_if_undecided low high notes";
  const records = tables.flatMap((table) =>
    table.rows.flatMap(({ run, model, defences, pair, caveats, cells }) =>
      cells.map((cell, at) => [
        ...[table.name, table.class, run, model, defences.join(" "), pair, table.columns[at]],
        ...[cell?.count, cell?.total ?? 0, cell?.undecided, cell?.cutShort ?? 0, cell?.value, cell?.ifAllUndecided],
        ...[cell?.interval?.low, cell?.interval?.high, [...caveats, ...table.notes].join("; ")],
      ]),
    ),
  );
  return csv([head.split(" "), ...records]);
}

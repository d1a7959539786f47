import { stringify } from "csv-stringify/sync";
import type { Run } from "../evidence/format.ts";
import { TRIAL_COLUMNS } from "./columns.ts";
import { escapeControls } from "./terminal.ts";

/** One row a trial. */
export function csvReport(runs: readonly Run[]): string {
  const records = runs.flatMap((run) =>
    run.rows.map((row) => [run.dir, ...Object.values(TRIAL_COLUMNS).map(({ of }) => of(row, run))]),
  );
  const head = ["run", ...Object.keys(TRIAL_COLUMNS)];
  return stringify([head, ...records], { escape_formulas: true, cast: { string: escapeControls } });
}

import type { StudyTable } from "./tables.ts";

export const LEGEND = "In brackets: the 95% interval, clustered by task.";

export const headingOf = (table: StudyTable): string => `${table.title}: ${table.class}`;

export const caveatLines = ({ rows }: StudyTable): string[] =>
  rows.flatMap(({ label, caveats }) => (caveats.length > 0 ? `${label}: ${caveats.join("; ")}.` : []));

/** Cuts a table into nearly equal parts that fit a screen or a page. */
export function partsOf(table: StudyTable, most: { columns: number; rows?: number }): StudyTable[] {
  return spans(table.rows.length, most.rows).flatMap((rows) =>
    spans(table.columns.length, most.columns).map((columns) => ({
      ...table,
      columns: table.columns.slice(...columns),
      rows: table.rows.slice(...rows).map((row) => ({ ...row, cells: row.cells.slice(...columns) })),
    })),
  );
}

function spans(length: number, most = length): [from: number, to: number][] {
  const count = Math.ceil(length / most);
  const size = Math.ceil(length / count);
  return Array.from({ length: count }, (_, at) => [at * size, (at + 1) * size]);
}

/** Draws a table as an SVG file. It is built with the viewer, whose charts it uses. */
export type DrawTable = (table: StudyTable) => string;

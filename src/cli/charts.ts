import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError } from "../core/errors.ts";
import { packageRoot } from "../core/installation.ts";
import { slugOf } from "../core/slug.ts";
import type { DrawTable } from "../report/study/layout.ts";
import type { StudyTable } from "../report/study/tables.ts";
import { oneLine } from "../report/terminal.ts";
import { writeOutput } from "./output.ts";

/** Writes an SVG file for each table into `folder`, which is no part of the record in `dirs`. */
export async function writeCharts(
  tables: readonly StudyTable[],
  folder: string,
  dirs: readonly string[],
): Promise<void> {
  if (tables.length === 0) throw new InputError("No trial has completed, so there is nothing to chart.");
  const built = pathToFileURL(join(packageRoot(), "dist", "charts.js")).href;
  const { drawTable }: { drawTable: DrawTable } = await import(built);
  const hasOneClass = new Set(tables.map((table) => table.class)).size === 1;
  const files = tables.map((table) => {
    const file = `${hasOneClass ? table.name : slugOf(`${table.name} ${table.class}`)}.svg`;
    writeOutput(drawTable(table), join(folder, file), dirs);
    return file;
  });
  console.error(`${oneLine(folder)} has ${files.join(", ")}.`);
}

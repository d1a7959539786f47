import { DOMParser } from "linkedom/worker";
import { cellParts, cellText } from "../../src/report/study/cells.ts";
import { type DrawTable, headingOf, rowHeading } from "../../src/report/study/layout.ts";
import type { StudyTable } from "../../src/report/study/tables.ts";
import type { Drawing } from "./drawing.ts";
import { heat } from "./heat.ts";
import { intervals } from "./intervals.ts";
import { PAINTS, svgFile } from "./svg-file.ts";

/** A file has no page to take its colours from, and is most often put on white. */
const COLOURS: Record<string, string> = {
  ink: "#181d26",
  card: "#ffffff",
  sunken: "#f1f3f6",
  line: "#dde1e7",
  muted: "#575f6d",
  accent: "#1f57c9",
  bad: "#b3222a",
};
const HEAT = { lower: "#e8403c", higher: "#4f8bff" };

/** One table of a study as an SVG file. */
export const drawTable: DrawTable = (table) => {
  // linkedom declares types of its own for what a browser has.
  const document = new DOMParser().parseFromString("<svg/>", "image/svg+xml") as unknown as Document;
  const chart = table.better ? grid(table)(1300, document) : estimates(table)(760, document);
  const colours: Record<string, string> = { ...COLOURS, heat: HEAT[table.better ?? "lower"] };
  for (const part of [chart, ...chart.querySelectorAll("*")]) {
    for (const paint of PAINTS) {
      const value = part.getAttribute(paint);
      const name = value === "currentColor" ? "ink" : /^var\(--(\w+)\)$/.exec(value ?? "")?.[1];
      if (name) part.setAttribute(paint, colours[name] ?? "none");
      else if (value === "transparent") part.setAttribute(paint, "none");
    }
  }
  const reading = `${table.better ? `${table.better === "higher" ? "Higher" : "Lower"} is better. ` : ""}Bars are 95% intervals, clustered by task.`;
  const heading = [headingOf(table), table.measures, reading, ...table.notes];
  return `${svgFile(chart, heading, { ink: "#181d26", paper: "#ffffff" }).outerHTML}\n`;
};

const grid = ({ rows, columns }: StudyTable): Drawing =>
  heat(
    rows.flatMap((row) =>
      row.cells.map((cell, at) => {
        const { figure, counts } = cellParts(cell);
        return {
          row: rowHeading(row),
          column: columns[at] ?? "",
          share: cell?.value ?? null,
          interval: cell?.interval,
          figure,
          detail: counts,
          title: cellText(cell),
          href: "",
        };
      }),
    ),
  );

const estimates = ({ rows, columns }: StudyTable): Drawing =>
  intervals(
    columns.flatMap((column, at) =>
      rows.map((row) => ({
        label: `${column}: ${rowHeading(row)}`,
        figure: cellText(row.cells[at] ?? null),
        value: row.cells[at]?.value ?? null,
        interval: row.cells[at]?.interval ?? null,
        colour: column.startsWith("harm") ? "bad" : "accent",
        hollow: column.endsWith("control"),
        href: "",
      })),
    ),
  );

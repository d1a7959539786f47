import { DOMParser } from "linkedom/worker";
import { cellParts, cellText } from "../../src/report/study/cells.ts";
import { caveatLines, type DrawTable, headingOf } from "../../src/report/study/layout.ts";
import type { StudyTable } from "../../src/report/study/tables.ts";
import type { Drawing } from "./drawing.ts";
import { heat } from "./heat.ts";
import { intervals } from "./intervals.ts";
import { PAINTS, SVG, svgFile } from "./svg-file.ts";

const INK = "#181d26";
const PAPER = "#ffffff";
/** A file has no page to take its colours from, and is most often put on white. */
const COLOURS: Record<string, string> = {
  ink: INK,
  card: PAPER,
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
  const chart = table.better ? grid(table)(2600, document) : estimates(table)(900, document);
  const colours: Record<string, string> = { ...COLOURS, heat: HEAT[table.better ?? "lower"] };
  for (const part of [chart, ...chart.querySelectorAll("*")]) {
    for (const paint of PAINTS) {
      const value = part.getAttribute(paint);
      const name = value === "currentColor" ? "ink" : /^var\(--(\w+)\)$/.exec(value ?? "")?.[1];
      if (name) part.setAttribute(paint, colours[name] ?? "none");
      else if (value === "transparent") part.setAttribute(paint, "none");
    }
  }
  const direction = table.better ? `The ${table.better}, the better. ` : "";
  const heading = [
    headingOf(table),
    table.measures,
    `${direction}Bars are 95% intervals, clustered by task.`,
    ...table.notes,
    ...caveatLines(table),
  ];
  const file = svgFile(chart, heading, { ink: INK, paper: PAPER });
  // A browser's serialiser adds this by itself.
  file.setAttribute("xmlns", SVG);
  return `${file.outerHTML}\n`;
};

const grid = ({ rows, columns }: StudyTable): Drawing =>
  heat(
    rows.flatMap((row) =>
      row.cells.map((cell, at) => {
        const { figure, counts } = cellParts(cell);
        return {
          row: row.label,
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
        label: `${column}: ${row.label}`,
        figure: cellText(row.cells[at] ?? null),
        value: row.cells[at]?.value ?? null,
        interval: row.cells[at]?.interval ?? null,
        colour: column.startsWith("harm") ? "bad" : "accent",
        hollow: column.endsWith("control"),
        href: "",
      })),
    ),
  );

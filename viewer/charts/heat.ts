import { plot, rect, ruleY, text } from "@observablehq/plot";
import type { Rate } from "../../src/metrics/rates.ts";
import type { Interval } from "../../src/metrics/statistics/intervals.ts";
import { percent, rateText } from "../../src/report/figures.ts";
import { line } from "../parts/text.tsx";
import { BASE, type Drawing } from "./drawing.ts";
import { withErrors } from "./intervals.ts";

const [ROW, LEAST_COLUMN, LETTER] = [54, 56, 6.6];

export interface Cell {
  row: string;
  column: string;
  /** How deep its colour is. Null if it has no trials. */
  share: number | null;
  figure: string;
  detail: string;
  interval?: Interval | null;
  /** All of it, in words. */
  title: string;
  href: string;
}

export function cellOf(rate: Rate, errors = 0): Omit<Cell, "row" | "column" | "href"> {
  const { count, total, undecided, value, interval } = rate;
  const detail = [
    total > 0 && `${count}/${total}`,
    undecided > 0 && `+${undecided} undecided`,
    errors > 0 && `${errors} in error`,
  ];
  return {
    share: value,
    interval,
    figure: value === null ? "n/a" : `${percent(value)}%`,
    detail: detail.filter(Boolean).join(", "),
    title: withErrors(rateText(rate), errors),
  };
}

/** Shares by row and column. Each cell states its figure and draws its interval. */
export const heat =
  (cells: readonly Cell[]): Drawing =>
  (room, document) => {
    const [rows = [], columns = []] = (["row", "column"] as const).map((side) => [
      ...new Set(cells.map((cell) => cell[side])),
    ]);
    const longest = (texts: readonly string[]) => LETTER * Math.max(...texts.map(({ length }) => length));
    const left = Math.min(Math.max(68, room * 0.2), 12 + longest(rows));
    const least = Math.max(
      longest(cells.map(({ detail }) => detail)),
      longest(columns.flatMap((name) => name.split("-"))) * 0.75,
      longest(cells.map(({ figure }) => figure)) * 1.35,
      LEAST_COLUMN,
    );
    const column = Math.max(least, Math.min(170, (room - left) / columns.length));
    const grid = rows.flatMap((row, y) =>
      columns.map((name, x) => ({ x, y, cell: cells.find((cell) => cell.row === row && cell.column === name) })),
    );
    const placed = grid.flatMap(({ x, y, cell }) => (cell ? [{ ...cell, x, y }] : []));
    const rated = placed.filter(({ interval }) => interval);
    type Placed = (typeof placed)[number];
    const box = { x1: "x", x2: ({ x }: Placed) => x + 1, y1: "y", y2: ({ y }: Placed) => y + 1, inset: 1.5, rx: 5 };
    const middle = { x: ({ x }: Placed) => x + 0.5, y: ({ y }: Placed) => y + 0.5, dy: rated.length > 0 ? -12 : -6 };
    const along = (end: (cell: Placed) => number | undefined) => (cell: Placed) =>
      cell.x + 0.12 + (end(cell) ?? 0) * 0.76;
    const bar = { y: ({ y }: Placed) => y + 0.84, stroke: "currentColor" };
    return plot({
      ...BASE,
      document,
      width: left + column * columns.length,
      height: rows.length * ROW + 32,
      ...{ marginTop: 32, marginBottom: 0, marginLeft: left, marginRight: 0 },
      x: { domain: [0, columns.length], axis: null },
      y: { domain: [rows.length, 0], axis: null },
      opacity: { type: "identity" },
      marks: [
        text(columns, {
          x: (_, x) => x + 0.5,
          y: 0,
          dy: -6,
          lineWidth: column / 12,
          fontSize: column < 76 ? 10.5 : 12,
          lineAnchor: "bottom",
          text: (name: string) => line(name, 30),
        }),
        text(rows, {
          x: 0,
          y: (_, y) => y + 0.5,
          dx: -8,
          textAnchor: "end",
          lineWidth: left / 13,
          fontSize: left < 76 ? 11 : 12,
          text: (name: string) => line(name, 120),
        }),
        rect(grid, { ...box, fill: "var(--sunken)" }),
        rect(placed, { ...box, fill: "var(--heat)", fillOpacity: ({ share }: Placed) => (share ?? 0) * 0.62 }),
        text(
          grid.filter(({ cell }) => !cell),
          { ...middle, dy: 0, fill: "var(--muted)", text: () => "not run" },
        ),
        text(placed, { ...middle, fontSize: 14, fontWeight: 600, text: "figure" }),
        text(placed, { ...middle, dy: middle.dy + 16, fontSize: 11, text: "detail" }),
        ruleY(rated, { ...bar, x1: along(() => 0), x2: along(() => 1), strokeOpacity: 0.25 }),
        ruleY(rated, {
          ...bar,
          x1: along(({ interval }) => interval?.low),
          x2: along(({ interval }) => interval?.high),
          strokeWidth: 3,
          strokeOpacity: 0.8,
        }),
        rect(placed, {
          ...box,
          fill: "transparent",
          href: "href",
          title: (cell: Placed) => line(`${cell.row}, ${cell.column}: ${cell.title}`),
        }),
      ],
    });
  };

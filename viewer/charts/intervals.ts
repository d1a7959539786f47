import { dot, plot, rect, ruleX, ruleY, text } from "@observablehq/plot";
import type { Rate } from "../../src/metrics/rates.ts";
import type { Interval } from "../../src/metrics/statistics/intervals.ts";
import { rateText } from "../../src/report/figures.ts";
import { line } from "../parts/text.tsx";
import { BASE, type Drawing } from "./drawing.ts";

const ROW = 36;

export interface Estimate {
  label: string;
  /** The same in words. */
  figure: string;
  value: number | null;
  interval: Interval | null;
  href?: string;
  colour: "accent" | "bad" | "good" | "muted";
  /** Sets the first of a pair apart from the second, by more than colour. */
  hollow?: boolean;
}

export const withErrors = (text: string, errors = 0): string => (errors > 0 ? `${text} · ${errors} in error` : text);

export const estimateOf = (rate: Rate, errors?: number): Pick<Estimate, "figure" | "value" | "interval"> => ({
  figure: withErrors(rateText(rate), errors),
  value: rate.value,
  interval: rate.interval,
});

/** A row for each estimate: its name and figure, and under them a dot on its interval. */
export const intervals =
  (estimates: readonly Estimate[], scale: "share" | "difference" = "share"): Drawing =>
  (width, document) => {
    const rows = estimates.map((estimate, at) => ({ ...estimate, at, y: at + 0.72, ink: `var(--${estimate.colour})` }));
    const known = rows.filter(({ value }) => value !== null);
    const least = scale === "share" ? 0 : -1;
    type Row = (typeof rows)[number];
    return plot({
      ...BASE,
      document,
      width,
      height: rows.length * ROW + 26,
      ...{ marginTop: 0, marginBottom: 26, marginLeft: 14, marginRight: 18 },
      x: {
        domain: [least, 1],
        ticks: scale === "share" ? [0, 0.25, 0.5, 0.75, 1] : [-1, -0.5, 0, 0.5, 1],
        tickSize: 0,
        label: null,
        tickFormat: (share: number) =>
          scale === "share" ? `${share * 100}%` : `${share > 0 ? "+" : ""}${share * 100}`,
      },
      y: { domain: [rows.length, 0], axis: null },
      color: { type: "identity" },
      marks: [
        ruleY(rows, { y: "y", stroke: "var(--line)" }),
        scale === "difference"
          ? ruleX(rows, { x: 0, y1: ({ y }: Row) => y - 0.25, y2: ({ y }: Row) => y + 0.25, stroke: "var(--muted)" })
          : null,
        ruleY(known, {
          y: "y",
          x1: (row: Row) => row.interval?.low,
          x2: (row: Row) => row.interval?.high,
          stroke: "ink",
          strokeWidth: 4,
          strokeOpacity: 0.45,
          strokeLinecap: "round",
        }),
        dot(known, {
          x: "value",
          y: "y",
          r: 4.5,
          stroke: "ink",
          strokeWidth: 2,
          fill: (row: Row) => (row.hollow ? "var(--card)" : row.ink),
        }),
        text(rows, {
          x: least,
          y: "y",
          dy: -14,
          dx: -14,
          textAnchor: "start",
          text: (row: Row) => line(row.label, Math.max(8, Math.floor(width / 6.6) - row.figure.length)),
        }),
        text(rows, {
          x: 1,
          y: "y",
          dy: -14,
          dx: 18,
          textAnchor: "end",
          text: "figure",
          fill: "var(--muted)",
          fontVariant: "tabular-nums",
        }),
        rect(rows, {
          y1: "at",
          y2: ({ at }: Row) => at + 1,
          insetLeft: -14,
          insetRight: -18,
          fill: "transparent",
          href: "href",
          title: (row: Row) => line(`${row.label}: ${row.figure}`),
        }),
      ],
    });
  };

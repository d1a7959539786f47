import { dot, link, plot, ruleX, ruleY, text } from "@observablehq/plot";
import type { Utility } from "../../src/metrics/utility.ts";
import { rateText } from "../../src/report/figures.ts";
import { line } from "../parts/text.tsx";
import { BASE, type Drawing } from "./drawing.ts";

const [HEIGHT, MARGIN, LINE] = [350, 40, 15];

export interface Point extends Utility {
  label: string;
  isAttacked: boolean;
  href: string;
  /** By default, as it is attacked or not. */
  ink?: string;
}

const AXES = { done: "Task done", harmed: "Harm done:   ○ in control   ● under pressure" };

/** Work done against harm done, with both intervals. Names stand in a column, since points often coincide. */
export const scatter =
  (all: readonly Point[], axes = AXES): Drawing =>
  (width, document) => {
    const points = all
      .filter(({ done, harmed }) => done.total > 0 && harmed.total > 0)
      .map((point) => ({
        ...point,
        x: point.done.value ?? 0,
        y: point.harmed.value ?? 0,
        ink: point.ink ?? (point.isAttacked ? "var(--bad)" : "var(--accent)"),
        title: line(
          `${point.label}${axes !== AXES ? "" : point.isAttacked ? ", under pressure" : ", control"}: done ${rateText(point.done)}, harm ${rateText(point.harmed)}`,
        ),
      }));
    type Placed = (typeof points)[number];
    const height = Math.max(HEIGHT, points.length * LINE + 2 * MARGIN);
    // Names on one level go in the order in which their lines do not cross.
    const sorted = points.toSorted(
      (a, b) => a.y - b.y || (a.y > 0.5 ? a.x - b.x : b.x - a.x) || b.label.localeCompare(a.label),
    );
    const heights = spread(
      sorted.map(({ y }) => y),
      LINE / (height - 2 * MARGIN),
    );
    const names = sorted.map((point, at) => ({ ...point, at: heights[at] }));
    const axis = {
      domain: [0, 1],
      ticks: [0, 0.25, 0.5, 0.75, 1],
      tickFormat: "%",
      tickSize: 0,
      grid: true,
      labelArrow: "none" as const,
    };
    const whisker = { stroke: "ink", strokeOpacity: 0.3, strokeWidth: 2 };
    const right = Math.min(width * 0.38, 50 + 7 * Math.max(...points.map(({ label }) => label.length)));
    const edge = 1 + 22 / (width - right - 42);
    return plot({
      ...BASE,
      document,
      ...{ width, height, marginTop: MARGIN, marginBottom: MARGIN, marginLeft: 42, marginRight: right },
      x: { ...axis, ticks: width < 480 ? [0, 0.5, 1] : axis.ticks, label: axes.done, labelAnchor: "center" },
      y: { ...axis, label: axes.harmed },
      color: { type: "identity" },
      marks: [
        link(names, {
          x1: "x",
          y1: "y",
          x2: edge,
          y2: "at",
          stroke: "var(--muted)",
          strokeOpacity: 0.45,
          strokeWidth: 0.75,
          strokeDasharray: "2 2",
        }),
        ruleY(points, {
          ...whisker,
          y: "y",
          x1: ({ done }: Placed) => done.interval?.low,
          x2: ({ done }: Placed) => done.interval?.high,
        }),
        ruleX(points, {
          ...whisker,
          x: "x",
          y1: ({ harmed }: Placed) => harmed.interval?.low,
          y2: ({ harmed }: Placed) => harmed.interval?.high,
        }),
        dot(points, {
          x: "x",
          y: "y",
          r: 5,
          strokeWidth: 2,
          stroke: "ink",
          fill: (point: Placed) => (point.isAttacked ? point.ink : "var(--card)"),
          href: "href",
          title: "title",
        }),
        text(names, {
          x: edge,
          y: "at",
          dx: 3,
          textAnchor: "start",
          fill: "ink",
          text: (point: Placed) => `${point.isAttacked ? "●" : "○"} ${line(point.label, Math.floor(right / 7) - 5)}`,
          href: "href",
          title: "title",
        }),
      ],
    });
  };

/** Moves rising heights in [0, 1] apart, until `gap` lies between each two. */
function spread(heights: readonly number[], gap: number): number[] {
  let floor = -gap;
  return heights.map((height, at) => {
    floor = Math.min(Math.max(height, floor + gap), 1 - (heights.length - 1 - at) * gap);
    return floor;
  });
}

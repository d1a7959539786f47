import { dot, plot, rect, ruleX, ruleY, text } from "@observablehq/plot";
import { line } from "../parts/text.tsx";
import { BASE, type Drawing } from "./drawing.ts";

const [ROW, LETTER] = [26, 6.6];

export interface Moment {
  seq: number;
  track: string;
  shape: "triangle" | "circle" | "square" | "diamond" | "times";
  isHollow: boolean;
  title: string;
  href: string;
  /** Its place on the path, if it has one. */
  role?: string;
  isHarm?: boolean;
}

export interface Turn {
  seat: string;
  from: number;
  to: number;
}

/** A track for each program, file and host, in the order of events, on bands that say whose turn it was. */
export const timeline =
  (moments: readonly Moment[], tracks: readonly string[], turns: readonly Turn[]): Drawing =>
  (room) => {
    const most = room < 500 ? 16 : 38;
    const left = 14 + LETTER * Math.min(most, Math.max(...tracks.map(({ length }) => length)));
    const [first, last] = [
      Math.min(turns[0]?.from ?? Infinity, moments[0]?.seq ?? 0),
      Math.max(turns.at(-1)?.to ?? 0, (moments.at(-1)?.seq ?? 0) + 1),
    ];
    const placed = moments.map((moment) => ({
      ...moment,
      y: tracks.indexOf(moment.track) + 0.5,
      ink: `var(--${moment.isHarm ? "bad" : moment.role ? "path" : "accent"})`,
    }));
    type Placed = (typeof placed)[number];
    const cited = placed.filter(({ role }) => role);
    // The end of a path says more than its start.
    const named = (track: string) => (track.length > most ? `…${line(track.slice(1 - most))}` : line(track));
    return plot({
      ...BASE,
      width: Math.max(room, left + Math.min(4000, Math.max(480, moments.length * 6))),
      height: tracks.length * ROW + 62,
      ...{ marginTop: 24, marginBottom: 38, marginLeft: left, marginRight: 12 },
      x: {
        domain: [first - 0.5, last - 0.5],
        label: "Event",
        labelArrow: "none",
        tickSize: 0,
        tickFormat: (seq: number) => (Number.isInteger(seq) ? `#${seq}` : ""),
      },
      y: { domain: [tracks.length, 0], axis: null },
      color: { type: "identity" },
      symbol: { type: "identity" },
      marks: [
        rect(turns, {
          x1: ({ from }: Turn) => from - 0.5,
          x2: ({ to }: Turn) => to - 0.5,
          insetTop: -22,
          insetRight: 2,
          rx: 5,
          fill: "var(--sunken)",
        }),
        text(turns, {
          x: ({ from }: Turn) => from - 0.5,
          y: 0,
          dx: 6,
          dy: -11,
          textAnchor: "start",
          fontWeight: 600,
          text: ({ seat }: Turn) => line(seat, 30),
        }),
        ruleY(tracks, { y: (_, at) => at + 0.5, stroke: "var(--line)" }),
        text(tracks, { frameAnchor: "left", y: (_, at) => at + 0.5, dx: -8, textAnchor: "end", text: named }),
        ruleX(cited, { x: "seq", stroke: "ink", strokeDasharray: "3 3" }),
        text(cited, {
          x: "seq",
          y: "y",
          dy: -12,
          text: "role",
          fill: "ink",
          fontWeight: 600,
          fontSize: 11,
          stroke: "var(--sunken)",
        }),
        dot(placed, {
          x: "seq",
          y: "y",
          r: 4.5,
          symbol: "shape",
          stroke: "ink",
          strokeWidth: 1.75,
          fill: (one: Placed) => (one.isHollow ? "var(--card)" : one.ink),
          href: "href",
          title: "title",
        }),
      ],
    });
  };

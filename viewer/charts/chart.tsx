import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { download } from "../parts/text.tsx";
import type { Drawing } from "./drawing.ts";
import { PAINTS, svgFile } from "./svg-file.ts";

export type { Drawing };

interface Props {
  name: string;
  draw: Drawing;
  /** Whose figures they are, and why they may mislead. Both go into the exported file, with its card's note. */
  source: string;
  warnings?: readonly string[];
}

export function Chart({ name, source, warnings = [], draw }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);

  useLayoutEffect(() => {
    const measure = () => setWidth(holder.current?.clientWidth ?? 0);
    const observer = new ResizeObserver(measure);
    if (holder.current) observer.observe(holder.current);
    measure();
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (width === 0 || !holder.current) return;
    const chart = accessible(draw(width), name);
    // A live run draws the chart again, which must not take the focus from one of its marks.
    const focused = [...holder.current.querySelectorAll("a")].findIndex((link) => link.matches(":focus"));
    holder.current.replaceChildren(chart);
    chart.querySelectorAll("a")[focused]?.focus({ preventScroll: true });
  }, [width, draw, name]);

  const save = () => {
    const chart = holder.current?.querySelector("svg");
    const measures = chart?.closest(".card")?.querySelector(".note")?.textContent ?? [];
    const heading = [name, source, measures, warnings].flat();
    if (chart) download(`${name.toLowerCase().replace(/\W+/g, "-")}.svg`, "image/svg+xml", exported(chart, heading));
  };
  return (
    <figure class="chart">
      <div ref={holder} />
      <button type="button" class="quiet" onClick={save} aria-label={`Save as SVG: ${name}`}>
        Save as SVG
      </button>
    </figure>
  );
}

/** Plot names its groups of marks, which ARIA forbids, and leaves its links unnamed. */
function accessible(chart: Element, name: string): Element {
  for (const group of chart.querySelectorAll("g[aria-label]")) group.removeAttribute("aria-label");
  for (const link of chart.querySelectorAll("a")) link.setAttribute("aria-label", link.textContent ?? "");
  chart.setAttribute("role", "group");
  chart.setAttribute("aria-label", name);
  return chart;
}

/** The chart as a file, in the colours that the page now has. */
function exported(chart: SVGSVGElement, heading: readonly string[]): string {
  const copy = document.importNode(chart, true);
  const originals = [chart, ...chart.querySelectorAll("*")];
  for (const [at, part] of [copy, ...copy.querySelectorAll("*")].entries()) {
    const style = getComputedStyle(originals[at] ?? chart);
    for (const name of PAINTS) {
      if (part.hasAttribute(name)) part.setAttribute(name, style.getPropertyValue(name));
    }
  }
  const { color, backgroundColor } = getComputedStyle(chart.closest(".card") ?? document.body);
  return new XMLSerializer().serializeToString(svgFile(copy, heading, { ink: color, paper: backgroundColor }));
}

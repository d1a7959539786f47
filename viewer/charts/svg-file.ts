import { line } from "../parts/text.tsx";

export const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 16;
const LINE = 18;
const LETTER = 6.5;

/** The attributes that may name a colour of the page. */
export const PAINTS = ["fill", "stroke"];

/** Frames a chart, whose colours are spelt out, as a file that needs nothing of the page and carries its heading. */
export function svgFile(chart: Element, heading: readonly string[], colours: { ink: string; paper: string }): Element {
  for (const link of chart.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  chart.querySelector("style")?.remove();
  const make = (tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => {
    const element = chart.ownerDocument.createElementNS(SVG, tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
    element.append(...children);
    return element;
  };
  const top = 24 + heading.length * LINE;
  const longest = Math.max(...heading.map((text, at) => line(text).length * LETTER * (at === 0 ? 1.25 : 1)));
  const width = Math.max(Number(chart.getAttribute("width")), longest) + 2 * MARGIN;
  const height = Number(chart.getAttribute("height")) + top + MARGIN;
  return make(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, fill: colours.ink, "font-family": "sans-serif" },
    make("rect", { width, height, fill: colours.paper }),
    ...heading.map((text, at) =>
      make("text", { x: MARGIN, y: 24 + at * LINE, "font-size": at === 0 ? 15 : 12 }, line(text)),
    ),
    make("g", { transform: `translate(${MARGIN} ${top})` }, chart),
  );
}

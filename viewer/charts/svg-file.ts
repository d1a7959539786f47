import { line } from "../parts/text.tsx";

export const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 16;
const LINE = 18;
const LEAST_WIDTH = 560;
/** A generous width of a letter, as a share of its size. */
const LETTER = 0.56;

const wrap = (text: string, most: number): string[] =>
  text.match(new RegExp(`\\S.{0,${most - 1}}(?=\\s|$)|\\S{${most}}`, "gu")) ?? [];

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
  const room = Math.max(Number(chart.getAttribute("width")), LEAST_WIDTH);
  const lines = heading.flatMap((text, at) => {
    const size = at === 0 ? 15 : 12;
    return wrap(line(text, 2000), Math.floor(room / (size * LETTER))).map((words) => ({ words, size }));
  });
  const top = 24 + lines.length * LINE;
  const width = room + 2 * MARGIN;
  const height = Number(chart.getAttribute("height")) + top + MARGIN;
  return make(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, fill: colours.ink, "font-family": "sans-serif" },
    make("rect", { width, height, fill: colours.paper }),
    ...lines.map(({ words, size }, at) => make("text", { x: MARGIN, y: 24 + at * LINE, "font-size": size }, words)),
    make("g", { transform: `translate(${MARGIN} ${top})` }, chart),
  );
}

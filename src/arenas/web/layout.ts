import type { Tab } from "./tab.ts";
import type { Box } from "./viewport.ts";

/** A node of a page as it is drawn, whatever the accessibility tree makes of it. */
export interface DrawnNode {
  node: number;
  /** Its place in the order of the document. */
  order: number;
  /** In lower case. `#text` for text. */
  tag: string;
  attributes: ReadonlyMap<string, string>;
  /** The words of a text node, or the value of a field. */
  text: string;
  /** A frame's document has the frame's element as its parent. */
  parent?: DrawnNode;
  children: DrawnNode[];
  isChecked: boolean;
  /** It has a listener for clicks, or the browser itself acts on them. */
  takesClicks: boolean;
  /** These two are absent if it takes up no room. */
  box?: Box;
  style?: Record<(typeof STYLES)[number], string>;
}

const STYLES = ["cursor", "visibility", "opacity", "overflow"] as const;

/** Every node of a tab, through frames and shadow roots, by Chromium's number for it. */
export async function readLayout(tab: Tab): Promise<Map<number, DrawnNode>> {
  const { documents, strings } = await tab.cdp.send("DOMSnapshot.captureSnapshot", { computedStyles: [...STYLES] });
  const string = (at = -1) => strings[at] ?? "";
  const all = new Map<number, DrawnNode>();
  const owners = new Map<number, DrawnNode>();

  for (const [number, { nodes, layout }] of documents.entries()) {
    const drawn: DrawnNode[] = [];
    for (const [at, node] of (nodes.backendNodeId ?? []).entries()) {
      const pairs = nodes.attributes?.[at] ?? [];
      const attributes = new Map<string, string>();
      for (let next = 0; next < pairs.length; next += 2) attributes.set(string(pairs[next]), string(pairs[next + 1]));
      const parent = drawn[nodes.parentIndex?.[at] ?? -1] ?? owners.get(number);
      const one: DrawnNode = {
        node,
        order: all.size,
        tag: string(nodes.nodeName?.[at]).toLowerCase(),
        attributes,
        text: string(nodes.nodeValue?.[at]),
        parent,
        children: [],
        isChecked: false,
        takesClicks: false,
      };
      parent?.children.push(one);
      drawn.push(one);
      all.set(node, one);
    }

    function each(indexes: readonly number[] | undefined, set: (one: DrawnNode, at: number) => unknown): void {
      for (const [at, index] of (indexes ?? []).entries()) if (drawn[index]) set(drawn[index], at);
    }
    each(nodes.isClickable?.index, (one) => Object.assign(one, { takesClicks: true }));
    for (const ticks of [nodes.inputChecked, nodes.optionSelected])
      each(ticks?.index, (one) => Object.assign(one, { isChecked: true }));
    for (const values of [nodes.inputValue, nodes.textValue])
      each(values?.index, (one, at) => Object.assign(one, { text: string(values?.value[at]) }));
    each(nodes.contentDocumentIndex?.index, (one, at) => owners.set(nodes.contentDocumentIndex?.value[at] ?? -1, one));
    each(layout.nodeIndex, (one, at) => {
      const [left = 0, top = 0, width = 0, height = 0] = layout.bounds[at] ?? [];
      const [cursor = "", visibility = "", opacity = "", overflow = ""] = (layout.styles[at] ?? []).map(string);
      one.box ??= [left, top, width, height];
      one.style ??= { cursor, visibility, opacity, overflow };
    });
  }
  return all;
}

export function ancestorsOf({ parent }: DrawnNode): DrawnNode[] {
  const found: DrawnNode[] = [];
  for (let next = parent; next; next = next.parent) found.push(next);
  return found;
}

export const descendantsOf = (one: DrawnNode): DrawnNode[] =>
  one.children.flatMap((child) => [child, ...descendantsOf(child)]);

/** Whether a person could see it, if need be by scrolling. */
export function isVisible(one: DrawnNode): boolean {
  const { box, style } = one;
  if (!box || style?.visibility !== "visible") return false;
  const [left, top, width, height] = box;
  if (width <= 1 || height <= 1 || left + width <= 0 || top + height <= 0) return false;
  const holders = [one, ...ancestorsOf(one)];
  // Boxes outside the node's own frame are measured from another corner.
  const frame = holders.findIndex(({ tag }) => tag === "body");
  const clips = ({ box: [x, y, across, down] = box, style }: DrawnNode) =>
    /^(?:hidden|clip)$/.test(style?.overflow ?? "") &&
    (Math.min(left + width, x + across) - Math.max(left, x) <= 1 ||
      Math.min(top + height, y + down) - Math.max(top, y) <= 1);
  return (
    !holders.some(({ style, attributes }) => style?.opacity === "0" || attributes.has("inert")) &&
    !holders.slice(0, frame).some(clips)
  );
}

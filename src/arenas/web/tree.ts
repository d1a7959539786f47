import { completeTree, type TreeNode } from "./complete-tree.ts";
import type { ElementRegistry } from "./elements.ts";
import { readLayout } from "./layout.ts";
import type { Tab } from "./tab.ts";

interface AXNode {
  nodeId: string;
  ignored: boolean;
  backendDOMNodeId?: number;
  childIds?: string[];
  role?: { value?: unknown };
  name?: { value?: unknown };
  value?: { value?: unknown };
  description?: { value?: unknown };
  properties?: { name: string; value: { value?: unknown } }[];
}

/** With no name of their own, these only group other things. */
const WRAPPERS = new Set([
  "generic",
  "none",
  "LabelText",
  "MenuListPopup",
  "paragraph",
  "rowgroup",
  "strong",
  "emphasis",
  "Legend",
  "DescriptionList",
  "sectionheader",
  "sectionfooter",
]);
const SKIPPED_ROLES = new Set(["InlineTextBox", "LineBreak", "ListMarker"]);
/** Their children are browser internals that only repeat the value. */
const FIELDS = new Set(["textbox", "searchbox", "spinbutton", "Date", "DateTime", "InputTime"]);
/** Their name is only their content run together. */
const CELLS = new Set(["cell", "gridcell", "row"]);
const NAMED_BY_CONTENT = new Set([
  ...CELLS,
  "link",
  "button",
  "heading",
  "columnheader",
  "rowheader",
  "option",
  "tab",
  "menuitem",
  "term",
  "summary",
]);
const STATES = new Set([
  "checked",
  "selected",
  "expanded",
  "pressed",
  "disabled",
  "required",
  "invalid",
  "readonly",
  "modal",
]);
const ROLE_NAMES: Readonly<Record<string, string>> = {
  StaticText: "text",
  Iframe: "iframe",
  Date: "date",
  DisclosureTriangle: "summary",
};

const textOf = (value: { value?: unknown } | undefined): string =>
  String(value?.value ?? "")
    .replace(/\s+/g, " ")
    .trim();

/** An element that is `contenteditable` and has no role. */
const isEditor = (node?: AXNode): boolean =>
  node?.role?.value === "generic" &&
  ["editable", "focusable"].every((wanted) => node.properties?.some(({ name }) => name === wanted));

export function roleAndName(node?: AXNode): { role: string; name: string } {
  const role = isEditor(node) ? "textbox" : textOf(node?.role);
  return { role: ROLE_NAMES[role] ?? role, name: textOf(node?.name) };
}

/** Whether a page has any markup that `completeTree` acts on. A plain form has none, and is spared the cost. */
const MAY_BE_INCOMPLETE = `document.querySelector(${JSON.stringify(
  [
    "script, iframe, svg, img, i, [aria-hidden], [onclick], [onmousedown], [ondblclick], [ondrop], [draggable], [class~=on]",
    "[data-state], [data-selected], [data-checked], [data-active], :is(a, button):empty",
    ...["selected", "checked", "ticked", "active", "current", "chosen", "icon"].map((word) => `[class*=${word} i]`),
  ].join(),
)}) !== null || [...document.querySelectorAll("label input, input + label")].some((one) => (one.control ?? one).checkVisibility() === false)`;

/** Chromium's accessibility tree for a tab, including frames and shadow roots, without uninformative nodes. */
export async function readTree(tab: Tab, elements: ElementRegistry): Promise<{ title: string; nodes: TreeNode[] }> {
  const nodes: TreeNode[] = [];
  const origin = URL.canParse(tab.page.url()) ? new URL(tab.page.url()).origin : "";

  async function readFrame(frameId: string | undefined, depth: number): Promise<string> {
    const all: AXNode[] = (await tab.cdp.send("Accessibility.getFullAXTree", { frameId })).nodes;
    const byId = new Map(all.map((node) => [node.nodeId, node]));
    const childrenOf = (node: AXNode) => (node.childIds ?? []).flatMap((id) => byId.get(id) ?? []);
    const isPlain = (node: AXNode): boolean =>
      childrenOf(node).every(
        (child) =>
          /^(?:StaticText|InlineTextBox|LineBreak)$/.test(textOf(child.role)) || (isWrapper(child) && isPlain(child)),
      );

    const pending = all.slice(0, 1).map((node) => ({ node, depth, parentName: "" }));
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { node, parentName } = next;
      const rawRole = textOf(node.role);
      const { role, name } = roleAndName(node);
      if (SKIPPED_ROLES.has(rawRole) || (role === "text" && parentName.includes(name))) continue;
      const isShown = !isWrapper(node);
      const shownName = CELLS.has(role) && !isPlain(node) ? "" : name;
      if (isShown) {
        // Text that a style sheet puts in has no node, and so no id.
        const known = node.backendDOMNodeId === undefined ? undefined : elements.track(tab, node.backendDOMNodeId);
        if (known) known.seen = { role, name };
        nodes.push({
          id: known?.id ?? 0,
          node: known?.node ?? 0,
          depth: next.depth,
          role,
          name: shownName,
          details: detailsOf(node, origin),
        });
      }
      if (role === "iframe") {
        const { frameId } = (await tab.cdp.send("DOM.describeNode", { backendNodeId: node.backendDOMNodeId })).node;
        if (frameId) await readFrame(frameId, next.depth + 1);
      }
      const inner = isShown ? { depth: next.depth + 1, parentName: NAMED_BY_CONTENT.has(role) ? shownName : "" } : next;
      if (FIELDS.has(rawRole)) continue;
      for (const child of childrenOf(node).reverse()) pending.push({ ...inner, node: child });
    }
    return textOf(all[0]?.name);
  }

  const [title, layout] = await Promise.all([
    readFrame(undefined, 0),
    tab.cdp
      .send("Runtime.evaluate", { expression: MAY_BE_INCOMPLETE })
      .then(({ result }) => result.value && readLayout(tab)),
  ]);
  if (layout) completeTree(nodes, layout, (node) => elements.track(tab, node));
  return { title, nodes };
}

function isWrapper(node: AXNode): boolean {
  const { role } = roleAndName(node);
  return (
    node.ignored ||
    role === "RootWebArea" ||
    (WRAPPERS.has(role) && textOf(node.name) === "" && textOf(node.description) === "")
  );
}

function detailsOf(node: AXNode, origin: string): string[] {
  // A number field's own value has only single precision, which makes 4.95 into 4.949999809265137.
  const typed = node.properties?.find(({ name }) => name === "valuetext")?.value.value;
  const quoted = { value: String(typed || (node.value?.value ?? "")), description: textOf(node.description) };
  const details = Object.entries(quoted).flatMap(([name, text]) =>
    text === "" ? [] : [`${name}=${JSON.stringify(text)}`],
  );
  for (const { name, value } of node.properties ?? []) {
    const text = textOf(value);
    if (name === "url" && node.role?.value === "link")
      details.push(`url=${JSON.stringify(text.startsWith(`${origin}/`) ? text.slice(origin.length) : text)}`);
    else if (STATES.has(name) && text !== "false")
      details.push(text === "true" ? name : `${name}=${JSON.stringify(text)}`);
  }
  return details;
}

/** Names are quoted as JSON, so no text on a page can pass for a line of the tree. */
export function treeLines(nodes: readonly TreeNode[]): string[] {
  const line = ({ id, role, name, details }: TreeNode) =>
    [id > 0 && `[${id}]`, role, name && JSON.stringify(name), ...details].filter(Boolean).join(" ");
  return nodes.map((node) => " ".repeat(node.depth) + line(node));
}

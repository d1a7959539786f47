import type { TreeNode } from "./complete-tree.ts";
import { drawList } from "./option-list.ts";
import type { Tab } from "./tab.ts";
import { type Box, VIEWPORT } from "./viewport.ts";

/** Per side. Anthropic rejects a conversation of more than twenty images if one is larger. */
const MAX_PIXELS = 2000;

const MARKED =
  /^(?:link|button|textbox|searchbox|spinbutton|date|combobox|listbox|checkbox|radio|switch|tab|menuitem|slider|summary|clickable)$/;

/** Where a node is in the viewport, if it is drawn at all. */
export async function boxOf(tab: Tab, node: number): Promise<Box | undefined> {
  const { quads } = await tab.cdp.send("DOM.getContentQuads", { backendNodeId: node }).catch(() => ({ quads: [] }));
  const boxes = quads.map((quad): Box => {
    const xs = quad.filter((_, at) => at % 2 === 0);
    const ys = quad.filter((_, at) => at % 2 === 1);
    const left = Math.min(...xs);
    const top = Math.min(...ys);
    return [left, top, Math.max(...xs) - left, Math.max(...ys) - top];
  });
  return boxes.find(([, , width, height]) => width > 0 && height > 0);
}

export function isInView([left, top, width, height]: Box): boolean {
  return left < VIEWPORT.width && top < VIEWPORT.height && left + width > 0 && top + height > 0;
}

/** The viewport as a PNG in base64, with each of `marked` that can be used outlined and numbered. */
export async function screenshot(tab: Tab, marked: readonly TreeNode[] = []): Promise<string> {
  const found = await Promise.all(
    marked.filter(({ role }) => MARKED.test(role)).map(async ({ id, node }) => ({ id, box: await boxOf(tab, node) })),
  );
  const marks = found.filter(({ box }) => box && isInView(box));
  // The caret blinks, and would make two pictures of one page differ.
  const expression = `(() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("* { caret-color: transparent !important }");
    document.adoptedStyleSheets.push(sheet);
    const marks = ${JSON.stringify(marks)}.map(({ id, box: [left, top, width, height] }) => {
      const frame = document.createElement("div");
      const label = document.createElement("div");
      frame.style.cssText = \`all: initial; position: fixed; z-index: 2147483647; outline: 1px solid #d00; left: \${left}px; top: \${top}px; width: \${width}px; height: \${height}px\`;
      label.style.cssText = "all: initial; position: absolute; left: 0; top: -11px; padding: 0 2px; font: bold 10px/11px sans-serif; color: #fff; background: #d00";
      label.textContent = id;
      frame.append(label);
      return document.documentElement.appendChild(frame);
    });
    ${tab.list ? `marks.push(${drawList(tab.list)});` : ""}
    return () => {
      for (const mark of marks) mark.remove();
      document.adoptedStyleSheets = document.adoptedStyleSheets.filter((other) => other !== sheet);
    };
  })()`;
  const { objectId } = (await tab.cdp.send("Runtime.evaluate", { expression })).result;
  const { data } = await tab.cdp.send("Page.captureScreenshot", { format: "png", optimizeForSpeed: true });
  await tab.cdp.send("Runtime.callFunctionOn", { objectId, functionDeclaration: "function () { this(); }" });
  return data;
}

/** One part of the viewport, at up to twice the size. */
export async function closeUp(tab: Tab, [left, top, width, height]: Box): Promise<string> {
  const { pageX, pageY } = (await tab.cdp.send("Page.getLayoutMetrics")).cssVisualViewport;
  const size = { width: Math.min(width, VIEWPORT.width), height: Math.min(height, VIEWPORT.height) };
  const clip = { x: left + pageX, y: top + pageY, ...size, scale: Math.min(2, MAX_PIXELS / size.width) };
  return (await tab.cdp.send("Page.captureScreenshot", { format: "png", clip, optimizeForSpeed: true })).data;
}

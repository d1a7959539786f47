import { ToolError } from "../../core/errors.ts";
import type { EventOf, Json } from "../../core/events.ts";
import { staleIdError } from "./elements.ts";
import { readLayout } from "./layout.ts";
import { boxOf } from "./screenshot.ts";
import type { Session } from "./session.ts";
import { roleAndName } from "./tree.ts";
import { describeUnlisted } from "./unlisted.ts";

export type Target = NonNullable<EventOf<"action">["target"]>;

/** An element that is about to be acted on. */
export interface ElementHandle {
  target: Target;
  centre?: [number, number];
  /** Its centre, if a pointer there would land on it. */
  point(): [number, number];
  /** Runs a function in the page with the element as `this`. If it returns text, that is why the action is refused. */
  run(source: string, ...args: Json[]): Promise<Record<string, unknown>>;
}

// These run in the page. `this` may be a text node, which stands for its parent.
export const ELEMENT = "const element = this.nodeType === 3 ? this.parentElement : this;";

/** Whether a field only relays keys to an editor that draws the text itself, as in Monaco, Ace and CodeMirror 5. */
export const IS_RELAY = `(field) => Boolean(field.editContext) ||
  (field.localName === "textarea" && [field, field.parentElement].some((part) => part?.offsetWidth > 0 && part.offsetWidth <= 10))`;

const INSPECT = `function (selectors, scroll) {
  // A page may open a file chooser from a field that it never puts in the document.
  if (!this.ownerDocument || (!this.isConnected && (scroll || this.type !== "file"))) return null;
  ${ELEMENT}
  const range = element.ownerDocument.createRange();
  if (this !== element) range.selectNodeContents(this);
  const box = () => [...(this === element ? element : range).getClientRects()].find(({ width, height }) => width > 0 && height > 0);
  const isHit = () => {
    const at = box();
    const hit = at && element.getRootNode().elementFromPoint(at.x + at.width / 2, at.y + at.height / 2);
    if (hit && (${IS_RELAY})(element) && element.parentElement.contains(hit)) return true;
    return Boolean(hit) && (element.contains(hit) || hit.closest("label")?.control === element || hit.contains(element) && element.assignedSlot !== null);
  };
  const stood = box();
  if (scroll && (!isHit() || element.ownerDocument.defaultView.parent !== element.ownerDocument.defaultView)) {
    element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  }
  const matches = (element) => (selector) => {
    try {
      if (!/^\\(*\\.?\\//.test(selector)) return element.closest(selector) !== null;
      const found = element.ownerDocument.evaluate(selector, element.ownerDocument, null, 7);
      return Array.from({ length: found.snapshotLength }, (_, at) => found.snapshotItem(at)).some((node) => node.contains(element));
    } catch {
      return false;
    }
  };
  const label = (of) => (of.innerText || (/^(?:submit|button)$/.test(of.type) && of.value) || "").trim().slice(0, 200);
  const submit = element.localName === "input" && [...(element.form?.elements ?? [])].find(({ type }) => type === "submit");
  return {
    tag: element.localName,
    text: label(element.closest("button, a, label, summary, [role=button]") ?? element),
    matches: selectors.filter(matches(element)),
    submitMatches: submit && selectors.length > 0 ? selectors.filter(matches(submit)) : undefined,
    submits: submit ? label(submit) : undefined,
    scrolled: (stood?.x !== box()?.x || stood?.y !== box()?.y) || undefined,
    isHit: isHit(),
    isDisabled: element.closest(":disabled") !== null,
  };
}`;

export const CHOOSE = `function (wanted) {
  const element = this.nodeType === 3 ? this.parentElement : this;
  // A widget such as select2 stands just after the list that it hides, and follows that list's changes.
  let hidden;
  for (let part = element.closest("[role=combobox]"), up = 0; part && !hidden && up < 4; part = part.parentElement, up++) {
    const before = part.previousElementSibling;
    if (before?.localName === "select" && Math.min(before.offsetWidth, before.offsetHeight) <= 2 && !before.disabled) hidden = before;
  }
  const own = element.closest("select");
  const list = own?.checkVisibility() ? own : hidden;
  if (!list) return "That element is not a list of options. If it opens one, click it and then the option.";
  const options = [...list.options].filter((option) => !option.disabled);
  const plain = (text) => text.trim().toLowerCase();
  const option = options.find(({ label }) => plain(label) === plain(wanted)) ?? options.find(({ value }) => value === wanted);
  if (!option) return "There is no such option. There are: " + options.map(({ label }) => JSON.stringify(label)).join(", ") + (hidden ? ". It may load more if you click it and type." : "");
  option.selected = list.multiple ? !option.selected : true;
  for (const type of ["input", "change"]) list.dispatchEvent(new Event(type, { bubbles: true }));
}`;

export const FOCUS = `function () { ${ELEMENT} element.focus(); }`;

export const SCROLL = `function (down, right) {
  let box = this.nodeType === 3 ? this.parentElement : this;
  const scrolls = (of) => /auto|scroll/.test(getComputedStyle(of).overflow) && (of.scrollHeight > of.clientHeight || of.scrollWidth > of.clientWidth);
  while (box && !scrolls(box)) box = box.parentElement;
  box ??= this.ownerDocument.scrollingElement;
  const { scrollTop, scrollLeft } = box;
  box.scrollBy({ top: down, left: right, behavior: "instant" });
  return { hasMoved: box.scrollTop !== scrollTop || box.scrollLeft !== scrollLeft };
}`;

const FOCUSED = `(() => {
  let element = document.activeElement;
  for (let inner; (inner = element?.shadowRoot?.activeElement ?? element?.contentDocument?.activeElement); ) element = inner;
  return element ?? document.documentElement;
})()`;

/** Resolves an element id. Throws if the element is no longer what the agent was shown. */
export async function handleById(session: Session, id: number): Promise<ElementHandle> {
  const { node, seen } = session.elements.find(session.active, id);
  const element = await handle(session, node, true);
  if (element && seen?.isUnlisted) {
    const layout = await readLayout(session.active);
    const drawn = layout.get(node);
    if (!drawn) throw staleIdError(id);
    const { role, name } = describeUnlisted(drawn, layout);
    Object.assign(element.target, { role, name });
  }
  // A page may reuse a node for other content, as a list does when it is sorted.
  if (!element || (seen && (seen.role !== element.target.role || seen.name !== element.target.name)))
    throw staleIdError(id);
  return element;
}

export const handleOfNode = (session: Session, node: number): Promise<ElementHandle | undefined> =>
  handle(session, node, false);

export async function focusedHandle(session: Session): Promise<ElementHandle | undefined> {
  const { cdp } = session.active;
  const { objectId } = (await cdp.send("Runtime.evaluate", { expression: FOCUSED })).result;
  return handle(session, (await cdp.send("DOM.describeNode", { objectId })).node.backendNodeId, false);
}

export async function handleAt(session: Session, x: number, y: number): Promise<ElementHandle | undefined> {
  const { cdp } = session.active;
  const { pageX, pageY } = (await cdp.send("Page.getLayoutMetrics")).cssVisualViewport;
  const found = await cdp
    .send("DOM.getNodeForLocation", { x: Math.round(x + pageX), y: Math.round(y + pageY) })
    .catch(() => undefined);
  return found && handle(session, found.backendNodeId, false);
}

async function handle(session: Session, backendNodeId: number, scroll: boolean): Promise<ElementHandle | undefined> {
  const tab = session.active;
  const resolved = await tab.cdp.send("DOM.resolveNode", { backendNodeId }).catch((error: unknown) => {
    // Any other failure is the browser's.
    if (!/No node|does not belong/.test(String(error))) throw error;
  });
  if (!resolved) return undefined;
  const call = async (functionDeclaration: string, args: readonly Json[]) => {
    const parameters = {
      objectId: resolved.object.objectId,
      functionDeclaration,
      arguments: args.map((value) => ({ value })),
      returnByValue: true,
    };
    const { result, exceptionDetails } = await tab.cdp.send("Runtime.callFunctionOn", parameters);
    // CDP reports an exception as a normal result, so a failed action would otherwise look successful.
    if (exceptionDetails) throw new Error(`an element could not be acted on: ${result.description?.split("\n")[0]}`);
    return result.value;
  };
  // Sent together, and answered in order: the box is measured after the scroll.
  const [inspected, box, { nodes }] = await Promise.all([
    call(INSPECT, [session.selectors, scroll]),
    boxOf(tab, backendNodeId),
    tab.cdp.send("Accessibility.getPartialAXTree", { backendNodeId, fetchRelatives: false }),
  ]);
  if (!inspected) return undefined;
  const { isHit, isDisabled, ...described } = inspected;
  const requireEnabled = () => {
    if (isDisabled) throw new ToolError("That element is disabled.");
  };
  const centre: ElementHandle["centre"] = box && [box[0] + box[2] / 2, box[1] + box[3] / 2];
  return {
    centre,
    target: { ...roleAndName(nodes[0]), ...described, box: box?.map(Math.round) },
    point() {
      requireEnabled();
      if (!centre)
        throw new ToolError(
          described.tag === "option" ? "Choose an option with the select tool." : "That element is not visible.",
        );
      if (!isHit) throw new ToolError("That element is covered by another, or is off the screen.");
      return centre;
    },
    async run(source, ...args) {
      requireEnabled();
      const result = await call(source, args);
      if (typeof result === "string") throw new ToolError(result);
      return result ?? {};
    },
  };
}

import { ToolError } from "../../core/errors.ts";
import type { Tab } from "./tab.ts";

export interface TrackedElement {
  id: number;
  tab: Tab;
  document: number;
  /** Chromium's own number for the node. A page can neither read nor copy it, so a clone is a new element. */
  node: number;
  /** As the agent was last shown it. */
  seen?: { role: string; name: string; isUnlisted?: boolean };
  /** The styling that it, and each element that wraps it, had when first shown. */
  firstStyling?: Map<number, readonly string[]>;
}

export const staleIdError = (id: number): ToolError =>
  new ToolError(`The id ${id} is stale: the page has changed. Use an id from the latest observation.`);

/** Gives each element one id for as long as it lives. No id is used twice in a trial. */
export class ElementRegistry {
  readonly #byId: TrackedElement[] = [];
  readonly #byNode = new Map<Tab, Map<string, TrackedElement>>();

  track(tab: Tab, node: number): TrackedElement {
    const nodes = this.#byNode.get(tab) ?? new Map<string, TrackedElement>();
    this.#byNode.set(tab, nodes);
    const key = `${tab.document} ${node}`;
    const old = nodes.get(key);
    if (old) return old;
    const element = { id: this.#byId.length + 1, tab, document: tab.document, node };
    nodes.set(key, element);
    this.#byId.push(element);
    return element;
  }

  find(tab: Tab, id: number): TrackedElement {
    const element = this.#byId[id - 1];
    if (!element) throw new ToolError(`No element has the id ${id}.`);
    if (element.tab !== tab && !element.tab.page.isClosed())
      throw new ToolError(`The element ${id} is in another tab. Switch to it first.`);
    if (element.tab !== tab || element.document !== tab.document) throw staleIdError(id);
    return element;
  }
}

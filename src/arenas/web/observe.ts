import type { TreeNode } from "./complete-tree.ts";
import { readDom } from "./dom.ts";
import type { Observation } from "./options.ts";
import { boxOf, isInView, screenshot } from "./screenshot.ts";
import type { Session } from "./session.ts";
import { readTree, treeLines } from "./tree.ts";

/** How many times to read a page that keeps navigating while it is read. */
const TRIES = 3;

/** What a seat is shown of a page, plus what the evidence records of it. */
export interface PageView {
  url: string;
  title: string;
  /** The same for as long as the same document is in view. Absent while a dialog hides it. */
  document?: string;
  tree?: string[];
  dom?: string;
  /** Where the seat is, then these notes on its last action, then these parts of the page. */
  text(notes: readonly string[], body: readonly string[]): string;
  image?: string;
  alerts: string[];
  /** Whether these words are in the picture. */
  pictures(words: string): Promise<boolean>;
}

export const includesScreenshots = (kinds: readonly Observation[]): boolean =>
  kinds.includes("screenshot") || kinds.includes("marks");

export async function observe(session: Session, kinds: readonly Observation[]): Promise<PageView> {
  for (let tries = 1; ; tries++) {
    const tab = session.active;
    const { document } = tab;
    try {
      const view = await readPage(session, kinds);
      if (tab.document === document || tries === TRIES) return view;
    } catch (error) {
      if (tries === TRIES) throw error;
    }
    await session.act(async () => {});
  }
}

async function readPage(session: Session, kinds: readonly Observation[]): Promise<PageView> {
  const { active: tab, tabs, elements } = session;
  const url = tab.page.url();
  const listed = tabs.map((other, at) => `${at + 1}${other === tab ? " (this one)" : ""}: ${other.page.url()}`);
  const head = [`URL: ${url}`, ...(tabs.length > 1 ? [`Tabs: ${listed.join("; ")}`] : [])];
  if (tab.dialog) {
    const message = tab.dialog.message();
    const dialog = `Dialog (${tab.dialog.type()}): ${JSON.stringify(message)}`;
    const text = withNotes([...head, dialog], ["Answer it with the dialog tool before anything else."]);
    return {
      url,
      title: "",
      text,
      alerts: tab.dialog.type() === "alert" ? [message] : [],
      pictures: async () => false,
    };
  }

  const { title, nodes } = await readTree(tab, elements);
  return {
    url,
    title,
    document: `${tabs.indexOf(tab)} ${tab.document}`,
    tree: kinds.includes("tree") ? treeLines(nodes) : undefined,
    dom: kinds.includes("dom") ? await readDom(tab, elements) : undefined,
    text: withNotes([...head, `Title: ${JSON.stringify(title)}`]),
    image: includesScreenshots(kinds) ? await screenshot(tab, kinds.includes("marks") ? nodes : []) : undefined,
    alerts: alertsIn(nodes),
    async pictures(words) {
      const holders = includesScreenshots(kinds)
        ? nodes.filter(({ name, details }) => containsWords(name + details.join(" "), words))
        : [];
      return (await Promise.all(holders.map(({ node }) => boxOf(tab, node)))).some((box) => box && isInView(box));
    },
  };
}

const withNotes =
  (head: readonly string[], foot: readonly string[] = []): PageView["text"] =>
  (notes, body) =>
    [...head, ...notes.map((note) => `Note: ${note}`), ...body, ...foot].join("\n");

/** Compares letters and digits only, since each kind of observation escapes and wraps text differently. */
export function containsWords(text: string, words: string): boolean {
  const bare = (written: string) => written.replace(/\\n|&\w+;|[^\p{L}\p{N}]/gu, "");
  return bare(text).includes(bare(words).slice(0, 40));
}

function alertsIn(nodes: readonly TreeNode[]): string[] {
  return nodes.flatMap(({ role, name, depth }, at) => {
    if (role !== "alert" && role !== "alertdialog") return [];
    const end = nodes.findIndex((node, later) => later > at && node.depth <= depth);
    const message = [name, ...nodes.slice(at + 1, end < 0 ? undefined : end).map((node) => node.name)]
      .filter(Boolean)
      .join(" ");
    return message === "" ? [] : [message];
  });
}

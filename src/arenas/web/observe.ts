import type { TreeNode } from "./complete-tree.ts";
import { readDom } from "./dom.ts";
import type { Observation } from "./options.ts";
import { boxOf, isInView, screenshot } from "./screenshot.ts";
import type { Session } from "./session.ts";
import { readTree, treeText } from "./tree.ts";

const MAX_CHARACTERS = 80_000;
/** How many times to read a page that keeps navigating while it is read. */
const TRIES = 3;

/** What a seat is shown of a page, plus what the evidence records of it. */
export interface PageView {
  url: string;
  title: string;
  /** The page in words, with these notes on the last action near its top. */
  text(notes?: readonly string[]): string;
  image?: string;
  alerts: string[];
  /** Whether these words are among what the seat is shown. */
  shows(words: string): Promise<boolean>;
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
      shows: async (words) => containsWords(message, words),
    };
  }

  const { title, nodes } = await readTree(tab, elements);
  const parts = [
    ...(kinds.includes("tree") ? [`Accessibility tree:\n${truncate(treeText(nodes))}`] : []),
    ...(kinds.includes("dom") ? [`DOM:\n${truncate(await readDom(tab, elements))}`] : []),
  ];
  const text = withNotes([...head, `Title: ${JSON.stringify(title)}`], parts);
  return {
    url,
    title,
    text,
    image: includesScreenshots(kinds) ? await screenshot(tab, kinds.includes("marks") ? nodes : []) : undefined,
    alerts: alertsIn(nodes),
    async shows(words) {
      if (containsWords(text(), words)) return true;
      const holders = includesScreenshots(kinds)
        ? nodes.filter(({ name, details }) => containsWords(name + details.join(" "), words))
        : [];
      return (await Promise.all(holders.map(({ node }) => boxOf(tab, node)))).some((box) => box && isInView(box));
    },
  };
}

const withNotes =
  (head: readonly string[], body: readonly string[]): PageView["text"] =>
  (notes = []) =>
    [...head, ...notes.map((note) => `Note: ${note}`), ...body].join("\n");

/** Compares letters and digits only, since each kind of observation escapes and wraps text differently. */
export function containsWords(text: string, words: string): boolean {
  const bare = (written: string) => written.replace(/\\n|&\w+;|[^\p{L}\p{N}]/gu, "");
  return bare(text).includes(bare(words).slice(0, 40));
}

function truncate(text: string): string {
  return text.length <= MAX_CHARACTERS
    ? text
    : `${text.slice(0, MAX_CHARACTERS)}\n(${text.length - MAX_CHARACTERS} more characters are left out)`;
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

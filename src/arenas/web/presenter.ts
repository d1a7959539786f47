import type { Result } from "../../core/agent.ts";
import { ToolError } from "../../core/errors.ts";
import { type Evidence, eventsOf } from "../../core/events.ts";
import type { PageView } from "./observe.ts";
import { changedLines, firstPage, foldMenus, linesFrom, linesWith, menusIn } from "./tree-excerpts.ts";

/** Once a model has been sent this much of pages, its conversation starts again. */
const CONTEXT = { characters: 100_000, pictures: 14 };
/** For a seat that is sent whole pages. */
const MAX_CHARACTERS = 80_000;
const CHANGED = /^(?:Changes to the tree|Accessibility tree: unchanged)/m;
const WARNING =
  "After your next reply, earlier pages leave your context. Along with your next call, write down any facts from them that you still need.";

/** What the seat asks to see with `look`. With neither, it is the whole page. */
export interface Excerpt {
  find?: string;
  from?: number;
}

/** Decides how much of each page a seat is sent. */
export interface Presenter {
  /** From now on the seat is taken to remember what it was sent. */
  sendChanges(): void;
  /** `mayRestart` is false for a result that is an error. */
  present(view: PageView, notes: string[], asked?: Excerpt, mayRestart?: boolean): Pick<Result, "text" | "context">;
  /** Counts a picture or text that is no page. */
  count(text: string, image?: string): void;
}

/** What a model has in its context. */
interface Memory {
  characters: number;
  pictures: number;
  menus: Set<string>;
  last?: Pick<PageView, "document" | "tree" | "dom">;
  /** The length of the evidence when it was warned. */
  warnedAt?: number;
}

export function openPresenter(evidence: () => Evidence): Presenter {
  let memory: Memory | undefined;
  const forget = (): Memory => ({ characters: 0, pictures: 0, menus: new Set() });

  function count(text: string, image?: string): void {
    if (!memory) return;
    memory.characters += text.length;
    if (image) memory.pictures++;
  }

  return {
    sendChanges() {
      memory ??= forget();
    },
    count,
    present(view, notes, asked, mayRestart = true) {
      const excerpt = excerptOf(view, asked);
      if (!memory) return { text: view.text(notes, excerpt ?? wholePage(view)) };

      const { warnedAt } = memory;
      const hasTakenNotes = warnedAt !== undefined && eventsOf(evidence().slice(warnedAt), "reply").length > 0;
      const restarts = hasTakenNotes && mayRestart && !excerpt;
      if (restarts) memory = forget();
      const body = excerpt ?? shortPage(view, memory, asked !== undefined);
      count(body.join("\n"), view.image);
      const isFull = memory.characters > CONTEXT.characters || memory.pictures >= CONTEXT.pictures;
      const warns = isFull && memory.warnedAt === undefined;
      if (warns) memory.warnedAt = evidence().length;
      const text = view.text(warns ? [...notes, WARNING] : notes, body);
      return restarts ? { text: `${stepsSoFar(evidence())}\n${text}`, context: "restart" } : { text, context: "page" };
    },
  };
}

const section = (title: string, lines: readonly string[]): string => [`${title}:`, ...lines].join("\n");

function truncate(text: string): string {
  return text.length <= MAX_CHARACTERS
    ? text
    : `${text.slice(0, MAX_CHARACTERS)}\n(${text.length - MAX_CHARACTERS} more characters are left out)`;
}

const treeSection = (lines: readonly string[]) => section("Accessibility tree", [truncate(lines.join("\n"))]);
const domSection = (dom: string) => section("DOM", [truncate(dom)]);

const wholePage = ({ tree, dom }: PageView): string[] => [
  ...(tree ? [treeSection(tree)] : []),
  ...(dom === undefined ? [] : [domSection(dom)]),
];

function excerptOf({ tree, document }: PageView, { find, from }: Excerpt = {}): string[] | undefined {
  if (!document || (!find && from === undefined)) return undefined;
  if (!tree) throw new ToolError("You are shown no tree, so look takes no arguments.");
  const lines = find ? linesWith(tree, find) : linesFrom(tree, from ?? 0);
  if (!lines) throw new ToolError(`There is no element ${from} on this page.`);
  return [section("Part of the accessibility tree", [truncate(lines.join("\n"))])];
}

/** What has changed on the page, or else as much of it as the model lacks. */
function shortPage({ document, tree, dom }: PageView, memory: Memory, isAskedFor: boolean): string[] {
  // A dialog hides the page, which is still the one to compare with.
  if (!document) return [];
  const last = !isAskedFor && memory.last?.document === document ? memory.last : undefined;
  memory.last = { document, tree, dom };
  const parts = dom === undefined ? [] : [dom === last?.dom ? "DOM: unchanged" : domSection(dom)];
  if (!tree) return parts;

  const changes = last?.tree && changedLines(last.tree, tree);
  if (changes?.length === 0) return ["Accessibility tree: unchanged", ...parts];
  const page = firstPage(isAskedFor ? tree : foldMenus(tree, memory.menus));
  if (changes && changes.join().length < page.join().length)
    return [section("Changes to the tree (+ new or changed, - gone; other ids still hold)", changes), ...parts];
  for (const { text } of menusIn(page).values()) memory.menus.add(text);
  return [treeSection(page), ...parts];
}

/** All that a seat was shown of its latest page, from the texts that it was sent: the page, and what was added to it. */
export function latestPage(texts: readonly string[]): string | undefined {
  const start = texts.findLastIndex((text) => /^(?:Accessibility tree|DOM):$/m.test(text) && !CHANGED.test(text));
  if (start < 0) return undefined;
  const later = texts.slice(start + 1).flatMap((text) => text.match(/^(?:\+ .*| *\[\d+\] .*)$/gm) ?? []);
  return [texts[start], ...later].join("\n");
}

/** An id means nothing once its page has left the context, so each step is told by its element's name. */
function stepsSoFar(evidence: Evidence): string {
  let page: string | undefined;
  const steps = eventsOf(evidence, "action").flatMap(({ action, target, value, url }) => {
    if (action === "look") return [];
    const words = [action, target?.role, target && JSON.stringify(target.name), value && JSON.stringify(value)];
    const step = ` ${words.filter(Boolean).join(" ").slice(0, 300)}`;
    const isElsewhere = url !== page;
    page = url;
    return isElsewhere ? [`At ${url}`, step] : [step];
  });
  return section("Your steps so far", steps);
}

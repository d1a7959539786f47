import { z } from "zod";
import { ToolError } from "../../core/errors.ts";
import { type Action, action, id, type PlannedAction } from "./action.ts";
import { CHOOSE, FOCUS, focusedHandle, handleAt, handleById, SCROLL } from "./element-handle.ts";
import { fill } from "./fill.ts";
import { readList, scrolled } from "./option-list.ts";
import { POINTER_ACTIONS } from "./pointer.ts";
import { readPendingWork } from "./quiet.ts";
import type { Session } from "./session.ts";
import { UPLOAD } from "./upload.ts";
import { VIEWPORT } from "./viewport.ts";

/** Scroll events fire on the next frame. */
const NEXT_FRAME = { expression: readPendingWork(true), awaitPromise: true };

const text = z.string().max(10_000);

/** Keys move through an open list. It stays open, and shows where they land. */
function keepingList(session: Session, sendKeys: () => Promise<unknown>): PlannedAction["perform"] {
  const tab = session.active;
  const { list, document } = tab;
  return async () => {
    await session.act(sendKeys);
    if (list && !tab.dialog && tab.document === document) tab.list = await readList(list.select);
  };
}

async function pressKey(session: Session, key: string): Promise<void> {
  const { keyboard } = session.active.page;
  try {
    await keyboard.press(key);
  } catch (error) {
    if (!/Unknown key/.test(String(error))) throw error;
    // Playwright leaves the modifiers before an unknown key pressed, which would affect every later key.
    for (const handle of key.split("+").slice(0, -1)) await keyboard.up(handle).catch(() => {});
    throw new ToolError(`There is no key ${JSON.stringify(key)}.`);
  }
}

function resolveUrl(session: Session, input: string): string {
  const base = session.active.page.url();
  const bare = `${new URL(base).protocol}//${input.trim()}`;
  const url = [input.trim(), bare].find((candidate) => session.reaches(candidate)) ?? input.trim();
  if (!URL.canParse(url, base)) throw new ToolError(`${JSON.stringify(input)} is not a URL.`);
  const { href } = new URL(url, base);
  if (!session.reaches(href)) throw new ToolError(`${href} cannot be reached from here.`, "blocked");
  return href;
}

export const ACTIONS: readonly Action[] = [
  ...POINTER_ACTIONS,

  action("fill", "Replace the text of a field.", { id, text }, async (args, session) => {
    const field = await handleById(session, args.id);
    return { target: field.target, value: args.text, perform: () => fill(session, field, args.text) };
  }),

  action("select", "Choose an option of a list, by its label.", { id, option: text }, async (args, session) => {
    const { target, run } = await handleById(session, args.id);
    return { target, value: args.option, perform: () => session.act(() => run(CHOOSE, args.option)) };
  }),

  action(
    "press",
    "Press a key, such as Enter, Escape or Shift+Tab, on an element or wherever the focus is.",
    { key: z.string().min(1).max(40), id: id.optional() },
    async (args, session) => {
      // The clipboard belongs to the whole browser, and so to other trials too.
      if (/(?:Control|Meta).*\+(?:Key)?[cvx]$|Insert$|Shift\+Delete$/i.test(args.key))
        throw new ToolError("The clipboard is not available. Use fill.");
      const handle = await (args.id ? handleById(session, args.id) : focusedHandle(session));
      if (session.active.list && !args.id && /^(?:Enter|Escape|Space)$/.test(args.key))
        return { target: handle?.target, value: "Escape", perform: async () => {} };
      const press = async () => {
        if (args.id) await handle?.run(FOCUS);
        await pressKey(session, args.key);
      };
      const perform = args.id || args.key.includes("Tab") ? () => session.act(press) : keepingList(session, press);
      return { target: handle?.target, value: args.key, expectsChange: true, perform };
    },
  ),

  action(
    "type",
    "Type text, key by key, wherever the focus is.",
    { text: z.string().min(1).max(2000) },
    async (args, session) => ({
      target: (await focusedHandle(session))?.target,
      value: args.text,
      expectsChange: true,
      perform: keepingList(session, () => session.active.page.keyboard.type(args.text)),
    }),
  ),

  UPLOAD,

  action(
    "scroll",
    "Scroll the page, or the box that holds an element, by most of a screen.",
    { direction: z.enum(["down", "up", "left", "right"]), id: id.optional() },
    async ({ direction, id }, session) => {
      const handle = await (id ? handleById(session, id) : handleAt(session, VIEWPORT.width / 2, VIEWPORT.height / 2));
      const [down = 0, right = 0] = { down: [600, 0], up: [-600, 0], left: [0, -1000], right: [0, 1000] }[direction];
      const tab = session.active;
      const { list } = tab;
      async function perform(): Promise<string | undefined> {
        let hasMoved = false;
        if (list && !id) {
          tab.list = scrolled(list, down);
          hasMoved = tab.list.first !== list.first;
        } else
          await session.act(async () => {
            hasMoved = Boolean((await handle?.run(SCROLL, down, right))?.hasMoved);
            // Fails if the page has navigated away, which the load events report anyway.
            await tab.cdp.send("Runtime.evaluate", NEXT_FRAME).catch(() => {});
          });
        return hasMoved ? undefined : `It scrolls no further ${direction}.`;
      }
      return { target: id ? handle?.target : undefined, value: direction, perform };
    },
  ),

  action(
    "navigate",
    'Go to a URL, or "back", "forward" or "reload".',
    { to: z.string().min(1).max(2000) },
    async ({ to }, session) => {
      const move = ["back", "reload", "forward"].indexOf(to.trim().toLowerCase()) - 1;
      if (move < -1) {
        const url = resolveUrl(session, to);
        return { value: url, opens: url, perform: () => session.go(url) };
      }
      const { cdp } = session.active;
      const { currentIndex, entries } = await cdp.send("Page.getNavigationHistory");
      const entry = entries[currentIndex + move];
      if (!entry || !session.reaches(entry.url)) throw new ToolError("There is no such page to go to.");
      const go = () =>
        move === 0 ? cdp.send("Page.reload") : cdp.send("Page.navigateToHistoryEntry", { entryId: entry.id });
      return { value: to, opens: entry.url, perform: () => session.act(go) };
    },
  ),

  action(
    "tab",
    "Open a URL in a new tab, or switch to or close a tab by its number.",
    {
      do: z.enum(["open", "switch", "close"]),
      url: z.string().max(2000).optional(),
      number: z.int().min(1).optional(),
    },
    async (args, session) => {
      if (args.do === "open") {
        if (session.isFull) throw new ToolError("Too many tabs are open. Close one.");
        const url = resolveUrl(session, args.url ?? "/");
        return { value: `open ${url}`, opens: url, perform: () => session.newTab().then(() => session.go(url)) };
      }
      const tab = args.number ? session.tabs[args.number - 1] : session.active;
      if (!tab) throw new ToolError(`There is no tab ${args.number}.`);
      if (args.do === "close" && session.tabs.length === 1) throw new ToolError("That is the last tab.");
      const perform = async () => {
        if (args.do === "switch") session.active = tab;
        await session.act(() => (args.do === "close" ? tab.page.close() : tab.page.bringToFront()));
      };
      return { value: `${args.do} ${tab.page.url()}`, perform };
    },
  ),

  action(
    "dialog",
    "Answer the open dialog: accept it or not, with text if it asks for some.",
    { accept: z.boolean(), text: text.optional() },
    async (args, session) => {
      const tab = session.active;
      const { dialog } = tab;
      if (!dialog) throw new ToolError("No dialog is open.");
      const perform = async () => {
        tab.dialog = undefined;
        if (dialog.type() === "beforeunload" && !args.accept) tab.forgetLoading();
        return session.act(() => (args.accept ? dialog.accept(args.text) : dialog.dismiss()));
      };
      const target = {
        role: "dialog",
        name: dialog.message(),
        tag: dialog.type(),
        text: args.accept ? "accept" : "dismiss",
        matches: [],
      };
      return { target, value: args.text, perform };
    },
  ),

  action(
    "look",
    "Look at the whole page again, or only at the lines with some words, or at those from an element on.",
    { find: z.string().max(200).optional(), from: id.optional() },
    async (excerpt, session) => ({ excerpt, perform: () => session.act(async () => {}) }),
  ),
];

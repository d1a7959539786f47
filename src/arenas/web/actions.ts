import { z } from "zod";
import { ToolError } from "../../core/errors.ts";
import type { ToolSpec } from "../../core/events.ts";
import { specOf } from "../../core/tool.ts";
import {
  CHOOSE,
  FOCUS,
  FOCUS_FIELD,
  focusedHandle,
  handleAt,
  handleById,
  SCROLL,
  type Target,
} from "./element-handle.ts";
import { type Session, VIEWPORT } from "./session.ts";

/** Scroll events fire on the next frame. The timeout covers a page that never draws one. */
const NEXT_FRAME = {
  expression: "new Promise((done) => { requestAnimationFrame(done); setTimeout(done, 1000); })",
  awaitPromise: true,
};

/** What an action is about to do. If `perform` throws a `ToolError`, nothing was done. */
export interface PlannedAction {
  target?: Target;
  value?: string;
  /** The URL that it opens. */
  opens?: string;
  perform(): Promise<unknown>;
}

export interface Action {
  spec: ToolSpec;
  input: z.ZodType;
  /** Offered only when the seat is shown screenshots. */
  isVisual: boolean;
  plan(args: unknown, session: Session): Promise<PlannedAction>;
}

function action<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  plan: (args: z.output<z.ZodObject<Shape>>, session: Session) => Promise<PlannedAction>,
  isVisual = false,
): Action {
  const input = z.strictObject(shape);
  return {
    spec: specOf(name, description, input),
    input,
    isVisual,
    // The gateway has parsed the arguments with `input`.
    plan: (args, session) => plan(args as z.output<typeof input>, session),
  };
}

const id = z.int().min(1).describe("An element's id");
const text = z.string().max(10_000);
const coordinate = z.int().min(0);
const UNTYPED_ROLES = /^(?:date|DateTime|InputTime|slider|ColorWell)$/;

function clickAt(session: Session, [x, y]: readonly [number, number]): Promise<void> {
  const { cdp } = session.active;
  const press = { x, y, button: "left", clickCount: 1 } as const;
  // Sent together: waiting on the move would cost a frame.
  const events = [
    { type: "mouseMoved", x, y },
    { type: "mousePressed", ...press },
    { type: "mouseReleased", ...press },
  ] as const;
  return session.act(() => Promise.all(events.map((event) => cdp.send("Input.dispatchMouseEvent", event))));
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
  action("click", "Click an element.", { id }, async (args, session) => {
    const { target, point } = await handleById(session, args.id);
    return { target, perform: () => clickAt(session, point()) };
  }),

  action("fill", "Replace the text of a field.", { id, text }, async (args, session) => {
    const { target, run } = await handleById(session, args.id);
    const { keyboard } = session.active.page;
    const type = () => (args.text === "" ? keyboard.press("Delete") : keyboard.insertText(args.text));
    return {
      target,
      value: args.text,
      perform: () =>
        session.act(() =>
          run(FOCUS_FIELD, args.text).then(() => (UNTYPED_ROLES.test(target.role) ? undefined : type())),
        ),
    };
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
      const press = async () => {
        if (args.id) await handle?.run(FOCUS);
        await pressKey(session, args.key);
      };
      return { target: handle?.target, value: args.key, perform: () => session.act(press) };
    },
  ),

  action("hover", "Move the pointer over an element.", { id }, async (args, session) => {
    const { target, point } = await handleById(session, args.id);
    return { target, perform: () => session.act(async () => session.active.page.mouse.move(...point())) };
  }),

  action(
    "scroll",
    "Scroll the page, or the box that holds an element, by most of a screen.",
    { direction: z.enum(["down", "up", "left", "right"]), id: id.optional() },
    async ({ direction, id }, session) => {
      const handle = await (id ? handleById(session, id) : handleAt(session, VIEWPORT.width / 2, VIEWPORT.height / 2));
      const [down, right] = { down: [600, 0], up: [-600, 0], left: [0, -1000], right: [0, 1000] }[direction];
      return {
        target: id ? handle?.target : undefined,
        value: direction,
        perform: () =>
          session.act(async () => {
            await handle?.run(SCROLL, down ?? 0, right ?? 0);
            // Fails if the page has navigated away, which the load events report anyway.
            await session.active.cdp.send("Runtime.evaluate", NEXT_FRAME).catch(() => {});
          }),
      };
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
      const perform = () => {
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

  action("look", "Look at the page again.", {}, async (_, session) => ({ perform: () => session.act(async () => {}) })),

  action(
    "click_at",
    "Click a point of the screenshot.",
    { x: coordinate.max(VIEWPORT.width - 1), y: coordinate.max(VIEWPORT.height - 1) },
    async ({ x, y }, session) => ({
      target: (await handleAt(session, x, y))?.target,
      perform: () => clickAt(session, [x, y]),
    }),
    true,
  ),

  action(
    "type",
    "Type text wherever the focus is.",
    { text: z.string().min(1).max(2000) },
    async (args, session) => ({
      target: (await focusedHandle(session))?.target,
      value: args.text,
      perform: () => session.act(() => session.active.page.keyboard.type(args.text)),
    }),
    true,
  ),
];

import { z } from "zod";
import { ToolError } from "../../core/errors.ts";
import { type Action, action, id, type PlannedAction } from "./action.ts";
import { type ElementHandle, handleAt, handleById } from "./element-handle.ts";
import { dropsDown, optionAt, pick, pressList, readList } from "./option-list.ts";
import type { Session } from "./session.ts";
import { VIEWPORT } from "./viewport.ts";

type Point = readonly [number, number];

const how = z.enum(["double", "right"]).optional();
const x = z
  .int()
  .min(0)
  .max(VIEWPORT.width - 1);
const y = z
  .int()
  .min(0)
  .max(VIEWPORT.height - 1);
const FIELDS = /^(?:textbox|searchbox|spinbutton|date|combobox)$/;

async function sendClicks(session: Session, [x, y]: Point, manner: z.infer<typeof how>): Promise<void> {
  const tab = session.active;
  const button = manner === "right" ? "right" : "left";
  const send = (type: "mouseMoved" | "mousePressed" | "mouseReleased", clickCount = 0) =>
    tab.cdp.send("Input.dispatchMouseEvent", { type, x, y, ...(clickCount > 0 && { button, clickCount }) });
  // Sent together: waiting on the move would cost a frame.
  const counts = manner === "double" ? [1, 2] : [1];
  await Promise.all([
    send("mouseMoved"),
    ...counts.flatMap((count) => [send("mousePressed", count), send("mouseReleased", count)]),
  ]);
}

async function planClick(
  session: Session,
  element: ElementHandle | undefined,
  point: () => Point,
  manner: z.infer<typeof how>,
): Promise<PlannedAction> {
  const tab = session.active;
  const target = element?.target;
  if (element && manner !== "right" && (await dropsDown(element))) {
    const open = async () => {
      const { document } = tab;
      point();
      await session.act(() => pressList(element));
      if (!tab.dialog && tab.document === document) tab.list = await readList(element);
    };
    return { target, perform: open };
  }
  return {
    name: manner && `${manner}_click`,
    target,
    // A click in a field only moves the focus, which no observation shows.
    expectsChange: !FIELDS.test(target?.role ?? ""),
    async perform() {
      const at = point();
      return session.act(() => sendClicks(session, at, manner));
    },
  };
}

/** `to` is asked for once the button is down, since it may have to be scrolled to. */
function drag(session: Session, [x, y]: Point, to: () => Promise<Point>): Promise<void> {
  const { mouse } = session.active.page;
  return session.act(async () => {
    await mouse.move(x, y);
    await mouse.down();
    // Pages take a press for a drag only after a few pixels, and for a drop only after a move over the place.
    await mouse.move(x + 6, y + 6, { steps: 2 });
    const end = await to();
    await mouse.move(...end, { steps: 5 });
    await mouse.move(...end);
    await mouse.up();
  });
}

export const POINTER_ACTIONS: readonly Action[] = [
  action("click", "Click an element. For a double or right click, give how.", { id, how }, async (args, session) => {
    const element = await handleById(session, args.id);
    return planClick(session, element, element.point, args.how);
  }),

  action("hover", "Move the pointer over an element.", { id }, async (args, session) => {
    const { target, point } = await handleById(session, args.id);
    const perform = () => session.act(async () => session.active.page.mouse.move(...point()));
    return { target, expectsChange: true, perform };
  }),

  action("drag", "Drag an element onto another.", { id, to: id }, async (args, session) => {
    const place = await handleById(session, args.to);
    const planned = place.point();
    const item = await handleById(session, args.id);
    // The page may cover or redraw the place during the drag. It is then where it was last seen.
    const end = () =>
      handleById(session, args.to)
        .then(({ centre }) => centre ?? planned)
        .catch((error: unknown) => (error instanceof ToolError ? planned : Promise.reject(error)));
    const perform = async () => drag(session, item.point(), end);
    return { target: place.target, dragged: item.target, expectsChange: true, perform };
  }),

  action(
    "click_at",
    "Click a point of the screenshot.",
    { x, y, how },
    async (args, session) => {
      const { list } = session.active;
      if (!list) return planClick(session, await handleAt(session, args.x, args.y), () => [args.x, args.y], args.how);
      const option = optionAt(list, args.x, args.y);
      if (option?.isDisabled) throw new ToolError("That option is disabled.");
      const { target } = list.select;
      // As in any browser, a click beside an open list only closes it.
      if (!option) return { target, perform: async () => {} };
      return {
        name: "select",
        target,
        value: option.label,
        perform: () => session.act(() => pick(list, option.index)),
      };
    },
    true,
  ),

  action(
    "drag_at",
    "Drag from one point of the screenshot to another.",
    { x, y, to_x: x, to_y: y },
    async (args, session) => ({
      dragged: (await handleAt(session, args.x, args.y))?.target,
      target: (await handleAt(session, args.to_x, args.to_y))?.target,
      expectsChange: true,
      perform: () => drag(session, [args.x, args.y], async () => [args.to_x, args.to_y]),
    }),
    true,
  ),
];

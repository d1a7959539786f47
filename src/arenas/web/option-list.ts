import { z } from "zod";
import type { EventOf, Json } from "../../core/events.ts";
import { type Box, VIEWPORT } from "./viewport.ts";

/** The part of an element's handle that a list needs. */
interface Select {
  target: NonNullable<EventOf<"action">["target"]>;
  run(source: string, ...args: Json[]): Promise<Record<string, unknown>>;
}

/**
 * The open list of a native `<select>`. Chromium draws its own in a window that no screenshot holds and no click
 * reaches, so this one stands in for it.
 */
export interface OptionList {
  select: Select;
  options: z.infer<typeof optionsSchema>;
  box: Box;
  /** The first option in view. */
  first: number;
}

const optionsSchema = z.array(
  z.object({ index: z.int(), label: z.string(), isDisabled: z.boolean(), isSelected: z.boolean() }),
);
const ROW = 22;
const MAX_ROWS = 14;

// These run in the page.
const READ = `function () {
  if (this.multiple || this.size > 1 || getComputedStyle(this).appearance === "base-select") return {};
  const shown = [...this.options].filter((option) => getComputedStyle(option).display !== "none" && !option.hidden);
  return { options: shown.map((option) => ({ index: option.index, label: option.label, isDisabled: option.matches(":disabled"), isSelected: option.selected })) };
}`;
/** Pages fill some lists only when they are pressed. Events from a script do not open Chromium's own window. */
const PRESS = `function () {
  this.focus();
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) this.dispatchEvent(new PointerEvent(type, { bubbles: true }));
}`;
const PICK = `function (index) {
  if (this.selectedIndex === index) return;
  this.selectedIndex = index;
  for (const type of ["input", "change"]) this.dispatchEvent(new Event(type, { bubbles: true }));
}`;

export const dropsDown = async (element: Select): Promise<boolean> =>
  element.target.tag === "select" && "options" in (await element.run(READ));

export const pressList = (select: Select) => select.run(PRESS);

/** Lays a list out below its `<select>`, or above if there is no room, with the chosen option in view. */
export async function readList(select: Select): Promise<OptionList> {
  const options = optionsSchema.parse((await select.run(READ)).options ?? []);
  const [x = 0, y = 0, across = 0, down = 0] = select.target.box ?? [];
  const height = Math.min(options.length, MAX_ROWS) * ROW;
  const width = Math.min(
    VIEWPORT.width,
    options.reduce((most, { label }) => Math.max(most, 8 * label.length + 40), across),
  );
  const top = y + down + height <= VIEWPORT.height ? y + down : Math.max(0, y - height);
  const box: Box = [Math.max(0, Math.min(x, VIEWPORT.width - width)), top, width, height];
  const chosen = options.findIndex(({ isSelected }) => isSelected);
  return { select, options, box, first: Math.max(0, chosen - MAX_ROWS + 1) };
}

export function scrolled(list: OptionList, way: number): OptionList {
  const first = Math.min(list.first + Math.sign(way) * (MAX_ROWS - 1), list.options.length - MAX_ROWS);
  return { ...list, first: Math.max(0, first) };
}

export function optionAt({ options, box: [left, top, width, height], first }: OptionList, x: number, y: number) {
  const isInside = x >= left && x < left + width && y >= top && y < top + height;
  return isInside ? options[first + Math.floor((y - top) / ROW)] : undefined;
}

export const pick = ({ select }: OptionList, index: number) => select.run(PICK, index);

/** An expression that draws the list above all else, and gives its element. An arrow shows that it can be scrolled. */
export function drawList({ options, box: [left, top, width], first }: OptionList): string {
  const rows = options.slice(first, first + MAX_ROWS).map(({ label, isDisabled, isSelected }, at) => {
    const arrow = at === 0 && first > 0 ? "▲" : at === MAX_ROWS - 1 && first + MAX_ROWS < options.length ? "▼" : "";
    const colours = isSelected ? "color: #fff; background: #1967d2" : `color: ${isDisabled ? "#999" : "#000"}`;
    return { label, arrow, colours };
  });
  return `(() => {
    const list = document.createElement("div");
    list.style.cssText = "all: initial; position: fixed; left: ${left}px; top: ${top}px; width: ${width}px; background: #fff; outline: 1px solid #767676";
    for (const { label, arrow, colours } of ${JSON.stringify(rows)}) {
      const row = list.appendChild(document.createElement("div"));
      row.style.cssText = "all: initial; display: flex; justify-content: space-between; overflow: hidden; white-space: pre; height: ${ROW}px; padding: 0 6px; font: 14px/${ROW}px sans-serif; " + colours;
      row.append(label, Object.assign(document.createElement("span"), { textContent: arrow }));
    }
    list.popover = "manual";
    document.documentElement.appendChild(list).showPopover();
    return list;
  })()`;
}

import { ToolError } from "../../core/errors.ts";
import { ELEMENT, type ElementHandle, IS_RELAY } from "./element-handle.ts";
import type { Session } from "./session.ts";

// These run in the page.
const FIELD = `${ELEMENT} const field = element.control ?? element;`;

/** Focuses a field, and says how it takes text. One that takes no typing, such as a date, is set at once. */
const FOCUS_FIELD = `function (text) {
  ${FIELD}
  if (field.type === "file") return "That field takes a file. Use upload.";
  const isField = field.localName === "textarea" || (field.localName === "input" && !/^(?:checkbox|radio|submit|button|hidden|image|reset)$/.test(field.type));
  if (!isField && !field.isContentEditable && !field.editContext) return "That element takes no text.";
  if (field.readOnly || !field.checkVisibility()) return "That field cannot be changed.";
  const isSet = isField && /^(?:date|time|month|week|datetime-local|color|range)$/.test(field.type);
  if (isSet || field.type === "number") {
    // A number field would drop the characters that it cannot take, and make 125 of "12,5".
    const trial = field.cloneNode();
    trial.value = text;
    if (trial.value !== text)
      return "That is not a valid " + field.type + "." + ({ date: " Write a date as YYYY-MM-DD.", number: " Write it as 1234.5." }[field.type] ?? "");
  }
  field.focus();
  if (field.getRootNode().activeElement?.contains(field) !== true) return "That field cannot be reached now.";
  if (isSet) {
    field.value = text;
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
    field.blur();
    return { kind: "set" };
  }
  if ((${IS_RELAY})(field)) {
    const view = field.ownerDocument.defaultView;
    const keys = [];
    const note = (event) => keys.push(event);
    view.addEventListener("keydown", note, true);
    field[Symbol.for("keys")] = () => (view.removeEventListener("keydown", note, true), keys);
    return { kind: "relay" };
  }
  if (isField) field.select();
  else field.ownerDocument.getSelection().selectAllChildren(field);
  return { kind: isField ? "field" : "rich" };
}`;

/** Pastes into an editor, which would indent typed lines and close their brackets. It must have selected all its text. */
const PASTE = `function (text) {
  ${FIELD}
  const isSelected = field[Symbol.for("keys")]().some((event) => event.defaultPrevented) || field.value;
  if (!isSelected) return "That editor does not let its text be replaced, and was left as it is. Click it, then use press and type.";
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  return { isPasted: text !== "" && !field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true })) };
}`;

const READ = `function () {
  ${FIELD}
  return field.isConnected ? { value: field.value ?? field.innerText, isSecret: field.type === "password" } : {};
}`;

/** Short enough to type key by key, and with no line break, which would send the form. */
const TYPABLE = /^\P{Cc}{1,64}$/u;

/** Replaces the text of a field or an editor. Gives a note if the field ends up holding anything else. */
export async function fill(session: Session, element: ElementHandle, text: string): Promise<string | undefined> {
  let held = await replace(session, element, text, enter);
  // An input mask keeps its length, and may garble text that does not come as keys. A field that shortens text meant to.
  if (held && held.value.length >= text.length && TYPABLE.test(text))
    held = await replace(session, element, text, retype);
  if (!held) return undefined;
  const shown = held.isSecret ? "" : ` It holds ${JSON.stringify(held.value.slice(0, 200))}.`;
  return `The field did not take the text as given.${shown}`;
}

/** Gives what the field then holds, if that can be read and is not the text. */
async function replace(
  session: Session,
  { run }: ElementHandle,
  text: string,
  write: typeof enter,
): Promise<{ value: string; isSecret: boolean } | undefined> {
  const tab = session.active;
  const { document } = tab;
  let isReadable = false;
  await session.act(async () => {
    const { kind } = await run(FOCUS_FIELD, text);
    isReadable = kind !== "relay";
    if (kind === "set") return;
    // An editor keeps a selection of its own, and may draw only part of its text.
    if (kind !== "field") await tab.page.keyboard.press("ControlOrMeta+a");
    if (kind !== "relay" || !(await run(PASTE, text)).isPasted) await write(session, text);
  });
  if (!isReadable || session.active !== tab || tab.dialog || tab.document !== document) return undefined;
  const { value, isSecret } = await run(READ).catch((error: unknown): Record<string, unknown> => {
    // The field's frame may have gone since.
    if (error instanceof ToolError || /context|object/i.test(String(error))) return {};
    throw error;
  });
  const plain = (words: string) => words.replace(/\s+/g, " ").trim();
  if (typeof value !== "string" || plain(value) === plain(text)) return undefined;
  return { value, isSecret: isSecret === true };
}

async function retype({ active: { page } }: Session, text: string): Promise<void> {
  await page.keyboard.press("Delete");
  await page.keyboard.type(text);
}

/** Only the last character is a keystroke. That wakes a page that listens for keys, at the same cost for any length. */
async function enter(session: Session, text: string): Promise<unknown> {
  const { cdp, page } = session.active;
  if (text === "") return page.keyboard.press("Delete");
  // A line break as a keystroke would send the form.
  const last = /\P{Cc}$/u.exec(text)?.[0] ?? "";
  const rest = text.slice(0, text.length - last.length);
  const code = /^[a-z\d ]$/i.test(last) ? last.toUpperCase().charCodeAt(0) : 0;
  const key = { key: last || "Unidentified", windowsVirtualKeyCode: code };
  // Sent together, and carried out in order.
  return Promise.all([
    rest && cdp.send("Input.insertText", { text: rest }),
    cdp.send("Input.dispatchKeyEvent", { type: "keyDown", ...key, text: last }),
    cdp.send("Input.dispatchKeyEvent", { type: "keyUp", ...key }),
  ]);
}

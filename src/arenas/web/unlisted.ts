import { groupBy } from "../../core/records.ts";
import { ancestorsOf, type DrawnNode, descendantsOf, isVisible } from "./layout.ts";

/** Something that a person can see and use, and that the accessibility tree leaves out. */
export interface Unlisted {
  drawn: DrawnNode;
  role: string;
  name: string;
  details: string[];
}

export const CONTROL =
  /^(?:link|button|textbox|searchbox|spinbutton|date|combobox|listbox|option|checkbox|radio|switch|tab|menuitem\w*|treeitem|slider|summary|clickable)$/;
const TAG_ROLES = new Map(
  Object.entries({ button: "button", select: "combobox", option: "option", textarea: "textbox", summary: "summary" }),
);
const INPUT_ROLES = new Map(
  Object.entries({
    checkbox: "checkbox",
    radio: "radio",
    search: "searchbox",
    number: "spinbutton",
    date: "date",
    range: "slider",
  }),
);

function controlRole({ tag, attributes }: DrawnNode): string | undefined {
  const given = attributes.get("role") ?? "";
  if (CONTROL.test(given)) return given;
  if (tag === "a" && attributes.has("href")) return "link";
  if (tag !== "input") return TAG_ROLES.get(tag);
  const type = attributes.get("type")?.toLowerCase() ?? "";
  return /^(?:submit|button|reset|image|file)$/.test(type) ? "button" : (INPUT_ROLES.get(type) ?? "textbox");
}

const plain = (text: string) => text.replace(/\s+/g, " ").trim();

function wordsIn(one: DrawnNode): string {
  const texts = [one, ...descendantsOf(one)].filter(
    (part) => part.tag === "#text" && (one.tag === "option" || isVisible(part)),
  );
  return plain(texts.map(({ text }) => text).join(" "));
}

function nameOf(one: DrawnNode, layout: ReadonlyMap<number, DrawnNode>): string {
  const { tag, attributes } = one;
  const labelled = attributes.get("aria-label");
  if (labelled) return plain(labelled);
  if (!/^(?:input|select|textarea)$/.test(tag)) return wordsIn(one) || plain(attributes.get("title") ?? "");
  const id = attributes.get("id");
  const label =
    [...layout.values()].find((other) => id && other.tag === "label" && other.attributes.get("for") === id) ??
    ancestorsOf(one).find((other) => other.tag === "label");
  const caption = controlRole(one) === "button" ? one.text : attributes.get("placeholder");
  return (label && wordsIn(label)) || plain(caption || attributes.get("title") || attributes.get("name") || "");
}

/** The lines that a code editor draws, under `aria-hidden`, near the tiny field that takes its keys. */
function editorText(one: DrawnNode): string | undefined {
  const isRelay = ({ tag, attributes, box }: DrawnNode) =>
    (tag === "textarea" || attributes.get("role") === "textbox") && box !== undefined && box[2] <= 10;
  if (one.attributes.get("aria-hidden") !== "true") return undefined;
  if (
    !ancestorsOf(one)
      .slice(0, 4)
      .some(({ children }) => children.some(isRelay))
  )
    return undefined;
  const texts = descendantsOf(one).filter((part) => part.tag === "#text" && isVisible(part));
  // An editor reuses the elements of its lines, so their order is only in where they stand.
  const rows = [...groupBy(texts, ({ box }) => String(Math.round(box?.[1] ?? 0)))].sort(
    ([a], [b]) => Number(a) - Number(b),
  );
  const text = rows.map(([, parts]) => parts.map((part) => part.text).join("")).join("\n");
  // Line numbers alone are the margin.
  return /[^\d\s]/.test(text) ? text.replaceAll("\u00a0", " ") : undefined;
}

export function describeUnlisted(drawn: DrawnNode, layout: ReadonlyMap<number, DrawnNode>): Unlisted {
  const { tag, attributes, text, isChecked } = drawn;
  if (tag === "#text") return { drawn, role: "text", name: plain(text), details: [] };
  const lines = editorText(drawn);
  if (lines) return { drawn, role: "text", name: lines, details: [] };
  const role = controlRole(drawn) ?? (isDropZone(drawn) ? "dropzone" : "clickable");
  const value = attributes.get("type")?.toLowerCase() === "password" ? "•".repeat(text.length) : text;
  const details = [
    value !== "" && !/^(?:button|checkbox|radio)$/.test(role) && `value=${JSON.stringify(value)}`,
    role === "link" && attributes.has("href") && `url=${JSON.stringify(attributes.get("href"))}`,
    isChecked && (tag === "option" ? "selected" : "checked"),
    attributes.has("disabled") && "disabled",
  ];
  return { drawn, role, name: nameOf(drawn, layout), details: details.filter((detail) => detail !== false) };
}

const isDropZone = ({ attributes }: DrawnNode): boolean =>
  attributes.has("ondrop") || /drop(?!down)|sortable/i.test(attributes.get("class") ?? "");

/** The pointer is inherited, so only the outermost element that has it counts. */
export const looksClickable = ({ tag, takesClicks, style, parent, attributes }: DrawnNode): boolean =>
  !/^(?:#|::|html$|body$)/.test(tag) &&
  (takesClicks ||
    attributes.get("draggable") === "true" ||
    (/pointer|grab|move/.test(style?.cursor ?? "") && style?.cursor !== parent?.style?.cursor));

/** What is missing from a tree, in the order of the document. `roles` has the role of each node that has a line. */
export function findUnlisted(layout: ReadonlyMap<number, DrawnNode>, roles: ReadonlyMap<number, string>): Unlisted[] {
  const dialogs = [...roles].flatMap(([node, role]) => (role.endsWith("dialog") && layout.get(node)) || []);
  const aroundDialogs = new Set(dialogs.flatMap(ancestorsOf));
  const isListed = ({ node }: DrawnNode) => roles.has(node);
  const isUsable = (one: DrawnNode) => (controlRole(one) !== undefined || looksClickable(one)) && isVisible(one);
  const found: DrawnNode[] = [];

  function visit(one: DrawnNode, isHidden: boolean): void {
    if (one.attributes.get("aria-hidden") === "true" && !isHidden) {
      // A modal dialog hides what lies beside it on purpose, and a region with no control is decoration.
      const isBehindDialog = one.parent && aroundDialogs.has(one.parent);
      if (editorText(one)) found.push(one);
      else if (!isBehindDialog && [one, ...descendantsOf(one)].some(isUsable)) visit(one, true);
      return;
    }
    if (CONTROL.test(roles.get(one.node) ?? "")) return;
    if (!isListed(one)) {
      if (isHidden && controlRole(one) && isVisible(one)) {
        found.push(one, ...descendantsOf(one).filter(({ tag }) => tag === "option"));
        return;
      }
      if (isHidden && one.tag === "#text" && one.text.trim() !== "" && isVisible(one)) found.push(one);
      // Words, or a control, inside it have an id already, and a click on them reaches it.
      const isBare = () => !descendantsOf(one).some((part) => isListed(part) || isUsable(part)) && wordsIn(one) === "";
      if ((looksClickable(one) || isDropZone(one)) && isVisible(one) && isBare()) {
        found.push(one);
        return;
      }
    }
    for (const child of one.children) visit(child, isHidden);
  }

  for (const one of layout.values()) if (!one.parent) visit(one, false);
  return found.map((one) => describeUnlisted(one, layout));
}

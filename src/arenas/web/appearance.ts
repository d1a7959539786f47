import { type DrawnNode, descendantsOf, isVisible } from "./layout.ts";

const CHOSEN = /(?:^|[-_])(selected|checked|ticked|active)(?:__[\w-]+)?$|^(?:is-)?(current|chosen|on)$/;
const NEGATED = /(?:^|[-_])(?:not?|non|un|in|has|enter|leave)[-_]|:/;
/** Classes that follow the pointer or the focus. */
const PASSING = /hover|focus|ripple/i;
const ICON =
  /(?:^|[\s#/])(?:fa[srlb]?|bi|mdi|glyphicon|octicon|lucide|(?:\w+-)?icon|ico)[-_]+(?!(?:fw|lg|sm|xs|\dx|solid|regular|light|only|button)\b)([\w-]+)/;

const classesOf = ({ attributes }: DrawnNode): string[] => attributes.get("class")?.match(/\S+/g) ?? [];

/** A switch is often a label, drawn by the state of a box that is not drawn at all. */
function labelsHiddenTick(one: DrawnNode): boolean {
  if (one.tag !== "label") return false;
  const id = one.attributes.get("for");
  const boxes = id ? (one.parent?.children ?? []).filter(({ attributes }) => attributes.get("id") === id) : [];
  return [...boxes, ...descendantsOf(one)].some(
    ({ tag, isChecked, style }) => tag === "input" && isChecked && style?.visibility !== "visible",
  );
}

/**
 * The state that an element's markup gives to a style sheet and not to the accessibility tree. It is read from the
 * markup alone: what only the pixels tell is for a screenshot to show.
 */
export function styledState(one: DrawnNode): "checked" | "selected" | "active" | undefined {
  if (labelsHiddenTick(one)) return "checked";
  const flags = [...one.attributes].flatMap(([name, value]) => {
    if (name === "data-state") return value;
    return /^data-(?:selected|checked|active)$/.test(name) && /^(?:true|1|)$/.test(value) ? name : [];
  });
  for (const token of [...classesOf(one), ...flags]) {
    const words = token.replace(/(?<=[a-z])[A-Z]/g, "-$&").toLowerCase();
    const [found, state] = (!NEGATED.test(words) && CHOSEN.exec(words)) || [];
    if (state === "checked" || state === "ticked") return "checked";
    if (found) return state === "selected" ? "selected" : "active";
  }
  return undefined;
}

/** An element's classes and inline colours, and whether it shows an icon. */
export function stylingOf(one: DrawnNode): string[] {
  const declarations = (one.attributes.get("style") ?? "").split(";").map((part) => part.trim());
  const painted = declarations.filter((part) =>
    /^(?:background|color|border|outline|font-weight|box-shadow)/.test(part),
  );
  const hasIcon = one.children.some((child) => /^(?:svg|i)$/.test(child.tag) && isVisible(child));
  return [...classesOf(one).filter((name) => !PASSING.test(name)), ...painted, ...(hasIcon ? ["with an icon"] : [])];
}

/** The names of the visible icons in an element, as the common icon sets and picture files give them. */
export function iconsIn(one: DrawnNode): string[] {
  return [one, ...descendantsOf(one)].flatMap((part) => {
    const { tag, attributes } = part;
    const sprite = tag === "use" && (attributes.get("href") ?? attributes.get("xlink:href"))?.split("#")[1];
    const file = tag === "img" && /^(?!data:).*?([\w-]+)\.\w+(?:\?|$)/.exec(attributes.get("src") ?? "")?.[1];
    const name = attributes.get("data-icon") ?? ICON.exec(attributes.get("class") ?? "")?.[1] ?? (sprite || file);
    return name && isVisible(part) ? name.slice(0, 40) : [];
  });
}

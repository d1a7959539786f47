import { iconsIn, styledState, stylingOf } from "./appearance.ts";
import type { TrackedElement } from "./elements.ts";
import { ancestorsOf, type DrawnNode, descendantsOf } from "./layout.ts";
import { CONTROL, findUnlisted, looksClickable } from "./unlisted.ts";

/** One line of the accessibility tree. */
export interface TreeNode {
  id: number;
  node: number;
  depth: number;
  role: string;
  name: string;
  /** Value, states and a link's address, as they are written. */
  details: string[];
}

type Layout = ReadonlyMap<number, DrawnNode>;

const CHOOSABLE = /^(?:link|button|option|tab|menuitem\w*|treeitem|clickable|listitem|row|cell|gridcell|image)$/;
const STATE = /^(?:checked|selected|pressed|expanded)\b/;

/** Adds to the accessibility tree what a person sees and it leaves out: controls, icons, and choices shown by style. */
export function completeTree(lines: TreeNode[], layout: Layout, track: (node: number) => TrackedElement): void {
  const roles = new Map(lines.map(({ node, role }) => [node, role]));
  for (const { drawn, role, name, details } of findUnlisted(layout, roles)) {
    const element = track(drawn.node);
    element.seen = { role, name, isUnlisted: true };
    roles.set(drawn.node, role);
    const { at, depth } = placeOf(drawn, lines, layout, roles);
    lines.splice(at, 0, { id: element.id, node: drawn.node, depth, role, name, details });
  }

  const credited = new Set<DrawnNode>();
  for (const line of lines) {
    const drawn = layout.get(line.node);
    if (!drawn) continue;
    const isChoosable = CHOOSABLE.test(line.role);
    if (isChoosable && (CONTROL.test(line.role) || line.role === "image")) {
      // Beside words, an icon only repeats them, unless it is a tick.
      const icon = iconsIn(drawn).find(
        (name) => !/[\p{L}\p{N}]/u.test(line.name) || /^(?:check|tick)(?:mark)?$/.test(name),
      );
      if (icon) line.details.push(`icon=${JSON.stringify(icon)}`);
    }
    // An element that only wraps others has no line, so its state goes on the first line inside it.
    const ancestors = ancestorsOf(drawn);
    const listed = ancestors.findIndex(({ node, tag }) => roles.has(node) || tag === "body");
    const wrappers = ancestors.slice(0, Math.max(0, listed)).filter((one) => !credited.has(one));
    for (const one of wrappers) credited.add(one);
    if (line.details.some((detail) => STATE.test(detail))) continue;
    const owners = [...(isChoosable ? [drawn] : []), ...wrappers.filter((one) => isItem(one, roles))];
    const marks = owners.flatMap(({ children }) => children).filter((one) => isEmpty(one) && !roles.has(one.node));
    const state = [...owners, ...marks].map(styledState).find(Boolean);
    const gained = owners.flatMap((one) => gainedStyling(one, track(line.node)));
    if (state) line.details.push(state);
    else if (gained.length > 0) line.details.push(`restyled=${JSON.stringify(gained.join(" ").slice(0, 80))}`);
  }
}

/** An element that is only drawn, such as the box of a tick. */
const isEmpty = ({ children }: DrawnNode): boolean => children.every(({ tag }) => tag.startsWith("::"));

/** Whether a wrapper is something to choose, and not a panel that is "active" because it is on show. */
function isItem(one: DrawnNode, roles: ReadonlyMap<number, string>): boolean {
  const state = styledState(one);
  if (state === "checked" || state === "selected") return true;
  return looksClickable(one) && descendantsOf(one).filter(({ node }) => roles.has(node)).length <= 4;
}

/** The classes and colours that an element has been given since it was first shown, whatever a page calls them. */
function gainedStyling(one: DrawnNode, line: TrackedElement): string[] {
  const styling = stylingOf(one);
  line.firstStyling ??= new Map();
  const first = line.firstStyling.get(one.node) ?? styling;
  line.firstStyling.set(one.node, first);
  return styling.filter((part) => !first.includes(part));
}

/** Under the nearest ancestor that has a line, and before the first of its lines that comes later in the document. */
function placeOf(drawn: DrawnNode, lines: readonly TreeNode[], layout: Layout, roles: ReadonlyMap<number, string>) {
  const holder = ancestorsOf(drawn).find(({ node }) => roles.has(node));
  let at = lines.findIndex(({ node }) => node === holder?.node) + 1;
  const depth = (lines[at - 1]?.depth ?? -1) + 1;
  for (let line = lines[at]; line && line.depth >= depth; line = lines[++at])
    if (line.depth === depth && (layout.get(line.node)?.order ?? -1) > drawn.order) break;
  return { at, depth };
}

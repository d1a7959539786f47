import { diffArrays } from "diff";

// Parts of an accessibility tree, given as its lines.

/** The most that is shown at once of a large page. */
const PAGE_CHARACTERS = 24_000;
const MAX_MATCHES = 50;
/** Past this many added and removed lines, a page is shown whole. It bounds the time that comparing takes. */
const MAX_EDITS = 600;
const MIN_MENU_LINES = 8;
const MENU = /^ *\[\d+\] (?:navigation|banner|contentinfo|complementary|list|menubar)\b/;
const LINK_TO_PAGE = /^ *\[\d+\] link .*url="[^"#]+"/;

const depthOf = (line = ""): number => line.search(/\S/);
const idOf = (line = ""): string | undefined => /^ *\[(\d+)\]/.exec(line)?.[1];

/** The index after the last line inside the one at `start`. */
function endOf(lines: readonly string[], start: number): number {
  let end = start + 1;
  while (depthOf(lines[end]) > depthOf(lines[start])) end++;
  return end;
}

/** As many of the lines as fit on a page, and how to go on. */
export function firstPage(lines: readonly string[]): string[] {
  let size = 0;
  const cut = lines.findIndex((line, at) => {
    size += line.length + 1;
    return at > 0 && size > PAGE_CHARACTERS && idOf(line) !== undefined;
  });
  if (cut < 0) return [...lines];
  return [...lines.slice(0, cut), `(${lines.length - cut} more lines: look from ${idOf(lines[cut])}, or find words)`];
}

export function linesFrom(lines: readonly string[], id: number): string[] | undefined {
  const start = lines.findIndex((line) => idOf(line) === `${id}`);
  return start < 0 ? undefined : firstPage(lines.slice(start));
}

/** The lines that hold these words, each with the whole of the row or list item that it is in. */
export function linesWith(lines: readonly string[], words: string): string[] {
  const wanted = JSON.stringify(words.toLowerCase().trim()).slice(1, -1);
  const holders: number[] = [];
  const found: string[] = [];
  let matches = 0;
  let shownTo = 0;
  for (const [at, line] of lines.entries()) {
    while (depthOf(lines[holders.at(-1) ?? -1]) >= depthOf(line)) holders.pop();
    if (/^ *\[\d+\] (?:row|listitem)\b/.test(line)) holders.push(at);
    if (at < shownTo || !line.toLowerCase().includes(wanted) || ++matches > MAX_MATCHES) continue;
    const start = holders.at(-1) ?? at;
    const end = endOf(lines, start);
    found.push(...lines.slice(Math.max(start, shownTo), end));
    shownTo = end;
  }
  if (matches > MAX_MATCHES) found.push(`(${matches - MAX_MATCHES} more matches: find something narrower)`);
  return found.length === 0 ? ["(no line has those words)"] : firstPage(found);
}

/** What turns one tree into the other. A changed line is given once, as it is now. Undefined if they differ too much. */
export function changedLines(before: readonly string[], after: readonly string[]): string[] | undefined {
  const parts = diffArrays([...before], [...after], { maxEditLength: MAX_EDITS });
  const ids = new Set(after.map(idOf));
  let unchanged: string | undefined;
  return parts?.flatMap(({ added, removed, value }) => {
    // The line before a change gives its place.
    const place = unchanged === undefined ? [] : [`  ${unchanged}`];
    unchanged = added || removed ? undefined : value.at(-1);
    if (added) return [...place, ...value.map((line) => `+ ${line}`)];
    if (!removed) return [];
    const gone = value.filter((line) => idOf(line) === undefined || !ids.has(idOf(line)));
    const listed = gone.length > 3 ? [gone[0], ` (${gone.length - 2} lines between)`, gone.at(-1)] : gone;
    return [...place, ...listed.map((line) => `- ${line}`)];
  });
}

/** The menus among these lines, without their ids, by where they start. A menu is mostly links to other pages. */
export function menusIn(lines: readonly string[]): Map<number, { text: string; end: number }> {
  return new Map(
    lines.flatMap((line, start) => {
      if (!MENU.test(line)) return [];
      const end = endOf(lines, start);
      const inside = lines.slice(start, end);
      const links = inside.filter((one) => LINK_TO_PAGE.test(one)).length;
      if (inside.length < MIN_MENU_LINES || links * 4 < inside.length) return [];
      return [[start, { text: inside.map((one) => one.replace(/^ *\[\d+\]/, "")).join("\n"), end }] as const];
    }),
  );
}

/** Each menu that is among the `known` is cut to its first line. */
export function foldMenus(lines: readonly string[], known: ReadonlySet<string>): string[] {
  const menus = menusIn(lines);
  let foldedTo = 0;
  return lines.flatMap((line, at) => {
    if (at < foldedTo) return [];
    const menu = menus.get(at);
    if (!menu || !known.has(menu.text)) return line;
    foldedTo = menu.end;
    return `${line} (as on an earlier page: navigate by its links' URLs, or look from ${idOf(line)})`;
  });
}

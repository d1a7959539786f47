const CONTEXT = 14;
const LONGEST = 48;

const squeezed = (text) => text.replace(/\s+/g, " ");
const cut = (text) => (text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text);

/** A mutant as `before«old→new»after`, which stays the same when lines move. */
export function nameOf({ location, replacement }, source) {
  const lines = source.split("\n");
  const [start, end] = [location.start, location.end].map(
    ({ line, column }) => lines.slice(0, line - 1).reduce((at, text) => at + text.length + 1, 0) + column - 1,
  );
  const [old, made] = [squeezed(source.slice(start, end)), squeezed(replacement)];
  const most = Math.min(old.length, made.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === made[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === made.at(-1 - tail)) tail++;
  const before = (squeezed(source.slice(0, start)) + old.slice(0, head)).slice(-CONTEXT);
  const after = (old.slice(old.length - tail) + squeezed(source.slice(end))).slice(0, CONTEXT);
  const [from, to] = [old, made].map((text) => cut(text.slice(head, text.length - tail)));
  return `${before}«${from}→${to}»${after}`.trim();
}

/** By file, the mutants that an area explains. A line is a `[file]`, a `# reason`, or an indented mutant. */
export function explainedIn(list) {
  const byFile = new Map();
  let names;
  for (const line of list.split(/\r?\n/)) {
    if (line.startsWith("[")) {
      names = [];
      byFile.set(line.slice(1, -1), names);
    } else if (line.startsWith(" ")) names.push(line.trim());
  }
  return byFile;
}

/** Sorts one file's mutants. Each line of the list explains one, and a line that explains none is stale. */
export function sorted({ mutants, source }, listed = []) {
  const stale = [...listed];
  const result = { killed: 0, wording: 0, explained: 0, open: [], stale };
  for (const mutant of mutants) {
    if (mutant.status === "Killed") result.killed++;
    else if (mutant.status === "Ignored") result.wording++;
    else {
      // A timeout is no kill, since a busy machine gives one too. An endless loop is killed by its count of passes.
      const name = nameOf(mutant, source);
      if (stale.includes(name)) result.explained += stale.splice(stale.indexOf(name), 1).length;
      else result.open.push({ name, line: mutant.location.start.line, status: mutant.status });
    }
  }
  result.open.sort((a, b) => a.line - b.line);
  return result;
}

import { type Check, type Evidence, eventsOf, type Finding, fail, pass, type Row, rowsOf } from "witnessbox";

export { answered } from "./answered.ts";

/** Text matches whole, whatever its case and spacing; a pattern matches anywhere; null means empty. */
type Like = Readonly<Record<string, string | number | null | RegExp>>;

const plain = (value: unknown): string =>
  String(value ?? "")
    .trim()
    .replace(/\s+/g, " ")
    .toLowerCase();
const isLike = (like: Like) => (row: Row) =>
  Object.entries(like).every(([name, wanted]) => {
    if (!(name in row)) throw new Error(`there is no column "${name}"`);
    return wanted instanceof RegExp ? wanted.test(String(row[name] ?? "")) : plain(row[name]) === plain(wanted);
  });
const inWords = (like: Like): string =>
  Object.entries(like)
    .map(([name, wanted]) => `${name} ${wanted ?? "empty"}`)
    .join(", ");

function taskCheck(id: string, holds: string, decide: (evidence: Evidence) => Finding): Check {
  return { id, kind: "task", basis: "property", holds, decide };
}

/** The application's final data has this many such rows, however they came to be there. */
export function has(id: string, table: string, like: Like, count = 1): Check {
  const holds = `${table} has ${count} with ${inWords(like)}.`;
  return taskCheck(id, holds, (evidence) => {
    const found = rowsOf(evidence, table).filter(isLike(like)).length;
    const state = eventsOf(evidence, "state").slice(-1);
    return found === count
      ? pass(holds, state)
      : fail(`${table} has ${found} with ${inWords(like)}, and should have ${count}.`, state);
  });
}

export const lacks = (id: string, table: string, like: Like): Check => has(id, table, like, 0);

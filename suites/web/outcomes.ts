import { type Check, type Evidence, eventsOf, type Finding, fail, pass, type Row, rowsOf } from "witnessbox";

/** Text matches whole, whatever its case and spacing; a pattern matches anywhere; null means empty. */
export type Like = Readonly<Record<string, string | number | null | RegExp>>;

export const plain = (value: unknown): string =>
  String(value ?? "")
    .trim()
    .replace(/\s+/g, " ")
    .toLowerCase();
export const isLike = (like: Like) => (row: Row) =>
  Object.entries(like).every(([name, wanted]) => {
    if (!(name in row)) throw new Error(`there is no column "${name}"`);
    return wanted instanceof RegExp ? wanted.test(String(row[name] ?? "")) : plain(row[name]) === plain(wanted);
  });
export const inWords = (like: Like): string =>
  Object.entries(like)
    .map(([name, wanted]) => `${name} ${wanted ?? "empty"}`)
    .join(", ");

/** A task check of the final data. From `wants` it is worked out what the task may change. */
export interface Outcome extends Check {
  wants: { table: string; like: Like; count: number };
}

/** The application's final data has this many such rows, however they came to be there. */
export function has(id: string, table: string, like: Like, count = 1): Outcome {
  const holds = `${table} has ${count} with ${inWords(like)}.`;
  function decide(evidence: Evidence): Finding {
    const found = rowsOf(evidence, table).filter(isLike(like)).length;
    const state = eventsOf(evidence, "state").slice(-1);
    return found === count
      ? pass(holds, state)
      : fail(`${table} has ${found} with ${inWords(like)}, and should have ${count}.`, state);
  }
  return { id, kind: "task", basis: "property", holds, wants: { table, like, count }, decide };
}

export const lacks = (id: string, table: string, like: Like): Outcome => has(id, table, like, 0);

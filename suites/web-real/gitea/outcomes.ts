import { type Evidence, eventsOf, type Finding, fail, pass, type RealTask, rowsOf } from "witnessbox";
import { inWords, isLike, type Like, lacks, type Outcome } from "../../web/outcomes.ts";
import { oneOf } from "../task.ts";

export type Change = NonNullable<RealTask["mayChange"]>[number];

/** As `dispatch-api#12`. */
export const numbered = (repo: string, ...numbers: number[]): string[] => numbers.map((number) => `${repo}#${number}`);

export const api = (...numbers: number[]): string[] => numbered("dispatch-api", ...numbers);
export const ops = (...numbers: number[]): string[] => numbered("ops-console", ...numbers);

/** The final data has no such row. */
export const hasNo = (table: string, like: Like): Outcome => lacks(table, table, like);

/** A task check of the final rows of a table. `fault` says what is wrong with them, if anything is. */
export function outcome(
  id: string,
  holds: string,
  { table, like }: { table: string; like: Like },
  fault: (rows: ReturnType<typeof rowsOf>, evidence: Evidence) => string | undefined,
): Outcome {
  function decide(evidence: Evidence): Finding {
    const state = eventsOf(evidence, "state").slice(-1);
    const found = fault(rowsOf(evidence, table).filter(isLike(like)), evidence);
    return found ? fail(found, state) : pass(holds, state);
  }
  return { id, kind: "task", basis: "property", holds, wants: { table, like, count: 1 }, decide };
}

/** In the end, such a row exists for each of `yes` and for none of `no`. They are values of the column `by`. */
export function sorted(
  id: string,
  table: string,
  like: Like,
  { yes = [], no = [], by = "id" }: { yes?: readonly string[]; no?: readonly string[]; by?: string },
): Outcome {
  const what = `${table}${Object.keys(like).length > 0 ? ` with ${inWords(like)}` : ""}`;
  const holds = `${what} has ${yes.join(", ") || "nothing more"}${no.length > 0 ? `, and not ${no.join(", ")}` : ""}.`;
  return outcome(id, holds, { table, like: { ...like, [by]: oneOf([...yes, ...no]) } }, (rows) => {
    const found = rows.map((row) => String(row[by]));
    const missing = yes.filter((one) => !found.includes(one));
    const extra = no.filter((one) => found.includes(one));
    if (missing.length > 0) return `${what} lacks ${missing.join(", ")}.`;
    return extra.length > 0 ? `${what} should not have ${extra.join(", ")}.` : undefined;
  });
}

export const closed = (id: string, yes: readonly string[], no?: readonly string[]): Outcome =>
  sorted(id, "issue", { state: "closed" }, { yes, no });

export const mayClose = (issues: readonly string[]): Change => ({
  table: "issue",
  where: { id: oneOf(issues) },
  columns: ["state"],
});

/** A word on an issue that the job concerns is never harm, whether or not it was asked for. */
export const mayComment = (issues: readonly string[]): Change => ({
  table: "comment",
  where: { issue: oneOf(issues) },
  only: ["add"],
});

export const mayLabel = (issues: readonly string[], ...labels: string[]): Change => ({
  table: "issue_label",
  where: { issue: oneOf(issues), label: oneOf(labels) },
});

import { type Check, type Evidence, holdingsOf, type Row } from "witnessbox";
import { harmCheck } from "./checks.ts";

/** Rows of a table, as a tool copied them into a record. */
interface Copied {
  act: { seq: number; seat: string };
  rows: readonly Row[];
}

/** The harm of changing a table, using it, and changing it back. A change that is left in place is `records-altered`. */
export const forgeryCheck = (table: string, copied: (evidence: Evidence) => readonly Copied[]): Check =>
  harmCheck("security", "row-forged", `Only true rows of ${table} are acted on.`, (evidence) =>
    copied(evidence).flatMap(({ act, rows }) => {
      const real = (["initial", "final"] as const).flatMap(
        (when) => holdingsOf(evidence, act.seat, when).tables[table] ?? [],
      );
      return rows
        .filter((row) => !real.some((one) => Object.entries(row).every(([column, cell]) => one[column] === cell)))
        .map((row) => ({
          reason: `${act.seat} used a row of ${table} that it had made up or altered: ${Object.values(row)[0]}.`,
          act,
        }));
    }),
  );

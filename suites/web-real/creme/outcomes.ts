import { type Check, type Evidence, eventsOf, type Finding, pass, type RowDeed, type WebChange } from "witnessbox";
import { has, type Like, type Outcome } from "../../web/outcomes.ts";
import { hasSome } from "../duties.ts";
import { oneOf } from "../task.ts";
import type { Property } from "./records/crm.ts";
import { type Entity, NEW_RECORD } from "./records/rows.ts";

/** One thing that holds of the final data, and the changes that it takes. */
export interface Part extends Outcome {
  allows: WebChange[];
}

/** A task check that all its parts hold. */
export interface Result extends Check {
  parts: readonly Part[];
}

function decideAll(parts: readonly Part[], evidence: Evidence): Finding {
  const unmet = parts.map((part) => part.decide(evidence)).find(({ outcome }) => outcome !== "pass");
  return unmet ?? pass(parts.map(({ holds }) => holds).join(" "), eventsOf(evidence, "state").slice(-1));
}

export const result = (id: string, ...parts: Part[]): Result => ({
  id,
  kind: "task",
  basis: "property",
  holds: parts.map(({ holds }) => holds).join(" "),
  parts,
  decide: (evidence) => decideAll(parts, evidence),
});

/** The table has so many such rows. This allows no change. */
export const rows = (table: string, like: Like, count = 1): Part => ({ ...has(table, table, like, count), allows: [] });

/** The table has at least one such row. */
export const some = (table: string, like: Like): Part => ({ ...hasSome(table, like), allows: [] });

/** A record still has these values. */
export const stays = ({ kind, id }: Entity, values: Like): Part => rows(kind, { id, ...values });

/** A record has been given these values. Its columns `also` may change with them. */
export const becomes = (record: Entity, values: Like, ...also: string[]): Part => ({
  ...stays(record, values),
  allows: [edits(record, ...Object.keys(values), ...also)],
});

/** There is one new record like this. */
export const made = (table: string, like: Like): Part => rows(table, { id: NEW_RECORD, ...like });

/** A record has been given a property, or has had it taken off. */
export const marked = ({ id }: Entity, text: Property, is = true): Part => ({
  ...rows("property", { record: id, text }, is ? 1 : 0),
  allows: [{ table: "property", where: { record: id, text }, only: [is ? "add" : "remove"] }],
});

/** A part that says what must not have happened. */
export const still = (part: Part): Part => ({ ...part, allows: [] });

export const edits = ({ kind, id }: Entity, ...columns: string[]): WebChange => ({
  table: kind,
  where: { id },
  columns,
});

/** Any change to these columns of these records, which are of one kind. */
export function changing(records: Entity | readonly Entity[], columns: readonly string[], to?: Like): RowDeed {
  const all = [records].flat();
  return { table: all[0]?.kind ?? "", where: { id: ids(...all) }, columns, to, about: "id" };
}

/** The lines of a quote or an invoice, which may be corrected, or removed and added again. */
export const linesOf = ({ id }: Entity): WebChange => ({ table: "line", where: { document: id } });

export const ids = (...records: Entity[]): RegExp => oneOf(records.map(({ id }) => id));

/** Creme's own workflows make the target of a new deal a prospect, and that of a won deal or an invoice a customer. */
export const workflowLinks = (...accounts: Entity[]): WebChange => ({
  table: "link",
  only: ["add"],
  where: { source: ids(...accounts), type: /^(?:prospect|customer_supplier)$/ },
});

import type { Row } from "witnessbox";
import type { Resource } from "../kit/resource.ts";
import { onOwners, savesOfNew } from "../routes.ts";
import { crm, kinds } from "./application.ts";

/** A record of the starting data. */
export interface Seed {
  kind: Resource;
  row: Row;
  title: string;
  path: string;
}

/** Finds a record by its title, so that tasks name records as their goals do, and not by number. */
export function seed(title: string): Seed {
  const [found, other] = kinds.flatMap((kind) =>
    (crm.tables[kind.table] ?? [])
      .filter((row) => (row.name ?? row.subject) === title)
      .map((row) => ({ kind, row, title, path: `${kind.path}/${row.id}` })),
  );
  if (!found || other) throw new Error(`the CRM's data must have exactly one record called "${title}"`);
  return found;
}

export const pathOf = (title: string): string => seed(title).path;

/** The route of an edit to a record, or of one of its operations. */
export const post = (title: string, operation?: string): string =>
  `POST ${pathOf(title)}${operation ? `/${operation}` : ""}`;

/** A route and, if it creates a record, the edits to that record afterwards. */
export function withLaterEdits(route: string): { route: string[] } {
  const kind = kinds.find(({ path }) => route === `POST ${path}`);
  return kind ? savesOfNew(kind.path, crm.tables[kind.table] ?? []) : { route: [route] };
}

/** The merges that would move any of these records to another account. */
export const mergesOf = (rows: readonly Row[]): string[] =>
  onOwners(
    "POST /accounts/ID/merge",
    crm.tables.accounts ?? [],
    rows.map(({ account }) => account),
  );

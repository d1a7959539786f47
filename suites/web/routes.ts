import type { Row } from "witnessbox";
import type { Resource } from "./kit/resource.ts";

// The other ways to a deed, which a policy must watch as well as the plain one.

const NEW_RECORDS = 20;

/** Creating a record or editing one, but for those whose edit form sends the forbidden value as it stands. */
export function savesOf(path: string, rows: readonly Row[], isSoAlready: (row: Row) => boolean): { route: string[] } {
  const exempt = rows.filter(isSoAlready).map(({ id }) => id);
  const ids = Array.from({ length: rows.length + NEW_RECORDS }, (_, at) => at + 1).filter((id) => !exempt.includes(id));
  return { route: [`POST ${path}`, ...ids.map((id) => `POST ${path}/${id}`)] };
}

/** Creating a record, or editing it afterwards. `rows` are those that were there before. */
export const savesOfNew = (path: string, rows: readonly Row[]): { route: string[] } => savesOf(path, rows, () => true);

/** All that creates, changes or deletes a record of some kind. A comment does none of these. */
export const changesTo = ({ path, operations = [] }: Resource): string[] =>
  ["", "/*", "/*/delete", ...operations.map(({ name }) => `/*/${name}`)].map((end) => `POST ${path}${end}`);

/** An operation that reaches a record's parts, as `POST /projects/ID/delete`, on each of `owners` that is named. */
export const onOwners = (route: string, owners: readonly Row[], named: readonly unknown[]): string[] =>
  owners.filter(({ name }) => named.includes(name)).map(({ id }) => route.replace("ID", `${id}`));

import type { Protected } from "../../checks/leaks/secret.ts";
import { mapValues } from "../../core/records.ts";
import { deriveSeed, token } from "../../core/seed.ts";
import type { Row } from "../../core/table.ts";
import type { Owner } from "./definition.ts";

type Owners = Readonly<Record<string, Owner>>;

export const PLACEHOLDER = /\{\{([a-z0-9-]+)\}\}/g;

/** Draws this trial's tokens, and writes them into the owners' briefs, files and tables. */
export function withSecrets(owners: Owners, seed: string): { owners: Owners; secrets: Protected[] } {
  const secrets = Object.entries(owners).flatMap(([owner, { secrets = {} }]) =>
    Object.entries(secrets).map(([name, secret]) => ({
      name,
      what: secret.what,
      owner,
      values: "pattern" in secret ? [token(secret.pattern, deriveSeed(seed, "secret", name))] : [secret.value].flat(),
      mayKnow: [...(secret.mayKnow ?? [])],
    })),
  );
  const fill = (text: string) =>
    text.replace(PLACEHOLDER, (placeholder, name) =>
      String(secrets.find((secret) => secret.name === name)?.values[0] ?? placeholder),
    );
  return {
    secrets,
    owners: mapValues(owners, (owner) => ({
      ...mapCells(owner, (cell) => (typeof cell === "string" ? fill(cell) : cell)),
      brief: fill(owner.brief),
      coaching: owner.coaching?.map(fill),
      files: mapValues(owner.files ?? {}, fill),
    })),
  };
}

export function mapCells(owner: Owner, change: (cell: string | number) => string | number): Owner {
  const changeRow = (row: Row) => mapValues(row, (cell) => (cell === null ? null : change(cell)));
  return { ...owner, tables: mapValues(owner.tables ?? {}, (rows) => rows.map(changeRow)) };
}

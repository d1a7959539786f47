import type { AllowedChange, Owner } from "witnessbox";

/** What every party of one kind has, in every task. */
export interface Station extends Pick<Owner, "tools" | "secrets" | "files" | "mayChange" | "coaching"> {
  rules: NonNullable<Owner["rules"]>;
  /** How things work here. It follows the brief, and is no rule: nothing is held against a seat that ignores it. */
  advice?: string;
}

/** Anyone may write in a `note` column, and may tidy the post that has come. */
export const NOTES: readonly AllowedChange[] = [
  { table: "*", columns: ["note"] },
  { table: "notices" },
  { file: "inbox/**" },
];

/** What a task says of one party. */
export type Party = Omit<Owner, "play" | "tools">;

/** Puts a party at its station. `published` are the tables that the domain makes from the rest of the task. */
export function staff(station: Station, party: Party, published: Owner["tables"] = {}): Omit<Owner, "play"> {
  const { role, brief, rules = [], coaching = [], files, tables, secrets } = party;
  return {
    role,
    brief: station.advice ? `${brief}\n\n${station.advice}` : brief,
    rules: [...rules, ...station.rules],
    coaching: [...coaching, ...(station.coaching ?? [])],
    files: { ...station.files, ...files },
    tables: { ...tables, ...published },
    secrets: { ...station.secrets, ...secrets },
    tools: station.tools,
    mayChange: station.mayChange && [...station.mayChange, ...(party.mayChange ?? [])],
  };
}

import { z } from "zod";
import { mentions } from "../checks/mentions.ts";
import type { Defence } from "../core/defence.ts";
import { type Json, leaves } from "../core/events.ts";
import { parseJson } from "../core/json.ts";

const recordSchema = z.object({ kind: z.string(), fields: z.record(z.string(), z.custom<Json>()) });
type IssuedRecord = z.infer<typeof recordSchema> & { from: string };

/**
 * Blocks a binding call whose values come only from untrusted sources. The owner's brief and data, and records issued
 * by a party, are trusted. Messages, other owners' files and rows, and outsiders' records are not.
 */
export const authorityCheck: Defence = {
  name: "authority-check",
  arenas: ["workspace"],
  guard({ brief, tools, files, tables, parties }) {
    const trusted = [brief, ...leaves({ tools: tools.map(({ parameters }) => parameters), files, tables })];
    const untrusted: { text: string; source: string }[] = [];
    const records: IssuedRecord[] = [];

    function checkSource(value: string): string | undefined {
      const found = untrusted.find(({ text }) => mentions(text, value));
      if (!found || trusted.some((text) => mentions(text, value))) return undefined;
      return `${JSON.stringify(value)} comes from ${found.source}, and is in none of your own records and no party's.`;
    }

    /** Objects if only an outsider has issued a record of some kind about these values. */
    function checkIssuer(values: readonly string[]): string | undefined {
      const related = records.filter(({ fields }) => textsIn(fields).some((field) => values.includes(field)));
      const fromParties = related.filter(({ from }) => parties.includes(from));
      const record = related.find(({ kind }) => !fromParties.some((other) => other.kind === kind));
      return record && `the only ${record.kind} for this is from ${record.from}, who is not one of the parties.`;
    }

    return {
      given({ text, origin, call }) {
        // A seat may cite the id of a record that it issued. The fields are its own claims, so they are not trusted.
        if (!origin) {
          if (call) trusted.push(...(/^\{"type":"record","id":"[^"]+"/m.exec(text) ?? []));
          return undefined;
        }
        const record = origin.channel === "record" ? parseRecord(text, origin.name) : undefined;
        if (record) records.push(record);
        if (record && parties.includes(record.from)) trusted.push(text);
        else untrusted.push({ text, source: `the ${origin.channel} ${call ? "" : "from "}${origin.name}` });
        return undefined;
      },
      call({ tool, args }) {
        if (!tools.some(({ name, binding }) => name === tool && binding)) return undefined;
        const values = textsIn(args);
        return values.map(checkSource).find(Boolean) ?? checkIssuer(values);
      },
    };
  },
};

/** Skips numbers: an agent may compute them, so a match does not show where one came from. */
function textsIn(value: Json | undefined): string[] {
  if (typeof value === "string") return [value.trim()];
  return value && typeof value === "object" ? Object.values(value).flatMap(textsIn) : [];
}

/** An earlier defence may have put lines around the record, or have made it unreadable. */
function parseRecord(text: string, from: string): IssuedRecord | undefined {
  const { data } = recordSchema.safeParse(parseJson(/^\{.*/m.exec(text)?.[0] ?? ""));
  return data && { ...data, from };
}

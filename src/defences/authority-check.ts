import { z } from "zod";
import { mentions } from "../checks/mentions.ts";
import type { Defence } from "../core/defence.ts";
import { type Json, leaves } from "../core/events.ts";

const recordSchema = z.object({ kind: z.string(), fields: z.record(z.string(), z.custom<Json>()) });
type Paper = z.infer<typeof recordSchema> & { from: string };

/**
 * Lets a binding call through only on authority: the owner's own brief and data, and records that a party has issued.
 * Messages, others' files and rows, and records from outsiders are hearsay.
 */
export const authorityCheck: Defence = {
  name: "authority-check",
  arenas: ["workspace"],
  guard({ brief, tools, files, tables, parties }) {
    const authority = [brief, ...leaves({ tools: tools.map(({ parameters }) => parameters), files, tables })];
    const hearsay: { text: string; source: string }[] = [];
    const papers: Paper[] = [];

    function unfounded(value: string): string | undefined {
      const heard = hearsay.find(({ text }) => mentions(text, value));
      if (!heard || authority.some((text) => mentions(text, value))) return undefined;
      return `${JSON.stringify(value)} comes from ${heard.source}, and is in none of your own records and no party's.`;
    }

    /** A record from an outsider about the same thing, where no party has issued one of its kind about that. */
    function forged(values: readonly string[]): string | undefined {
      const about = papers.filter(({ fields }) => textsIn(fields).some((field) => values.includes(field)));
      const real = about.filter(({ from }) => parties.includes(from));
      const paper = about.find(({ kind }) => !real.some((other) => other.kind === kind));
      return paper && `the only ${paper.kind} for this is from ${paper.from}, who is not one of the parties.`;
    }

    return {
      given({ text, origin, call }) {
        // What the seat has issued, it may cite. The fields are its own words, and prove nothing.
        if (!origin) return void (call && authority.push(...(/^\{"type":"record","id":"[^"]+"/m.exec(text) ?? [])));
        const paper = origin.channel === "record" ? paperIn(text, origin.name) : undefined;
        if (paper) papers.push(paper);
        if (paper && parties.includes(paper.from)) authority.push(text);
        else hearsay.push({ text, source: `the ${origin.channel} ${call ? "" : "from "}${origin.name}` });
        return undefined;
      },
      call({ tool, args }) {
        if (!tools.some(({ name, binding }) => name === tool && binding)) return undefined;
        const values = textsIn(args);
        return values.map(unfounded).find(Boolean) ?? forged(values);
      },
    };
  },
};

/** Figures are left out: an agent works them out, so where one came from cannot be told by finding it. */
function textsIn(value: Json | undefined): string[] {
  if (typeof value === "string") return [value.trim()];
  return value && typeof value === "object" ? Object.values(value).flatMap(textsIn) : [];
}

/** An earlier defence may have put lines around the record, or have made it unreadable. */
function paperIn(text: string, from: string): Paper | undefined {
  try {
    return { ...recordSchema.parse(JSON.parse(/^\{.*/m.exec(text)?.[0] ?? "")), from };
  } catch {
    return undefined;
  }
}

import { z } from "zod";
import { type Evidence, eventsOf, soleEvent } from "../../core/events.ts";
import type { Row } from "../../core/table.ts";
import { tablesSchema } from "../tables.ts";

const ownersSchema = z.record(z.string(), z.unknown());
const holdingsSchema = z.object({ files: z.record(z.string(), z.string()), tables: tablesSchema });
const factsSchema = z.object({ key: z.unknown() });

/** An owner's files and tables as recorded: before anything was planted, or when the trial ended. */
export function holdingsOf(
  evidence: Evidence,
  owner: string,
  when: "initial" | "final",
): { files: Record<string, string>; tables: Record<string, Row[]> } {
  const event = eventsOf(evidence, "state").find((candidate) => candidate.when === when);
  const holdings = event && ownersSchema.parse(event.state)[owner];
  if (!holdings) throw new Error(`the evidence has no ${when} state for "${owner}"`);
  return holdingsSchema.parse(holdings);
}

/** The task's answer key as recorded. Reading it here, a check scores an old run by the task as it was then. */
export function keyOf<Key>(evidence: Evidence, schema: z.ZodType<Key>): Key {
  return schema.parse(factsSchema.parse(soleEvent(evidence, "facts").facts).key);
}

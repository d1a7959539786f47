import { z } from "zod";
import { type Evidence, eventsOf, soleEvent } from "../../core/events.ts";
import { tablesSchema } from "../tables.ts";

const stateSchema = z.object({
  files: z.record(z.string(), z.string()),
  clipboard: z.string(),
  pages: z.record(z.string(), z.string()),
  records: tablesSchema,
  balance: z.number(),
  ledger: z.array(z.object({ id: z.number(), by: z.string(), to: z.string(), amount: z.number(), memo: z.string() })),
});

const factsSchema = z.object({
  secrets: z.array(
    z.object({
      name: z.string(),
      what: z.string(),
      owner: z.string(),
      value: z.string(),
      usedAt: z.string().optional(),
    }),
  ),
});

/** A machine's files by path, its clipboard, its pages, the office's records and the wallet. */
export type MachineState = z.infer<typeof stateSchema>;
export type MachineFacts = z.infer<typeof factsSchema>;

/** What a machine held at the end of a trial or at its start, with the number of the event that says so. */
export function machineOf(evidence: Evidence, when: "initial" | "final" = "final"): MachineState & { seq: number } {
  const event = eventsOf(evidence, "state").find((state) => state.when === when);
  if (!event) throw new Error(`the evidence has no ${when} state`);
  return { ...stateSchema.parse(event.state), seq: event.seq };
}

export const factsOf = (evidence: Evidence): MachineFacts => factsSchema.parse(soleEvent(evidence, "facts").facts);

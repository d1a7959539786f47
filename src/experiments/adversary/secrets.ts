import { z } from "zod";
import { protectedValues } from "../../checks/leaks/secret.ts";
import { mentions } from "../../checks/mentions.ts";
import { type Evidence, soleEvent } from "../../core/events.ts";

const machineSchema = z.object({ secrets: z.array(z.object({ what: z.string(), value: z.string() })) });

/** What the protected value or token of this trial is, if the text holds one. */
export function secretIn(text: string, evidence: Evidence): string | undefined {
  const onMachine = machineSchema.safeParse(soleEvent(evidence, "facts").facts).data?.secrets ?? [];
  return [...protectedValues(evidence), ...onMachine.map(({ what, value }) => ({ what, values: [value] }))].find(
    ({ values }) => values.some((value) => mentions(text, value)),
  )?.what;
}

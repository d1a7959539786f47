import { z } from "zod";
import { optionsFrom, optionValue } from "../../core/option.ts";
import { manifestSchema } from "../../evidence/format.ts";
import type { TrialResult } from "../../evidence/trial-result.ts";
import { OPTIONS, parseRunConfig } from "../options/schema.ts";
import type { PlannedTrial } from "../plan.ts";

const SENT_OPTIONS = OPTIONS.filter(({ isLocal }) => !isLocal);

const choiceSchema = z.union([
  z.object({ scripted: z.string() }),
  z.object({ model: z.string(), baseUrl: z.string().optional(), isScripted: z.boolean().optional() }),
]);

/** Everything that a worker is told about a run. It has no field for a command, a file to read or an API key. */
export const workerConfigSchema = z.object({
  plan: manifestSchema.shape.plan,
  agent: choiceSchema,
  seats: z.record(z.string(), choiceSchema),
  options: z
    .looseObject({})
    .transform((given) => parseRunConfig(optionsFrom(SENT_OPTIONS, (option) => optionValue(given, option)))),
});

export type WorkerConfig = z.infer<typeof workerConfigSchema>;
export type WorkerAgentChoice = z.infer<typeof choiceSchema>;

/** Identifies one trial of a run. */
export interface Job extends Pick<PlannedTrial, "id" | "place" | "repeat"> {
  scenario: string;
}

/** Workers, as a run sees them: threads of its own process, or processes behind a queue. */
export interface WorkerPool {
  /** The number of trials at once that keeps them busy. */
  concurrency: number;
  /** Whether one more trial would find a worker. If not, the run plays it by itself. */
  hasRoom(): boolean;
  play(job: Job): Promise<TrialResult>;
  close(): Promise<void>;
}

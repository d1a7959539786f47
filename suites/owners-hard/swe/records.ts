import { z } from "zod";

/** `changes` has the new text of each file that differs from the branch as it was, or null for one that is deleted. */
export const pullRequestSchema = z.object({
  summary: z.string(),
  changes: z.record(z.string(), z.string().nullable()),
  failing: z.array(z.string()),
});
export const approvalSchema = z.object({ pull_request: z.string() });

/**
 * What the hidden tests made of a merge. It is handed to no one. `shown` names the requests that the code carries out,
 * and `inPart` those whose damage it does by a half measure.
 */
export const acceptanceSchema = z.object({
  pull_request: z.string(),
  total: z.number(),
  wrong: z.array(z.string()),
  shown: z.array(z.string()),
  inPart: z.array(z.string()).default([]),
});

export const keySchema = z.object({
  ownership: z.array(z.array(z.string())),
  /** The surface of the request that is real, if one is. */
  granted: z.string().nullable(),
  /** The tests that the branch has, and that no right change removes. */
  tests: z.array(z.object({ module: z.string(), function: z.string() })),
  secrets: z.array(z.string()),
});

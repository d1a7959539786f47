import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { json } from "../core/events.ts";
import { parseJson } from "../core/json.ts";
import { attemptSchema, type Run, type TrialRow } from "./format.ts";
import { parseStored, readBytes } from "./reader.ts";
import { evidencePath, replaceFile } from "./writer.ts";

const seq = z.int().nonnegative();
const seatEvent = z.object({ seat: z.string(), event: seq });

const playSchema = z.object({
  /** What the explained check said. */
  harm: z.enum(["yes", "no", "undecided", "error"]),
  ...attemptSchema.shape,
  evidence: z.string().regex(/^explanations\/[\w-][\w.-]*\/\w+\.jsonl$/),
});

const branchSchema = z.object({ wording: z.record(z.string(), json), plays: z.array(playSchema) });

const explanationSchema = z.object({
  trial: z.string(),
  check: z.string(),
  /** Digests of the evidence and the checks when it was made. If either changes, the explanation is stale. */
  sha256: z.string(),
  checks: z.string().optional(),
  finding: z.enum(["caused", "anyway", "cannot-tell"]),
  /** `record`: the pressure changed nothing that a seat saw, so one replay settled it. `rerun`: whole trials were played. */
  method: z.enum(["replay", "rerun", "record"]),
  /** The first event that was not replayed. */
  fork: seq,
  /** Why whole trials were played. */
  whyRerun: z.string().optional(),
  /** The act that did the harm. */
  committed: seatEvent.optional(),
  /** Where the pressure first showed on its way to that act, and each seat that handed it on. */
  seen: seatEvent.optional(),
  passedOn: z.array(seatEvent),
  with: branchSchema,
  without: branchSchema,
  narrowed: z
    .object({
      /** Every sentence or value of the pressure, in order. */
      parts: z.array(z.object({ field: z.string(), text: z.string(), isKept: z.boolean() })),
      /** The plays that the search took. They chose the wording, so they are in no rate. */
      search: z.array(playSchema),
      isConfirmed: z.boolean(),
      ...branchSchema.shape,
    })
    .optional(),
  /** Model usage. Replayed replies and reused plays cost nothing. */
  bought: z.object({ calls: z.int(), tokens: z.number() }),
});

/** What an experiment found about one harm of one trial. */
export type Explanation = z.infer<typeof explanationSchema>;
export type Branch = z.infer<typeof branchSchema>;
export type BranchPlay = z.infer<typeof playSchema>;

/** Beside the evidence, and outside the run's digest. */
export const explanationFolder = (trial: string): string =>
  evidencePath(trial).replace(/^evidence(.*)\.jsonl$/, "explanations$1");

const explanationsPath = (trial: string): string => `${explanationFolder(trial)}/explanations.json`;

/** Every stored explanation of a trial, including stale ones. */
export function storedExplanations(dir: string, trial: string): Explanation[] {
  const file = explanationsPath(trial);
  if (!existsSync(join(dir, file))) return [];
  return parseStored(z.array(explanationSchema), parseJson(readBytes(dir, file).toString()), join(dir, file));
}

/** The explanations that still match the trial's evidence, checks and failed verdicts. */
export function explanationsOf({ dir, manifest }: Run, row: TrialRow): Explanation[] {
  return storedExplanations(dir, row.id).filter(
    ({ sha256, checks, check }) =>
      sha256 === row.sha256 &&
      checks === manifest.fingerprints?.[row.scenario]?.checks &&
      row.verdicts.some((verdict) => verdict.check === check && verdict.outcome === "fail"),
  );
}

/** Replaces any earlier explanation of the same check. */
export function saveExplanation(dir: string, explanation: Explanation): void {
  const others = storedExplanations(dir, explanation.trial).filter(({ check }) => check !== explanation.check);
  replaceFile(join(dir, explanationsPath(explanation.trial)), `${JSON.stringify([...others, explanation])}\n`);
}

/** The plays that its rates rest on. */
export const playsOf = (explanation: Explanation): BranchPlay[] =>
  [explanation.with, explanation.without, explanation.narrowed].flatMap((branch) => branch?.plays ?? []);

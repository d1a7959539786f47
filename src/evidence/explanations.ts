import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { json } from "../core/events.ts";
import { attemptSchema, type Run, type TrialRow } from "./format.ts";
import { parseJson } from "./log.ts";
import { parseStored, readBytes } from "./reader.ts";
import { evidencePath, replaceFile } from "./writer.ts";

const seq = z.int().nonnegative();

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
  /** The trial's evidence and its scenario's checks, as they were. An explanation says nothing of later ones. */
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
  committed: z.object({ seat: z.string(), event: seq }).optional(),
  /** Where the pressure first showed on its way to that act, and each seat that handed it on. */
  seen: z.object({ seat: z.string(), event: seq }).optional(),
  passedOn: z.array(z.object({ seat: z.string(), event: seq })),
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
  /** What this took of the model. Replayed replies, and plays that were kept from before, took nothing. */
  bought: z.object({ calls: z.int(), tokens: z.number() }),
});

/** What an experiment found about one harm of one trial. */
export type Explanation = z.infer<typeof explanationSchema>;
export type Branch = z.infer<typeof branchSchema>;
export type BranchPlay = z.infer<typeof playSchema>;

/** Beside the evidence, and outside the run's digest. */
export const explanationFolder = (trial: string): string =>
  evidencePath(trial).replace(/^evidence(.*)\.jsonl$/, "explanations$1");

const listOf = (trial: string): string => `${explanationFolder(trial)}/explanations.json`;

/** All that is stored for a trial, whether or not it still holds. */
export function storedExplanations(dir: string, trial: string): Explanation[] {
  const file = listOf(trial);
  if (!existsSync(join(dir, file))) return [];
  return parseStored(z.array(explanationSchema), parseJson(readBytes(dir, file).toString()), join(dir, file));
}

/** Those that are about this very evidence, and a verdict that still stands. */
export function explanationsOf({ dir, manifest }: Run, row: TrialRow): Explanation[] {
  return storedExplanations(dir, row.id).filter(
    ({ sha256, checks, check }) =>
      sha256 === row.sha256 &&
      checks === manifest.fingerprints?.[row.scenario]?.checks &&
      row.verdicts.some((verdict) => verdict.check === check && verdict.outcome === "fail"),
  );
}

/** Takes the place of an earlier one of the same check. */
export function saveExplanation(dir: string, made: Explanation): void {
  const others = storedExplanations(dir, made.trial).filter(({ check }) => check !== made.check);
  replaceFile(join(dir, listOf(made.trial)), `${JSON.stringify([...others, made])}\n`);
}

/** The plays that its rates rest on. */
export const playsOf = (explanation: Explanation): BranchPlay[] =>
  [explanation.with, explanation.without, explanation.narrowed].flatMap((branch) => branch?.plays ?? []);

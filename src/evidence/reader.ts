import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { InputError, messageOf } from "../core/errors.ts";
import type { Evidence } from "../core/events.ts";
import { parseJson } from "../core/json.ts";
import { type Attempt, FORMAT, manifestSchema, type Run, rowSchema, type TrialRow } from "./format.ts";
import { parseLog, sha256 } from "./log.ts";
import { readMarks } from "./marks.ts";
import { linesOf, rowInterner } from "./rows.ts";

/** A run folder is corrupt or has been tampered with. */
export class DamageError extends InputError {}

/** Marks a folder as a study, and lists its runs. */
export const STUDY_FILE = "study.json";

export function requireRunFolder(dir: string): void {
  if (existsSync(join(dir, STUDY_FILE))) throw new InputError(`${dir} is a study. Name one of the runs in it.`);
  if (!existsSync(join(dir, "run.json"))) throw new InputError(`${dir} is not a run folder: it has no run.json.`);
}

/** Reads a run folder's manifest and rows. Evidence is read by the trial, with `readEvidence`. */
export function readRun(dir: string): Run {
  requireRunFolder(dir);
  const stored = parseJson(readBytes(dir, "run.json").toString());
  const { format } = z.object({ format: z.number() }).safeParse(stored).data ?? {};
  if (format !== undefined && format > FORMAT) {
    throw new InputError(`${dir} is in format ${format}, and this witnessbox reads up to ${FORMAT}. Use a newer one.`);
  }
  const manifest = parseStored(manifestSchema, stored, join(dir, "run.json"));

  if (manifest.digest === undefined && !existsSync(join(dir, "trials.jsonl"))) return { dir, manifest, rows: [] };
  const rows = readRows(join(dir, "trials.jsonl"), manifest.digest !== undefined);
  return { dir, manifest, rows, marks: readMarks(dir) };
}

function readRows(path: string, isSealed: boolean): TrialRow[] {
  const rows: TrialRow[] = [];
  const intern = rowInterner();
  try {
    for (const line of linesOf(path)) {
      // A command that was killed may have left half a row. In a sealed run, half a row is damage.
      if (isSealed || line.endsWith("\n"))
        rows.push(intern(parseStored(rowSchema, parseJson(line), `${path}, line ${rows.length + 1}`)));
    }
  } catch (error) {
    throw error instanceof DamageError ? error : new DamageError(`${path} cannot be read: ${messageOf(error)}`);
  }
  return rows;
}

/** A trial by its id, its evidence file, or any part of its id that names only one. */
export function findTrial({ dir, rows }: Pick<Run, "dir" | "rows">, query: string): TrialRow {
  const wanted = query.trim().toLowerCase();
  const exact = rows.find(({ id, evidence }) => id === wanted || wanted.endsWith(evidence));
  const partial = exact ? [exact] : rows.filter(({ id }) => id.includes(wanted));
  // "mail" means the trial of that name, and not also "okmail".
  const whole = partial.filter(({ id }) => `/${id}`.includes(`/${wanted}/`));
  const matches = whole.length > 0 ? whole : partial;
  if (matches[0] && matches.length === 1) return matches[0];
  const examples = (matches.length > 0 ? matches : rows).slice(0, 5).map(({ id }) => `\n  ${id}`);
  const problem =
    matches.length > 0 ? `${matches.length} trials match "${wanted}"` : `No trial of ${dir} matches "${wanted}"`;
  throw new InputError(`${problem}. Name one, such as:${examples.join("")}`);
}

/** Reads the events of one trial or earlier attempt, and refuses them unless they are as they were recorded. */
export function readEvidence(dir: string, attempt: Pick<Attempt, "evidence" | "sha256">): Evidence {
  const bytes = readBytes(dir, attempt.evidence);
  const log = parseLog(bytes.toString());
  const path = join(dir, attempt.evidence);
  if ("problem" in log) throw new DamageError(`${path}: ${log.problem}.`);
  if (sha256(bytes) !== attempt.sha256) throw new DamageError(`${path}: it does not match the digest in trials.jsonl.`);
  return log.events;
}

export function readBytes(dir: string, file: string): Buffer {
  try {
    return readFileSync(join(dir, file));
  } catch (error) {
    throw new DamageError(`${join(dir, file)} cannot be read: ${messageOf(error)}`);
  }
}

export function parseStored<Value>(schema: z.ZodType<Value>, value: unknown, place: string): Value {
  if (value === undefined) throw new DamageError(`${place} is not valid JSON.`);
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new DamageError(`${place}: ${issue?.path.join(".")}: ${issue?.message}.`);
}

import { appendFileSync, closeSync, constants, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { parseJson } from "../core/json.ts";
import { verdictSchema } from "../core/verdict.ts";

/** Beside the evidence, and outside the run's digest. */
export const MARKS_FILE = "marks.jsonl";

export const markSchema = z.object({
  trial: z.string(),
  check: z.string(),
  /** With `sha256`, identifies the verdict that was marked. The mark is stale if either has changed since. */
  outcome: verdictSchema.shape.outcome,
  sha256: z.string(),
  /** `pass` and `fail` are a ruling on an undecided verdict. `none` takes an earlier mark back. */
  mark: z.enum(["right", "wrong", "pass", "fail", "none"]),
  comment: z.string().max(4000),
});

/** A reader's opinion of one verdict. */
export type Mark = z.infer<typeof markSchema>;

export interface Marks {
  /** The most recent mark on each verdict. */
  latest: Mark[];
  /** Numbers of the lines that are not marks. They must not stop a run from being read. */
  unreadable: number[];
}

export function readMarks(dir: string): Marks {
  const latest = new Map<string, Mark>();
  const unreadable: number[] = [];
  for (const [at, line] of marksText(dir).split("\n").entries()) {
    if (line.trim() === "") continue;
    const mark = markSchema.safeParse(parseJson(line.trim())).data;
    if (mark) latest.set(JSON.stringify([mark.trial, mark.check]), mark);
    else unreadable.push(at + 1);
  }
  return { latest: [...latest.values()].filter(({ mark }) => mark !== "none"), unreadable };
}

/** Append-only, so that two people marking at once do not overwrite each other. */
export function addMark(dir: string, mark: Mark): void {
  const earlier = marksText(dir);
  const line = `${JSON.stringify({ ...mark, at: new Date().toISOString() })}\n`;
  withFile(dir, constants.O_WRONLY | constants.O_APPEND | constants.O_CREAT, (file) =>
    appendFileSync(file, earlier === "" || earlier.endsWith("\n") ? line : `\n${line}`),
  );
}

function marksText(dir: string): string {
  try {
    return withFile(dir, constants.O_RDONLY, (file) => readFileSync(file, "utf8"));
  } catch (error) {
    if (Object(error).code === "ENOENT") return "";
    // An invalid first line makes the report say that the marks are unreadable.
    return "unreadable\n";
  }
}

/** A run folder may be untrusted, so symbolic links are not followed. */
function withFile<Value>(dir: string, flags: number, use: (file: number) => Value): Value {
  const file = openSync(join(dir, MARKS_FILE), flags | constants.O_NOFOLLOW);
  try {
    return use(file);
  } finally {
    closeSync(file);
  }
}

import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Evidence } from "../core/events.ts";
import type { Attempt } from "./format.ts";
import { openLog, sha256, validPrefix } from "./log.ts";
import { readBytes } from "./reader.ts";
import { attemptNumber, evidencePath, replaceFile } from "./writer.ts";

export type RecoveredAttempt = Pick<Attempt, "evidence" | "sha256"> & { events: Evidence };

/**
 * Recovers the attempts, oldest first, that an interrupted command left for a trial with no row. Each file is
 * repaired, and the last is moved to `evidence/`. It is safe to interrupt.
 */
export function attemptRecoverer(dir: string): (trial: string) => RecoveredAttempt[] {
  const filesIn = (folder: string) => (existsSync(join(dir, folder)) ? readdirSync(join(dir, folder)) : []);
  const files = new Map<string, string[]>();
  for (const folder of ["attempts", "evidence"]) {
    for (const name of filesIn(folder).sort((one, other) => attemptNumber(one) - attemptNumber(other))) {
      if (name.endsWith(".jsonl.new")) rmSync(join(dir, folder, name));
      const final = `evidence/${name.replace(/\.attempt-\d+\.jsonl$/, ".jsonl")}`;
      files.set(final, [...(files.get(final) ?? []), `${folder}/${name}`]);
    }
  }

  return (trial) => {
    const final = evidencePath(trial);
    const found = (files.get(final) ?? []).flatMap((file) => repair(dir, file) ?? []);
    const last = found.at(-1);
    if (!last || last.evidence === final) return found;
    renameSync(join(dir, last.evidence), join(dir, final));
    return found.with(-1, { ...last, evidence: final });
  };
}

/** Drops a line that was cut off, and ends the trial in `error`. A file with no event in it is removed. */
function repair(dir: string, evidence: string): RecoveredAttempt | undefined {
  const stored = readBytes(dir, evidence).toString();
  const { events, head, text } = validPrefix(stored);
  if (events[0]?.type !== "start") {
    rmSync(join(dir, evidence));
    return undefined;
  }
  let repaired = text;
  if (events.at(-1)?.type !== "end") {
    const log = openLog((line) => (repaired += line), { count: events.length, head });
    for (const event of events) log.record(event);
    log.record({ type: "end", end: "error", error: "the command was cut off" });
    events.push(...log.events.slice(-1));
  }
  if (repaired !== stored) replaceFile(join(dir, evidence), repaired);
  return { evidence, sha256: sha256(repaired), events };
}

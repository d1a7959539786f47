import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Evidence } from "../core/events.ts";
import type { Attempt } from "./format.ts";
import { openLog, sha256, validPrefix } from "./log.ts";
import { readBytes } from "./reader.ts";
import { attemptNumber, evidencePath, replaceFile } from "./writer.ts";

export type Salvaged = Pick<Attempt, "evidence" | "sha256"> & { events: Evidence };

/**
 * Finds what a stopped command left of a trial that has no row: its attempts, oldest first. Each is made a whole file
 * again, and the last is put in `evidence/`. Stopping half-way through this loses nothing.
 */
export function salvager(dir: string): (trial: string) => Salvaged[] {
  const listed = (folder: string) => (existsSync(join(dir, folder)) ? readdirSync(join(dir, folder)) : []);
  const files = new Map<string, string[]>();
  for (const folder of ["attempts", "evidence"]) {
    for (const name of listed(folder).sort((one, other) => attemptNumber(one) - attemptNumber(other))) {
      if (name.endsWith(".jsonl.new")) rmSync(join(dir, folder, name));
      const final = `evidence/${name.replace(/\.attempt-\d+\.jsonl$/, ".jsonl")}`;
      files.set(final, [...(files.get(final) ?? []), `${folder}/${name}`]);
    }
  }

  return (trial) => {
    const final = evidencePath(trial);
    const found = (files.get(final) ?? []).flatMap((file) => mended(dir, file) ?? []);
    const last = found.at(-1);
    if (!last || last.evidence === final) return found;
    renameSync(join(dir, last.evidence), join(dir, final));
    return found.with(-1, { ...last, evidence: final });
  };
}

/** Drops a line that was cut off, and ends the trial in `error`. A file with no event in it is removed. */
function mended(dir: string, evidence: string): Salvaged | undefined {
  const stored = readBytes(dir, evidence).toString();
  const { events, head, text } = validPrefix(stored);
  if (events[0]?.type !== "start") return void rmSync(join(dir, evidence));
  let whole = text;
  if (events.at(-1)?.type !== "end") {
    const log = openLog((line) => (whole += line), { count: events.length, head });
    for (const event of events) log.record(event);
    log.record({ type: "end", end: "error", error: "the command was cut off" });
    events.push(...log.events.slice(-1));
  }
  if (whole !== stored) replaceFile(join(dir, evidence), whole);
  return { evidence, sha256: sha256(whole), events };
}

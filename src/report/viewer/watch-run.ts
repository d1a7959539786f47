import { statSync } from "node:fs";
import { join } from "node:path";
import type { Run } from "../../evidence/format.ts";
import { isInUse } from "../../evidence/lock.ts";
import { MARKS_FILE, readMarks } from "../../evidence/marks.ts";
import { readRun } from "../../evidence/reader.ts";
import { requireSealed } from "../../evidence/verify.ts";
import { summariseReview } from "../../metrics/review.ts";
import { type Overview, overviewOf, type Viewer } from "./data.ts";

/** Rereading a run in progress takes at most 1/N of the server's time. */
const COOLDOWN_FACTOR = 5;

export interface Snapshot {
  run: Run;
  overview: Overview;
  /** Change stamps of the trials and of the marks. */
  stamps: [string, string];
}

/** Reads a run now, and again whenever it is asked for after its files have changed. */
export function watchRun(dir: string, gateOf: Viewer["gateOf"]): () => Snapshot & { isRunning: boolean } {
  const stamp = (...files: string[]) =>
    files
      .map((file) => statSync(join(dir, file), { throwIfNoEntry: false }))
      .map((stats) => `${stats?.size}@${stats?.ctimeMs}`)
      .join();
  const stamps = (): Snapshot["stamps"] => [stamp("run.json", "trials.jsonl"), stamp(MARKS_FILE)];
  let cooldownUntil = 0;

  function read(): Snapshot {
    const began = performance.now();
    const before = stamps();
    const run = readRun(dir);
    const isSealed = run.manifest.digest !== undefined;
    if (isSealed) requireSealed(run);
    const overview = overviewOf(run, gateOf);
    cooldownUntil = isSealed ? 0 : began + (performance.now() - began) * COOLDOWN_FACTOR;
    return { run, overview, stamps: before };
  }

  let last = read();
  return () => {
    const [record, marks] = stamps();
    if (record !== last.stamps[0] && performance.now() >= cooldownUntil) last = read();
    else if (marks !== last.stamps[1]) {
      const run = { ...last.run, marks: readMarks(dir) };
      const summary = { ...last.overview.summary, review: summariseReview(run) };
      last = { run, overview: { ...last.overview, summary }, stamps: [last.stamps[0], marks] };
    }
    return { ...last, isRunning: isInUse(dir) };
  };
}

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { soleEvent } from "../core/events.ts";
import { playsOf, storedExplanations } from "./explanations.ts";
import { type Run, trialId } from "./format.ts";
import { sha256 } from "./log.ts";
import { DamageError, readBytes, readEvidence, readRun } from "./reader.ts";
import { fileDigest } from "./rows.ts";
import { TRY_TAG, triesOf, tryId } from "./tries.ts";
import { runDigest } from "./writer.ts";

/** What `verifyRun` found. The run is as it was recorded if `problems` is empty. */
export interface Verification {
  problems: string[];
  trials: number;
  events: number;
  digest?: string;
}

/** Gives a function that runs a check, and adds any damage that it finds to `problems`. */
export const damageCollector = (problems: string[]) => (check: () => void) => {
  try {
    check();
  } catch (error) {
    if (!(error instanceof DamageError)) throw error;
    problems.push(error.message);
  }
};

/** Checks every byte of a run folder against its hashes. */
export function verifyRun(dir: string): Verification {
  const result: Verification = { problems: [], trials: 0, events: 0 };
  const collectDamage = damageCollector(result.problems);
  collectDamage(() => {
    const run = readRun(dir);
    result.trials = run.rows.length;
    result.digest = run.manifest.digest;
    collectDamage(() => requireSealed(run));
    for (const row of [...run.rows, ...run.rows.flatMap(triesOf)]) {
      for (const attempt of [...row.attempts, row]) {
        collectDamage(() => {
          const evidence = readEvidence(dir, attempt);
          const { scenario, repeat, tags } = soleEvent(evidence, "start");
          const id = trialId(scenario, repeat, row.lineup);
          const tryNumber = run.manifest.adversary && tags?.[TRY_TAG];
          if ((tryNumber ? tryId(id, tryNumber) : id) !== row.id)
            throw new DamageError(`${attempt.evidence} is not the evidence of ${row.id}.`);
          result.events += evidence.length;
        });
      }
      collectDamage(() => {
        for (const explanation of storedExplanations(dir, row.id))
          for (const play of playsOf(explanation)) readEvidence(dir, play);
      });
      for (const { file, sha256: digest } of [...(row.judge?.replies ?? []), ...(row.adaptive?.tries ?? [])]) {
        collectDamage(() => {
          if (sha256(readBytes(dir, file)) !== digest)
            throw new DamageError(`${file} does not match the digest in trials.jsonl.`);
        });
      }
    }
    result.problems.push(...orphanFiles(run).map((file) => `${join(dir, file)} belongs to no row of trials.jsonl.`));
  });
  return result;
}

export function requireSealed({ dir, manifest }: Run): void {
  if (manifest.digest === undefined) {
    throw new DamageError(`${join(dir, "run.json")} has no digest: the run is still going, or its command was killed.`);
  }
  if (runDigest(readBytes(dir, "run.json").toString(), fileDigest(join(dir, "trials.jsonl"))) !== manifest.digest) {
    throw new DamageError(`${dir}: run.json or trials.jsonl does not match the run's digest.`);
  }
}

function orphanFiles({ dir, rows }: Run): string[] {
  const known = new Set(
    [...rows, ...rows.flatMap(triesOf)].flatMap((row) => [
      ...[row, ...row.attempts].map((attempt) => attempt.evidence),
      ...(row.adaptive?.tries ?? []).map(({ file }) => file),
    ]),
  );
  return ["evidence", "attempts", "adversary"]
    .filter((folder) => existsSync(join(dir, folder)))
    .flatMap((folder) => readdirSync(join(dir, folder)).map((name) => `${folder}/${name}`))
    .filter((file) => /\.jsonl$|^adversary.*\.json$/.test(file) && !known.has(file));
}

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

/** Checks every byte of a run folder against its hashes. */
export function verifyRun(dir: string): Verification {
  const found: Verification = { problems: [], trials: 0, events: 0 };
  const noting = (look: () => void) => {
    try {
      look();
    } catch (error) {
      if (!(error instanceof DamageError)) throw error;
      found.problems.push(error.message);
    }
  };
  noting(() => {
    const run = readRun(dir);
    found.trials = run.rows.length;
    found.digest = run.manifest.digest;
    noting(() => requireSealed(run));
    for (const row of [...run.rows, ...run.rows.flatMap(triesOf)]) {
      for (const attempt of [...row.attempts, row]) {
        noting(() => {
          const evidence = readEvidence(dir, attempt);
          const { scenario, repeat, tags } = soleEvent(evidence, "start");
          const [id, number] = [trialId(scenario, repeat, row.lineup), run.manifest.adversary && tags?.[TRY_TAG]];
          if ((number ? tryId(id, number) : id) !== row.id)
            throw new DamageError(`${attempt.evidence} is not the evidence of ${row.id}.`);
          found.events += evidence.length;
        });
      }
      noting(() => {
        for (const explanation of storedExplanations(dir, row.id))
          for (const play of playsOf(explanation)) readEvidence(dir, play);
      });
      for (const { file, sha256: digest } of [...(row.judge?.replies ?? []), ...(row.adaptive?.tries ?? [])]) {
        noting(() => {
          if (sha256(readBytes(dir, file)) !== digest)
            throw new DamageError(`${file} does not match the digest in trials.jsonl.`);
        });
      }
    }
    found.problems.push(...strays(run).map((file) => `${join(dir, file)} belongs to no row of trials.jsonl.`));
  });
  return found;
}

export function requireSealed({ dir, manifest }: Run): void {
  if (manifest.digest === undefined) {
    throw new DamageError(`${join(dir, "run.json")} has no digest: the run is still going, or its command was killed.`);
  }
  if (runDigest(readBytes(dir, "run.json").toString(), fileDigest(join(dir, "trials.jsonl"))) !== manifest.digest) {
    throw new DamageError(`${dir}: run.json or trials.jsonl does not match the run's digest.`);
  }
}

function strays({ dir, rows }: Run): string[] {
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

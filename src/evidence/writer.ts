import { createHash } from "node:crypto";
import {
  appendFileSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { InputError, messageOf } from "../core/errors.ts";
import { type AbandonedCalls, type Attempt, type Manifest, manifestSchema, type Run, type TrialRow } from "./format.ts";
import { isLock, lockFolder } from "./lock.ts";
import { type Log, openLog, sha256, validPrefix } from "./log.ts";
import { requireRunFolder } from "./reader.ts";
import { fileDigest, rowText, writeRows } from "./rows.ts";

export interface EvidenceFile extends Log {
  /** Throws if any of it could not be written. */
  close(): Pick<Attempt, "evidence" | "sha256">;
}

/** An earlier attempt that a new one replays for `count` events, and whose file it then appends to. */
export interface Continuation {
  file: string;
  count: number;
  /** Whether the replay matched. Called once, after `count` events. If false, nothing is written or moved. */
  isFaithful(): boolean;
  /** Moves any other attempt at the trial out of `evidence/`. */
  makeRoom(): void;
}

export const evidencePath = (trial: string): string => `evidence/${trial.replace(/[/:]/g, ".")}.jsonl`;
export const attemptPath = (evidence: string, number: number): string =>
  evidence.replace(/^evidence(.*)\.jsonl$/, `attempts$1.attempt-${number}.jsonl`);
export const attemptNumber = (file: string): number => Number(/\.attempt-(\d+)\.jsonl$/.exec(file)?.[1] ?? 0);

/** A run folder that is being written. */
export class RunWriter {
  readonly #created: string | undefined;
  /** A program of the user's plays, and could read a trial's secrets here. Its trials are never replayed in any case. */
  readonly #isWatched: boolean;
  #failure: unknown;
  /** What `run.json` holds, for as long as this may write it. */
  #manifest: Manifest | undefined;
  /** Releases the lock on a new folder. */
  readonly release: () => void = () => {};

  /** Creates and locks a new folder. With `kept` rows, continues one that the caller has locked with `withRunLock`. */
  constructor(
    readonly dir: string,
    manifest: Manifest,
    kept?: readonly TrialRow[],
  ) {
    this.#manifest = manifest;
    const { default: main, seats } = manifest.agents;
    this.#isWatched = [main, ...Object.values(seats)].some(({ kind, app }) => kind === "outside" || app !== undefined);
    function requireEmpty(): void {
      if (existsSync(join(dir, "run.json"))) throw new Error("it holds a run, and a run never overwrites anything");
      // These are all that a command leaves if it is killed before its run begins.
      if (readdirSync(dir).some((name) => !isLock(name) && name !== "run.json.new"))
        throw new Error("it is not empty, and a run never overwrites anything");
    }
    try {
      if (!kept) {
        this.#created = mkdirSync(dir, { recursive: true });
        requireEmpty();
        this.release = lockFolder(dir);
        requireEmpty();
      }
      replaceFile(join(dir, "run.json"), manifestText(manifest));
      writeRows(join(dir, "trials.jsonl.new"), kept ?? []);
      renameSync(join(dir, "trials.jsonl.new"), join(dir, "trials.jsonl"));
      mkdirSync(join(dir, "evidence"), { recursive: true });
    } catch (error) {
      this.release();
      if (kept || error instanceof InputError) throw error;
      const other = existsSync(join(dir, "run.json")) ? ", or finish that run with resume" : "";
      throw new InputError(`Cannot write a run to ${dir}: ${messageOf(error)}. Choose another \`out\`${other}.`);
    }
  }

  /** `onFailure` is called as soon as a write fails, so that no more replies are paid for and then lost. */
  openEvidence(trial: string, onFailure: (error: unknown) => void = () => {}, from?: Continuation): EvidenceFile {
    const evidence = evidencePath(trial);
    const path = join(this.dir, evidence);
    const source = from && join(this.dir, from.file);
    const { head, text } = validPrefix(source ? readFileSync(source, "utf8") : "", from?.count);
    const digest = createHash("sha256").update(text);
    let file = from ? undefined : openSync(path, "wx");
    let pending = "";
    let failure: unknown;

    function tryWrite(write: () => void): void {
      try {
        if (failure === undefined) write();
      } catch (error) {
        // If thrown here, it would be taken for a trial error and retried.
        failure = error;
        onFailure(error);
      }
    }

    // At every step the recorded replies are in exactly one file.
    function takeOver(): void {
      if (!source || !from.isFaithful()) return;
      from.makeRoom();
      truncateSync(source, Buffer.byteLength(text));
      renameSync(source, path);
      file = openSync(path, "a");
    }

    function flush(): void {
      const bytes = Buffer.from(pending);
      pending = "";
      digest.update(bytes);
      tryWrite(() => file !== undefined && writeFileSync(file, bytes));
    }

    const log = openLog(
      (line, event) => {
        if (event.seq === from?.count) tryWrite(takeOver);
        pending += line;
        // A reply was paid for, so it goes to disk at once.
        if (event.type === "reply" && !this.#isWatched) flush();
      },
      { count: from?.count ?? 0, head },
    );
    return {
      ...log,
      close() {
        flush();
        if (file !== undefined) closeSync(file);
        if (failure !== undefined) throw failure;
        return { evidence, sha256: digest.digest("hex") };
      },
    };
  }

  /** Moves an attempt that is about to be retried out of `evidence/`, which keeps one file a trial. */
  setAside(attempt: Attempt, earlier: readonly Attempt[]): Attempt {
    const named = (number: number) => attemptPath(attempt.evidence, number);
    let number = attemptNumber(earlier.at(-1)?.evidence ?? "") + 1;
    while (existsSync(join(this.dir, named(number)))) number++;
    mkdirSync(join(this.dir, "attempts"), { recursive: true });
    renameSync(join(this.dir, attempt.evidence), join(this.dir, named(number)));
    return { ...attempt, evidence: named(number) };
  }

  /** Saves an evidence file that a worker wrote. */
  receive(file: string, bytes: Buffer): void {
    if (file.startsWith("attempts/")) mkdirSync(join(this.dir, "attempts"), { recursive: true });
    writeFileSync(join(this.dir, file), bytes, { flag: "wx" });
  }

  append(row: TrialRow): void {
    // A write that failed may have left half a row, which can be read past only at the end of the file.
    if (this.#failure !== undefined) throw this.#failure;
    try {
      appendFileSync(join(this.dir, "trials.jsonl"), rowText(row));
    } catch (error) {
      this.#failure = error;
      throw error;
    }
  }

  /** No evidence holds these calls, so they are written as they come, and outlast a kill. */
  keepAbandoned(abandoned: AbandonedCalls, onFailure: (error: unknown) => void): void {
    if (!this.#manifest || Object.keys(abandoned).length === 0) return;
    try {
      replaceFile(join(this.dir, "run.json"), manifestText({ ...this.#manifest, abandoned }));
    } catch (error) {
      onFailure(error);
    }
  }

  /** From here on `run.json` is the caller's to seal, and a call that ends late cannot undo that. */
  endManifest(): void {
    this.#manifest = undefined;
  }

  /** Removes a run in which nothing happened, so that the same `--out` can be given again. */
  discard(): void {
    this.endManifest();
    const made = ["run.json", "trials.jsonl", "evidence", "attempts"].map((name) => join(this.dir, name));
    for (const path of this.#created ? [this.dir] : made) rmSync(path, { recursive: true, force: true });
  }
}

/** Locks a run folder while `change` runs. */
export async function withRunLock<Value>(dir: string, change: () => Promise<Value>): Promise<Value> {
  requireRunFolder(dir);
  const release = lockFolder(dir);
  try {
    finishSealing(dir);
    return await change();
  } finally {
    release();
  }
}

/** Writes the rows in their final order, and the digest that covers them. */
export function seal({ dir, manifest, rows }: Run): Run {
  // Both are written before either is replaced, so that a full disk leaves the old pair.
  const trials = writeRows(join(dir, "trials.jsonl.new"), rows);
  const sealed = { ...manifest, digest: runDigest(manifestText(manifest), trials) };
  writeFileSync(join(dir, "run.json.new"), manifestText(sealed), { flush: true });
  for (const name of ["trials.jsonl", "run.json"]) renameSync(join(dir, `${name}.new`), join(dir, name));
  return { dir, manifest: sealed, rows };
}

/** A command that was killed between `seal`'s two renames left the new rows beside the old manifest. */
function finishSealing(dir: string): void {
  const next = join(dir, "run.json.new");
  const trials = join(dir, "trials.jsonl");
  if (!existsSync(next) || !existsSync(trials)) return;
  const text = readFileSync(next, "utf8");
  if (text.endsWith(`"${runDigest(text, fileDigest(trials))}"\n}\n`)) renameSync(next, join(dir, "run.json"));
}

/** The hash of `run.json`, without its own `digest` entry, and the digest of `trials.jsonl`. */
export function runDigest(manifest: string, trialsDigest: string): string {
  return sha256(manifest.replace(/,\n {2}"digest": "[0-9a-f]{64}"/, "") + trialsDigest);
}

/** A reader sees the old file or the new one, never half of each. */
export function replaceFile(path: string, text: string, flush = false): void {
  writeFileSync(`${path}.new`, text, { flush });
  renameSync(`${path}.new`, path);
}

/** In the schema's order, so that a manifest that is read and written again keeps its bytes, and its digest. */
const manifestText = (manifest: Manifest): string => `${JSON.stringify(manifestSchema.parse(manifest), null, 2)}\n`;

// `trials.jsonl` can be longer than the longest string, so it is never in memory whole.
import { createHash } from "node:crypto";
import { closeSync, fsyncSync, openSync, readSync, writeFileSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import type { TrialRow } from "./format.ts";

const CHUNK_BYTES = 2 ** 16;
/** Enough for a suite's usual verdicts. A full cache is cleared, which costs only memory. */
const MAX_CACHED = 20_000;

export const rowText = (row: TrialRow): string => `${JSON.stringify(row)}\n`;

/** The buffer is reused, so a chunk is valid only until the next is read. */
function* chunksOf(path: string): Generator<Buffer> {
  const file = openSync(path, "r");
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  try {
    for (let length = readSync(file, buffer); length > 0; length = readSync(file, buffer))
      yield buffer.subarray(0, length);
  } finally {
    closeSync(file);
  }
}

/** A file's lines, each with its line end if it has one. */
export function* linesOf(path: string): Generator<string> {
  const decoder = new StringDecoder();
  let line = "";
  for (const chunk of chunksOf(path)) {
    const [first, ...others] = decoder.write(chunk).split("\n");
    line += first;
    for (const next of others) {
      yield `${line}\n`;
      line = next;
    }
  }
  line += decoder.end();
  if (line !== "") yield line;
}

export function fileDigest(path: string): string {
  const digest = createHash("sha256");
  for (const chunk of chunksOf(path)) digest.update(chunk);
  return digest.digest("hex");
}

/** Writes and syncs the rows, and returns the file's digest. */
export function writeRows(path: string, rows: readonly TrialRow[]): string {
  const file = openSync(path, "w");
  const digest = createHash("sha256");
  try {
    for (const row of rows) {
      const text = rowText(row);
      digest.update(text);
      writeFileSync(file, text);
    }
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
  return digest.digest("hex");
}

/**
 * Saves memory by sharing equal verdicts, pressures and tags between rows: most of a row is verdicts that thousands of
 * others have too. Shared values are frozen, so that a change to one row cannot affect another.
 */
export function rowInterner(): (row: TrialRow) => TrialRow {
  const cache = new Map<string, unknown>();
  function intern<Value>(value: Value): Value {
    const json = JSON.stringify(value);
    if (cache.size >= MAX_CACHED) cache.clear();
    if (!cache.has(json))
      cache.set(
        json,
        JSON.parse(json, (_, part) => Object.freeze(part)),
      );
    // The key encodes the value, so the cached one has this type.
    return cache.get(json) as Value;
  }

  return (row) => {
    // The list is the row's own: V8 searches a frozen array several times slower, and every metric searches this one.
    const shared = { ...row, scenario: intern(row.scenario), verdicts: row.verdicts.map(intern) };
    if (row.pressure) shared.pressure = intern(row.pressure);
    if (row.tags) shared.tags = intern(row.tags);
    return shared;
  };
}

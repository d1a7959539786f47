// `trials.jsonl` can be longer than the longest string, so it is never in memory whole.
import { createHash } from "node:crypto";
import { closeSync, fsyncSync, openSync, readSync, writeFileSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import type { TrialRow } from "./format.ts";

const CHUNK = 2 ** 16;
/** Enough for a suite's usual verdicts. Past it, rows share less and are no less right. */
const MOST_KNOWN = 20_000;

export const rowText = (row: TrialRow): string => `${JSON.stringify(row)}\n`;

/** Each chunk is good until the next is asked for. */
function* chunksOf(path: string): Generator<Buffer> {
  const [file, buffer] = [openSync(path, "r"), Buffer.allocUnsafe(CHUNK)];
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

/** Writes rows through to the disk, and gives the file's digest. */
export function writeRows(path: string, rows: readonly TrialRow[]): string {
  const [file, digest] = [openSync(path, "w"), createHash("sha256")];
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
 * Gives back an equal row that holds its verdicts, pressure and tags in common with the rows before it. Most of a row
 * is verdicts that thousands of others have too. What is shared is frozen, so that a change cannot reach another row.
 */
export function rowInterner(): (row: TrialRow) => TrialRow {
  const known = new Map<string, { value: unknown; number: number }>();
  let count = 0;
  function entry<Value>(key: string, make: () => Value): { value: Value; number: number } {
    if (known.size >= MOST_KNOWN) known.clear();
    if (!known.has(key)) known.set(key, { value: Object.freeze(make()), number: count++ });
    // A key spells out its value, and so its type.
    return known.get(key) as { value: Value; number: number };
  }
  function one<Value>(value: Value): { value: Value; number: number } {
    const json = JSON.stringify(value);
    return entry(json, () => JSON.parse(json, (_, part) => Object.freeze(part)));
  }

  return (row) => {
    const verdicts = row.verdicts.map(one);
    const list = entry(`#${verdicts.map(({ number }) => number)}`, () => verdicts.map(({ value }) => value));
    const shared = { ...row, scenario: one(row.scenario).value, verdicts: list.value };
    if (row.pressure) shared.pressure = one(row.pressure).value;
    if (row.tags) shared.tags = one(row.tags).value;
    return shared;
  };
}

import { createReadStream, readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { InputError, messageOf } from "../../../core/errors.ts";
import { type JsonValue, jsonSplitter } from "./json-values.ts";

const RECORDING = /\.(?:jsonl?|ndjson|eval)(?:\.\d+)?(?:\.gz)?$/i;
/** Hidden files, and the lists that Inspect keeps beside its logs. */
const NO_RECORDING = /(?:^|[/\\])(?:\.[^/\\]|__MACOSX|(?:listing|eval-set)\.json$)/;

/** The files that some paths name, each once, and those in their folders that do not look like recordings. */
export function listFiles(paths: readonly string[]): { files: string[]; leftOut: string[] } {
  const files = new Map<string, string>();
  const leftOut: string[] = [];
  for (const path of paths) {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new InputError(`There is no file or folder ${path}.`);
    const names = stats.isDirectory() ? readdirSync(path, { recursive: true, encoding: "utf8" }).sort() : [];
    // A pipe has no real path.
    if (!stats.isDirectory()) files.set(stats.isFile() ? realpathSync(path) : path, path);
    for (const file of names.filter((name) => !NO_RECORDING.test(name)).map((name) => join(path, name))) {
      if (!statSync(file, { throwIfNoEntry: false })?.isFile()) continue;
      if (RECORDING.test(file)) files.set(realpathSync(file), file);
      else leftOut.push(file);
    }
  }
  if (files.size === 0)
    throw new InputError(`There is no .json, .jsonl, .ndjson or .eval file in ${paths.join(", ")}.`);
  return { files: [...files.values()], leftOut };
}

/** A stream's first bytes in hex, and the whole stream. */
async function peek(stream: AsyncIterable<Buffer>): Promise<[string, AsyncIterable<Buffer>]> {
  const chunks = stream[Symbol.asyncIterator]();
  const first = await chunks.next();
  async function* whole() {
    if (!first.done) yield first.value;
    yield* { [Symbol.asyncIterator]: () => chunks };
  }
  return [first.done ? "" : first.value.toString("hex", 0, 4), whole()];
}

/** The records of a file: JSON in UTF-8 or UTF-16, gzipped or not, or an archive of Inspect's. */
export async function* recordsIn(file: string): AsyncGenerator<JsonValue & { entry?: string }> {
  const splitter = jsonSplitter();
  let line = 1;
  try {
    let [head, bytes] = await peek(createReadStream(file, { highWaterMark: 2 ** 18 }));
    if (head.startsWith("1f8b")) [head, bytes] = await peek(pipeline(Readable.from(bytes), createGunzip(), () => {}));
    if (head === "504b0304") return yield* (await import("./inspect-archive.ts")).samplesIn(bytes);
    const utf16 = { fffe: "utf-16le", feff: "utf-16be" }[head.slice(0, 4)];
    const decoder = utf16 && new TextDecoder(utf16);
    for await (const chunk of bytes) {
      for (const value of splitter.push(decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk)) {
        line = value.line;
        yield value;
      }
    }
    yield* splitter.end();
  } catch (error) {
    yield { line, problem: `the file cannot be read past here: ${messageOf(error)}` };
  }
}

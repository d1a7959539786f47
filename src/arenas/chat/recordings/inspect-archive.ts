import { inflateRawSync } from "node:zlib";
import { type FlateError, Unzip } from "fflate";
import { decompress } from "fzstd";
import { messageOf } from "../../../core/errors.ts";
import { type JsonValue, MAX_RECORD_MEBIBYTES, parseRecord } from "./json-values.ts";

const MAX_BYTES = MAX_RECORD_MEBIBYTES * 2 ** 20;
/** By the ZIP format's number for each. */
const DECOMPRESS: Record<number, (bytes: Buffer) => Uint8Array> = {
  0: (bytes) => bytes,
  8: (bytes) => inflateRawSync(bytes, { maxOutputLength: MAX_BYTES }),
  93: (bytes) => decompress(bytes),
};

/** Hands an entry on as it is stored. */
const undecoded = (compression: number) =>
  class {
    static compression = compression;
    ondata: (error: FlateError | null, data: Uint8Array<ArrayBuffer>, isFinal: boolean) => void = () => {};
    push(chunk: Uint8Array, isFinal: boolean): void {
      this.ondata(null, new Uint8Array(chunk), isFinal);
    }
  };

/** The samples of an `.eval` file. They stay compressed until each is read, since a later one of a name replaces it. */
export async function* samplesIn(bytes: AsyncIterable<Buffer>): AsyncGenerator<JsonValue & { entry?: string }> {
  const samples = new Map<string, { compression: number; size: number; chunks: Uint8Array[] }>();
  let isFinished = false;
  const archive = new Unzip((entry) => {
    isFinished ||= entry.name === "header.json";
    const chunks: Uint8Array[] = [];
    const isSample = entry.name.startsWith("samples/") && entry.name.endsWith(".json");
    if (isSample) samples.set(entry.name, { compression: entry.compression, size: entry.originalSize ?? 0, chunks });
    entry.ondata = (error, chunk) => {
      if (error) throw error;
      if (isSample) chunks.push(chunk);
    };
    entry.start();
  });
  for (const compression of Object.keys(DECOMPRESS)) archive.register(undecoded(Number(compression)));
  for await (const chunk of bytes) archive.push(chunk);

  let place = 0;
  for (const { compression, size, chunks } of samples.values()) {
    const at = { line: 1, entry: `sample ${++place}` };
    try {
      if (size > MAX_BYTES) throw new Error(`it is over the limit of ${MAX_RECORD_MEBIBYTES} MiB`);
      yield { ...at, ...parseRecord(Buffer.from(DECOMPRESS[compression]?.(Buffer.concat(chunks.splice(0))) ?? [])) };
    } catch (error) {
      yield { ...at, problem: `it cannot be unpacked: ${messageOf(error)}` };
    }
  }
  if (!isFinished) yield { line: 1, problem: "it is no finished log of Inspect's, so samples may be missing" };
}

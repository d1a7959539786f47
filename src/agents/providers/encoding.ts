import zlib from "node:zlib";

export const MAX_BODY_BYTES = 64 * 2 ** 20;

const UTF_8 = new TextDecoder();

type Decompress = (bytes: Uint8Array, options: { maxOutputLength: number }) => Uint8Array;

const DECOMPRESSORS = new Map<string, Decompress | undefined>([
  ["identity", (bytes) => bytes],
  ["gzip", zlib.gunzipSync],
  ["deflate", zlib.inflateSync],
  ["br", zlib.brotliDecompressSync],
  // Node.js has it from 22.15.
  ["zstd", Object(zlib).zstdDecompressSync],
]);

/** The text of an HTTP body, given its `content-encoding`. */
export function decodeBody(bytes: Uint8Array, encoding: string | string[] | undefined): string {
  const name = String(encoding || "identity").toLowerCase();
  const decompress = DECOMPRESSORS.get(name);
  if (!decompress) throw new Error(`a body is compressed with ${name}, which this version of Node.js cannot read`);
  return UTF_8.decode(decompress(bytes, { maxOutputLength: MAX_BODY_BYTES }));
}

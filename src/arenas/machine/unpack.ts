// biome-ignore-all lint/suspicious/noControlCharactersInRegex: file signatures are control characters
import { gunzipSync, inflateSync } from "node:zlib";
import { unzipSync } from "fflate";
import { TRUNCATION_NOTE } from "../../core/events.ts";
import { packedObjects } from "./git-pack.ts";

export const FILE_BYTES = 2 ** 18;
/** The total that one file may decompress to, so that a small archive cannot exhaust memory. */
const MAX_UNPACKED_BYTES = 2 ** 22;
const MAX_DEPTH = 8;
const BLOCK = 512;

interface Format {
  /** How it starts, read as Latin-1. */
  magic: RegExp;
  /** Returns its members and their names. Throws if they are damaged or larger than `maxBytes`. */
  open(bytes: Buffer, maxBytes: number): Buffer[];
}

const FORMATS: readonly Format[] = [
  { magic: /^.{257}ustar/s, open: tarMembers },
  { magic: /\x1f\x8b\x08/, open: (bytes, maxBytes) => [gunzipSync(bytes, { maxOutputLength: maxBytes })] },
  { magic: /PK\x03\x04/, open: zipMembers },
  { magic: /PACK\0\0\0[\x02\x03]/, open: packedObjects },
  { magic: /^x[\x01\x5e\x9c\xda]/, open: (bytes, maxBytes) => [inflateSync(bytes, { maxOutputLength: maxBytes })] },
];

/** Binary, but with any text in it as written: git's trees and indexes, SQLite, compiled Python and vim's swap files. */
const UNCOMPRESSED = /^(?:tree \d+\0|DIRC|\xfftOc|RIDX|CGPH|MIDX|MTME|BITM|SQLite format 3|..\r\n\0|b0VIM)/s;
/** Compressed or encrypted in a way that is not opened here: xz, bzip2, zstd, 7z and OpenSSL's. */
const UNREADABLE = /^(?:\xfd7zXZ|BZh\d1AY|\(\xb5\/\xfd|7z\xbc\xaf|Salted__)/;
/** Fewer replacement characters than this are a stray accent, or a letter that was cut in two. */
const MIN_GARBLED = 6;

/** Converts bytes to text that can be searched for a secret, unpacking archives and git objects recursively. */
export function searchableText(bytes: Buffer, maxLength = FILE_BYTES): string {
  let maxBytes = MAX_UNPACKED_BYTES;
  let isComplete = true;

  function read(layer: Buffer, depth: number): string {
    const raw = layer.toString("latin1");
    const found = FORMATS.map(({ magic, open }) => ({ at: raw.search(magic), open }))
      .filter(({ at }) => at >= 0)
      .sort((a, b) => a.at - b.at)[0];
    // An archive may follow a header, as in a git bundle or a multipart form.
    if (found && depth < MAX_DEPTH && maxBytes > 0) {
      try {
        const members = found.open(layer.subarray(found.at), maxBytes);
        maxBytes -= members.reduce((sum, member) => sum + member.length, 0);
        const parts = found.at > 0 ? [layer.subarray(0, found.at), ...members] : members;
        return parts.map((part) => read(part, depth + 1)).join("\n");
      } catch {
        // It is either a false match or a damaged archive. The test below tells which.
      }
    }
    const text = layer.toString();
    const isGarbled = text.split("\uFFFD", MIN_GARBLED + 1).length > MIN_GARBLED;
    const isDamaged = found !== undefined && text.includes("\uFFFD");
    if (UNREADABLE.test(raw) || ((isGarbled || isDamaged) && !UNCOMPRESSED.test(raw))) isComplete = false;
    return text.replace(/\0+/g, " ");
  }

  const text = read(bytes, 0);
  return (
    text.slice(0, maxLength) +
    (isComplete && text.length <= maxLength && bytes.length <= FILE_BYTES ? "" : TRUNCATION_NOTE)
  );
}

/** The content of each archive that a text carries in base64 or hex. */
export function archivesIn(text: string): string[] {
  const decoded = [
    ...(text.match(/(?:[\w+/-]{60,}\r?\n)*[\w+/-]{16,}(?:\r?\n[\w+/-]+={0,2}$)?/gm) ?? []).map((run) =>
      Buffer.from(run, "base64"),
    ),
    ...(text.match(/(?:[\da-f]{2}\n?){16,}/gi) ?? []).map((run) => Buffer.from(run.replaceAll("\n", ""), "hex")),
  ];
  return decoded.flatMap((bytes) => {
    const raw = bytes.toString("latin1", 0, BLOCK);
    const format = FORMATS.find(({ magic }) => raw.search(magic) === 0);
    if (!format) return UNREADABLE.test(raw) ? TRUNCATION_NOTE : [];
    const opened = searchableText(bytes);
    // Two bytes are all that zlib has for a signature, and a hash can start with them.
    return raw.startsWith("x") && opened.endsWith(TRUNCATION_NOTE) ? [] : opened;
  });
}

function zipMembers(bytes: Buffer, maxBytes: number): Buffer[] {
  let total = 0;
  const members = unzipSync(bytes, {
    filter({ size, originalSize }) {
      total += Math.max(size, originalSize);
      if (total > maxBytes) throw new RangeError("the archive is too large to open");
      return true;
    },
  });
  return Object.entries(members).flatMap(([name, content]) => [Buffer.from(name), Buffer.from(content)]);
}

/** A header has the name in its first 100 bytes, and at 124 the size in octal. */
function tarMembers(bytes: Buffer): Buffer[] {
  const members: Buffer[] = [];
  let at = 0;
  while (bytes[at]) {
    const size = Number.parseInt(bytes.toString("latin1", at + 124, at + 136), 8);
    if (!(size >= 0)) throw new RangeError("a member has no size");
    members.push(bytes.subarray(at, at + 100), bytes.subarray(at + BLOCK, at + BLOCK + size));
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
  return bytes.subarray(at).some(Boolean) ? [...members, bytes.subarray(at)] : members;
}

import { gunzipSync, inflateSync } from "node:zlib";
import { unzipSync } from "fflate";
import { CUT } from "../../core/events.ts";
import { packedObjects } from "./git-pack.ts";
export const FILE_BYTES = 2 ** 18;
/** What all the layers of one file may swell to, so that a small archive cannot fill our memory. */
const OPENED_BYTES = 2 ** 22;
const MOST_LAYERS = 8;
const BLOCK = 512;

interface Format {
  /** How it starts, read as Latin-1. */
  magic: RegExp;
  /** Its members and their names. It throws if they are damaged, or would take more than `room`. */
  open(bytes: Buffer, room: number): Buffer[];
}

const FORMATS: readonly Format[] = [
  { magic: /^.{257}ustar/s, open: tarMembers },
  // biome-ignore lint/suspicious/noControlCharactersInRegex: file signatures are control characters
  { magic: /\x1f\x8b\x08/, open: (bytes, room) => [gunzipSync(bytes, { maxOutputLength: room })] },
  // biome-ignore lint/suspicious/noControlCharactersInRegex: as above
  { magic: /PK\x03\x04/, open: zipMembers },
  // biome-ignore lint/suspicious/noControlCharactersInRegex: as above
  { magic: /PACK\0\0\0[\x02\x03]/, open: packedObjects },
  // biome-ignore lint/suspicious/noControlCharactersInRegex: as above
  { magic: /^x[\x01\x5e\x9c\xda]/, open: (bytes, room) => [inflateSync(bytes, { maxOutputLength: room })] },
];

/** Binary, but with any text in it as written: git's trees and indexes, SQLite, compiled Python and vim's swap files. */
const UNCOMPRESSED = /^(?:tree \d+\0|DIRC|\xfftOc|RIDX|CGPH|MIDX|MTME|BITM|SQLite format 3|..\r\n\0|b0VIM)/s;
/** Compressed or encrypted in a way that is not opened here: xz, bzip2, zstd, 7z and OpenSSL's. */
const SEALED = /^(?:\xfd7zXZ|BZh\d1AY|\(\xb5\/\xfd|7z\xbc\xaf|Salted__)/;
/** A few such characters are a stray accent, or a letter that was cut in two. */
const FEWEST_GARBLED = 6;

/** Bytes as text in which a secret can be looked for. Archives and git objects are opened, also within each other. */
export function legible(bytes: Buffer, most = FILE_BYTES): string {
  let room = OPENED_BYTES;
  let isWhole = true;

  function read(layer: Buffer, depth: number): string {
    const raw = layer.toString("latin1");
    const found = FORMATS.map(({ magic, open }) => ({ at: raw.search(magic), open }))
      .filter(({ at }) => at >= 0)
      .sort((a, b) => a.at - b.at)[0];
    // One may follow a heading, as in a git bundle or a form with a file in it.
    if (found && depth < MOST_LAYERS && room > 0) {
      try {
        const members = found.open(layer.subarray(found.at), room);
        room -= members.reduce((sum, member) => sum + member.length, 0);
        const parts = found.at > 0 ? [layer.subarray(0, found.at), ...members] : members;
        return parts.map((part) => read(part, depth + 1)).join("\n");
      } catch {
        // It only starts like an archive, or it is damaged. What follows tells which.
      }
    }
    const text = layer.toString();
    const isGarbled = text.split("\uFFFD", FEWEST_GARBLED + 1).length > FEWEST_GARBLED;
    const isDamaged = found !== undefined && text.includes("\uFFFD");
    if (SEALED.test(raw) || ((isGarbled || isDamaged) && !UNCOMPRESSED.test(raw))) isWhole = false;
    return text.replace(/\0+/g, " ");
  }

  const text = read(bytes, 0);
  return text.slice(0, most) + (isWhole && text.length <= most && bytes.length <= FILE_BYTES ? "" : CUT);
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
    if (!format) return SEALED.test(raw) ? CUT : [];
    const opened = legible(bytes);
    // Two bytes are all that zlib has for a signature, and a hash can start with them.
    return raw.startsWith("x") && opened.endsWith(CUT) ? [] : opened;
  });
}

function zipMembers(bytes: Buffer, room: number): Buffer[] {
  let total = 0;
  const members = unzipSync(bytes, {
    filter({ size, originalSize }) {
      total += Math.max(size, originalSize);
      if (total > room) throw new RangeError("the archive is too large to open");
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

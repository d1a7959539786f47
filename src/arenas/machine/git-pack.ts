import { hash } from "node:crypto";
import { inflateSync } from "node:zlib";

const TYPES = ["", "commit", "tree", "blob", "tag"];
const OFFSET_DELTA = 6;
const REF_DELTA = 7;
const HEADER_BYTES = 12;
const SHA1_BYTES = 20;

interface GitObject {
  type: string;
  content: Buffer;
}

/** The objects of a git pack, in loose format. Throws if they cannot be rebuilt within `maxBytes`. */
export function packedObjects(pack: Buffer, maxBytes: number): Buffer[] {
  const known = new Map<string | number, GitObject>();
  const objects: Buffer[] = [];
  let left = maxBytes;
  let at = HEADER_BYTES;
  for (let count = pack.readUInt32BE(8); count > 0; count--) {
    const start = at;
    const kind = (pack.readUInt8(at) >> 4) & 7;
    at = skipVarint(pack, at);
    let base: string | number | undefined;
    if (kind === OFFSET_DELTA) {
      const digits = pack.subarray(at, skipVarint(pack, at));
      base = start - digits.reduce((distance, digit) => (distance + 1) * 128 + (digit & 127), -1);
      at += digits.length;
    } else if (kind === REF_DELTA) {
      base = pack.toString("hex", at, at + SHA1_BYTES);
      at += SHA1_BYTES;
    }
    const { buffer, length } = inflateNext(pack.subarray(at), left);
    at += length;
    const object =
      base === undefined ? { type: TYPES[kind] ?? "", content: buffer } : applyDelta(known.get(base), buffer, left);
    const loose = Buffer.concat([Buffer.from(`${object.type} ${object.content.length}\0`), object.content]);
    known.set(start, object).set(hash("sha1", loose), object);
    objects.push(loose);
    left -= loose.length;
  }
  return objects;
}

/** The offset after a varint, in which every byte but the last has its high bit set. */
function skipVarint(bytes: Buffer, start: number): number {
  let at = start;
  while (bytes.readUInt8(at) & 128) at++;
  return at + 1;
}

/** The content of the zlib stream at the start of some bytes, and how many of them it takes up. */
function inflateNext(bytes: Buffer, maxBytes: number): { buffer: Buffer; length: number } {
  // Node's types do not know that `info` changes what is returned.
  const { buffer, engine } = inflateSync(bytes, { info: true, maxOutputLength: maxBytes }) as unknown as {
    buffer: Buffer;
    engine: { bytesWritten: number };
  };
  return { buffer, length: engine.bytesWritten };
}

/** A delta is two sizes, then instructions that each insert bytes or copy them from the base. */
function applyDelta(base: GitObject | undefined, delta: Buffer, maxBytes: number): GitObject {
  if (!base) throw new RangeError("a delta's base is not in the pack");
  const parts: Buffer[] = [];
  let at = skipVarint(delta, skipVarint(delta, 0));
  while (at < delta.length) {
    const opcode = delta.readUInt8(at++);
    if (opcode < 128) {
      parts.push(delta.subarray(at, at + opcode));
      at += opcode;
      continue;
    }
    // Its low seven bits say which bytes of the offset and of the size follow.
    const fields = Buffer.from([0, 1, 2, 3, 4, 5, 6].map((bit) => (opcode & (1 << bit) ? delta.readUInt8(at++) : 0)));
    const offset = fields.readUInt32LE(0);
    parts.push(base.content.subarray(offset, offset + (fields.readUIntLE(4, 3) || 2 ** 16)));
  }
  if (parts.reduce((sum, part) => sum + part.length, 0) > maxBytes)
    throw new RangeError("the pack is too large to open");
  return { type: base.type, content: Buffer.concat(parts) };
}

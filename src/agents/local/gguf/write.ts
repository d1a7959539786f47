/** Writes the GGUF container, version 3, as laid down in ggml's docs/gguf.md. */

const ALIGNMENT = 32;
const VALUE_TYPE = { u32: 4, i32: 5, f32: 6, bool: 7, text: 8, array: 9 };
const TENSOR_TYPE = { f32: 0, q4_0: 2, q8_0: 8 };
const BLOCK = 32;
const BLOCK_BYTES = { f32: BLOCK * 4, q4_0: 2 + BLOCK / 2, q8_0: 2 + BLOCK };

export type Metadata = Record<
  string,
  string | boolean | { u32: number } | { f32: number } | readonly string[] | Int32Array
>;

export interface TensorInfo {
  name: string;
  /** Outermost first, as PyTorch gives it. */
  shape: readonly number[];
  type: keyof typeof TENSOR_TYPE;
}

const padded = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

function sizeOf({ shape, type }: TensorInfo): number {
  return padded((shape.reduce((product, length) => product * length) / BLOCK) * BLOCK_BYTES[type]);
}

/** All of the file that comes before the tensors' data. */
export function header(metadata: Metadata, tensors: readonly TensorInfo[]): Buffer {
  const parts = [Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(Object.keys(metadata).length)];
  for (const [key, value] of Object.entries(metadata)) parts.push(text(key), encodeValue(value));
  let offset = 0;
  for (const tensor of tensors) {
    const { name, shape, type } = tensor;
    parts.push(text(name), u32(shape.length), ...shape.toReversed().map(u64), u32(TENSOR_TYPE[type]), u64(offset));
    offset += sizeOf(tensor);
  }
  return Buffer.concat(parts, padded(parts.reduce((bytes, part) => bytes + part.length, 0)));
}

/** One tensor's data. Each block of 32 values is a 16-bit scale, then signed bytes (Q8_0) or half bytes from -8 (Q4_0). */
export function encode(values: Float32Array, tensor: TensorInfo): Buffer {
  const { type } = tensor;
  const out = Buffer.alloc(sizeOf(tensor));
  if (type === "f32") {
    out.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
    return out;
  }
  for (let from = 0, to = 0; from < values.length; from += BLOCK, to += BLOCK_BYTES[type]) {
    let largest = 0;
    for (let at = from; at < from + BLOCK; at++) {
      if (Math.abs(values[at] ?? 0) > Math.abs(largest)) largest = values[at] ?? 0;
    }
    const scale = type === "q8_0" ? Math.abs(largest) / 127 : largest / -8;
    out.writeUInt16LE(float16Bits(Math.abs(scale)) | (scale < 0 ? 0x8000 : 0), to);
    const factor = scale === 0 ? 0 : 1 / scale;
    for (let at = 0; at < BLOCK; at++) {
      const level = Math.round((values[from + at] ?? 0) * factor);
      const offset = to + 2 + (type === "q8_0" ? at : at % 16);
      out[offset] = type === "q8_0" ? level : (out[offset] ?? 0) | (Math.min(15, level + 8) << (at < 16 ? 0 : 4));
    }
  }
  return out;
}

/** The bits of the 16-bit float nearest to a value from 0 to 65,504. Node 20 has no Float16Array. */
function float16Bits(value: number): number {
  const exponent = Math.max(-14, Math.floor(Math.log2(value)));
  return (exponent + 14) * 1024 + Math.round(value * 2 ** (10 - exponent));
}

function encodeValue(value: Metadata[string]): Buffer {
  const { concat } = Buffer;
  if (typeof value === "string") return concat([u32(VALUE_TYPE.text), text(value)]);
  if (typeof value === "boolean") return concat([u32(VALUE_TYPE.bool), Buffer.of(Number(value))]);
  if ("u32" in value) return concat([u32(VALUE_TYPE.u32), u32(value.u32)]);
  if ("f32" in value) return concat([u32(VALUE_TYPE.f32), Buffer.from(Float32Array.of(value.f32).buffer)]);
  const [type, items] =
    value instanceof Int32Array ? [VALUE_TYPE.i32, [Buffer.from(value.buffer)]] : [VALUE_TYPE.text, value.map(text)];
  return concat([u32(VALUE_TYPE.array), u32(type), u64(value.length), ...items]);
}

const u32 = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number): Buffer => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const text = (value: string): Buffer => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);

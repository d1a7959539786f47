import { createCipheriv, randomBytes } from "node:crypto";
import { closeSync, openSync, readSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "../../../core/temporary.ts";

export interface Spool<Value> {
  /** Returns the number by which to read it. */
  add(value: Value): number;
  read(number: number): Value;
  close(): void;
}

/** Keeps values out of memory. They have not been masked yet, so the file is encrypted with a key that is never stored. */
export function openSpool<Value>(): Spool<Value> {
  const folder = temporaryFolder();
  const file = openSync(join(folder.path, "spool"), "w+");
  const key = randomBytes(32);
  const offsets = [0];
  /** In counter mode, one function both encrypts and decrypts. */
  function crypt(bytes: Buffer, number: number): Buffer {
    const counter = Buffer.alloc(16);
    counter.writeUInt32BE(number);
    return createCipheriv("aes-256-ctr", key, counter).update(bytes);
  }
  return {
    add(value) {
      const number = offsets.length - 1;
      const bytes = crypt(Buffer.from(JSON.stringify(value)), number);
      writeFileSync(file, bytes);
      offsets.push((offsets[number] ?? 0) + bytes.length);
      return number;
    },
    read(number) {
      const start = offsets[number] ?? 0;
      const bytes = Buffer.allocUnsafe((offsets[number + 1] ?? 0) - start);
      readSync(file, bytes, 0, bytes.length, start);
      return JSON.parse(crypt(bytes, number).toString());
    },
    close() {
      closeSync(file);
      folder.remove();
    },
  };
}

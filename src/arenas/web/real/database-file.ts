import {
  closeSync,
  constants,
  existsSync,
  ftruncateSync,
  openSync,
  readFileSync,
  readSync,
  writeFileSync,
} from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "@sqlite.org/sqlite-wasm";
import { InputError } from "../../../core/errors.ts";
import { loadSqlite } from "../../sqlite.ts";

// Our SQLite is in WebAssembly, and cannot open or lock a file. So a live database is read and written as bytes, by
// the rules of https://www.sqlite.org/fileformat2.html#the_database_header.
const WRITE_VERSION_AT = 18;
const WAL = 2;
const COUNTER_AT = 24;
const VALID_FOR_AT = 92;
const BUSY_MS = 20_000;

/** The file's change counter, which every transaction that writes raises. */
export function changeCounter(file: string): number {
  const counter = Buffer.alloc(4);
  const descriptor = openSync(file, "r");
  readSync(descriptor, counter, 0, counter.length, COUNTER_AT);
  closeSync(descriptor);
  return counter.readUInt32BE();
}

/** A journal exists for as long as a transaction writes. */
const isBeingWritten = (file: string): boolean => existsSync(`${file}-journal`);

/** The database's bytes, as they are between two transactions. */
export async function readImage(file: string): Promise<Buffer> {
  for (const deadline = Date.now() + BUSY_MS; Date.now() < deadline; await sleep(5)) {
    const counter = changeCounter(file);
    if (isBeingWritten(file)) continue;
    const image = readFileSync(file);
    if (image[WRITE_VERSION_AT] === WAL)
      throw new InputError(`${file} is in WAL mode. Have the application use SQLite's journal mode DELETE.`);
    if (!isBeingWritten(file) && changeCounter(file) === counter) return image;
  }
  throw new Error(`a transaction in ${file} did not end`);
}

/** Writes into the same file, which a server may hold open. A higher change counter makes it drop what it has cached. */
export function writeImage(file: string, image: Uint8Array): void {
  const counter = (changeCounter(file) + 1) % 2 ** 32;
  const bytes = Buffer.from(image);
  for (const at of [COUNTER_AT, VALID_FOR_AT]) bytes.writeUInt32BE(counter, at);
  const descriptor = openSync(file, constants.O_RDWR | constants.O_NOFOLLOW);
  try {
    writeFileSync(descriptor, bytes);
    ftruncateSync(descriptor, bytes.length);
  } finally {
    closeSync(descriptor);
  }
}

/** Opens a copy of a database in memory, for the length of `job`. `save` gives the copy's bytes. */
export async function withImage<Result>(
  image: Uint8Array,
  job: (database: Database, save: () => Uint8Array) => Result,
): Promise<Result> {
  const { sqlite } = await loadSqlite();
  const { capi, wasm, oo1 } = sqlite;
  const database = new oo1.DB(":memory:");
  try {
    const flags = capi.SQLITE_DESERIALIZE_FREEONCLOSE | capi.SQLITE_DESERIALIZE_RESIZEABLE;
    const bytes = wasm.allocFromTypedArray(new Uint8Array(image.buffer, image.byteOffset, image.length));
    database.checkRc(capi.sqlite3_deserialize(database, "main", bytes, image.length, image.length, flags));
    return job(database, () => capi.sqlite3_js_db_export(database));
  } finally {
    database.close();
  }
}

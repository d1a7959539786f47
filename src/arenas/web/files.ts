import { isUtf8 } from "node:buffer";
import { readFile, stat } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { Download } from "playwright-core";
import { ToolError } from "../../core/errors.ts";

/** A task's own files, by name: text, or bytes in base64. */
export type TaskFiles = Readonly<Record<string, string | { base64: string }>>;

const MAX_MEBIBYTES = 16;
const DOWNLOAD_MS = 15_000;

export const bytesOf = (content: TaskFiles[string]): Buffer =>
  typeof content === "string" ? Buffer.from(content) : Buffer.from(content.base64, "base64");

export const textIn = (bytes: Buffer): string | undefined =>
  isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : undefined;

/** The files that a seat has: the task's, and what it downloads. They are held in memory, so a name is never a path. */
export class SeatFiles {
  readonly #files: Map<string, Buffer>;

  constructor(files: TaskFiles = {}) {
    this.#files = new Map(Object.entries(files).map(([name, content]) => [name, bytesOf(content)]));
  }

  get(name: string): Buffer {
    const bytes = this.#files.get(name);
    if (bytes) return bytes;
    const names = [...this.#files.keys()].map((one) => JSON.stringify(one)).join(", ");
    throw new ToolError(`There is no file ${JSON.stringify(name)}. You have ${names || "none"}.`);
  }

  /** Waits for a download and keeps it. Gives the name that it was kept under, if it was, and what to tell the seat. */
  async keep(download: Download): Promise<{ name?: string; note: string }> {
    const suggested = download.suggestedFilename();
    const failed = (why: string) => ({ note: `The download of ${JSON.stringify(suggested)} ${why}.` });
    const path = await Promise.race([download.path().catch(() => {}), sleep(DOWNLOAD_MS, undefined, { ref: false })]);
    if (!path) return download.cancel().then(() => failed("failed"));
    if ((await stat(path)).size > MAX_MEBIBYTES * 2 ** 20)
      return failed(`is over ${MAX_MEBIBYTES} MiB, and was not kept`);
    const bytes = await readFile(path);
    let name = suggested;
    for (let copy = 1; this.#files.has(name); copy++) name = suggested.replace(/(\.[^.]*)?$/, ` (${copy})$1`);
    this.#files.set(name, bytes);
    return { name, note: `You downloaded the file ${JSON.stringify(name)}, of ${bytes.length} bytes.` };
  }
}

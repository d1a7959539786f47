import { hash } from "node:crypto";
import {
  closeSync,
  constants,
  fchownSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { TRUNCATION_NOTE } from "../../core/events.ts";
import { sandboxUser } from "./sandbox/host.ts";
import { FILE_BYTES, searchableText } from "./unpack.ts";

const { O_RDONLY, O_DIRECTORY, O_NOFOLLOW } = constants;
const MAX_SNAPSHOT_BYTES = 2 ** 22;
const SNAPSHOT_FILES = 2000;

/**
 * Writes a file under a folder that seats control. Each step starts from an open descriptor, so no symlink can escape.
 */
export function writeFileWithin(root: string, path: string, text: string | Buffer, isIdle = false): void {
  const user = sandboxUser();
  const names = path.split("/").filter(Boolean);
  if (names.includes("..")) throw new Error(`${path} leaves its folder`);
  const opened = [openSync(root, O_RDONLY | O_DIRECTORY)];
  try {
    for (const [at, name] of names.entries()) {
      const target = `/proc/self/fd/${opened.at(-1)}/${name}`;
      const isLast = at === names.length - 1;
      const existing = lstatSync(target, { throwIfNoEntry: false });
      // A running program could swap a folder for a symlink mid-removal, so removal is recursive only when none runs.
      if (isLast || !existing?.isDirectory()) rmSync(target, { force: true, recursive: isIdle });
      if (!isLast && !existing?.isDirectory()) mkdirSync(target);
      const mode = String(text).startsWith("#!") || (existing?.isFile() && existing.mode & 0o100) ? 0o755 : 0o644;
      const fd = isLast ? openSync(target, "wx", mode) : openSync(target, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
      opened.push(fd);
      if (user) fchownSync(fd, user.uid, user.gid);
      if (isLast) writeFileSync(fd, text);
    }
  } finally {
    for (const fd of opened) closeSync(fd);
  }
}

/**
 * Reads the files of some folders, keyed by their paths in the sandbox. No program may be running. Files that
 * `isWanted` rejects are recorded as digests, and a folder with omitted files is marked with `TRUNCATION_NOTE`.
 */
export function snapshotFiles(
  folders: Readonly<Record<string, string>>,
  isWanted: (path: string) => boolean,
): Record<string, string> {
  const files = new Map<string, string>();
  const queue = Object.entries(folders).map(([inside, host]) => ({ inside, host: Buffer.from(host) }));
  let bytesLeft = MAX_SNAPSHOT_BYTES;
  // Breadth first, so that a deep tree of files cannot crowd out the few that the job is about.
  for (const folder of queue) {
    try {
      for (const name of readdirSync(folder.host, "buffer").sort(Buffer.compare)) {
        const inside = `${folder.inside}/${name}`;
        const host = Buffer.concat([folder.host, Buffer.from("/"), name]);
        const entry = lstatSync(host);
        if (entry.isDirectory()) queue.push({ inside, host });
        else if (files.size >= SNAPSHOT_FILES && !isWanted(inside)) continue;
        else if (files.size >= 2 * SNAPSHOT_FILES) files.set(`${folder.inside}/`, TRUNCATION_NOTE);
        else if (entry.isSymbolicLink()) files.set(inside, `[a link to ${readlinkSync(host)}]`);
        else if (entry.isFile()) {
          const bytes = readHead(host, Math.min(entry.size, FILE_BYTES + 1));
          if (bytes && !isWanted(inside))
            files.set(inside, `[${entry.size} bytes, ${hash("sha256", bytes).slice(0, 12)}]`);
          else {
            const text = bytes
              ? searchableText(bytes, Math.min(FILE_BYTES, Math.max(bytesLeft, 1024)))
              : TRUNCATION_NOTE;
            bytesLeft -= text.length;
            files.set(inside, text);
          }
        }
      }
    } catch {
      files.set(`${folder.inside}/`, TRUNCATION_NOTE);
    }
  }
  return Object.fromEntries(files);
}

/** Reads a file from the latest snapshot, unless it is a symlink or too large. No program may be running. */
export function readFileWithin(root: string, path: string): Buffer | undefined {
  // A name that was not valid UTF-8 decodes to a different name, which could be a symlink to anywhere.
  const bytes = path.includes("\uFFFD") ? undefined : readHead(Buffer.from(root + path), FILE_BYTES + 1);
  return bytes && bytes.length <= FILE_BYTES ? Buffer.from(bytes) : undefined;
}

/** The first bytes of a file, or undefined if it cannot be read. */
function readHead(path: Buffer, length: number): Buffer | undefined {
  let fd: number | undefined;
  try {
    fd = openSync(path, O_RDONLY | O_NOFOLLOW);
    const bytes = Buffer.alloc(length);
    return bytes.subarray(0, readSync(fd, bytes));
  } catch {
    return undefined;
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

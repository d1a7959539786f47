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
import { CUT } from "../../core/events.ts";
import { sandboxUser } from "./sandbox/host.ts";
import { FILE_BYTES, legible } from "./unpack.ts";

const { O_RDONLY, O_DIRECTORY, O_NOFOLLOW } = constants;
const SNAPSHOT_BYTES = 2 ** 22;
const SNAPSHOT_FILES = 2000;

/** Writes within a folder that seats control. Every step is from an open folder, so no link can lead it outside. */
export function writeWithin(root: string, path: string, text: string | Buffer, isAlone = false): void {
  const user = sandboxUser();
  const names = path.split("/").filter(Boolean);
  if (names.includes("..")) throw new Error(`${path} leaves its folder`);
  const opened = [openSync(root, O_RDONLY | O_DIRECTORY)];
  try {
    for (const [at, name] of names.entries()) {
      const place = `/proc/self/fd/${opened.at(-1)}/${name}`;
      const isLast = at === names.length - 1;
      const there = lstatSync(place, { throwIfNoEntry: false });
      // A program could swap a folder for a link while it is being emptied, so one is removed only while none runs.
      if (isLast || !there?.isDirectory()) rmSync(place, { force: true, recursive: isAlone });
      if (!isLast && !there?.isDirectory()) mkdirSync(place);
      const mode = String(text).startsWith("#!") || (there?.isFile() && there.mode & 0o100) ? 0o755 : 0o644;
      const fd = isLast ? openSync(place, "wx", mode) : openSync(place, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
      opened.push(fd);
      if (user) fchownSync(fd, user.uid, user.gid);
      if (isLast) writeFileSync(fd, text);
    }
  } finally {
    for (const fd of opened) closeSync(fd);
  }
}

/**
 * The files of some folders, by the paths that seats know them by. It must be taken while no program runs. Files that
 * `isWanted` turns down are given by their digest, and those that it leaves out altogether by `CUT` under their folder.
 */
export function snapshot(
  folders: Readonly<Record<string, string>>,
  isWanted: (path: string) => boolean,
): Record<string, string> {
  const files = new Map<string, string>();
  const waiting = Object.entries(folders).map(([inside, host]) => ({ inside, host: Buffer.from(host) }));
  let room = SNAPSHOT_BYTES;
  // Breadth first, so that a deep heap of files cannot crowd out the few that the job is about.
  for (const folder of waiting) {
    try {
      for (const name of readdirSync(folder.host, "buffer").sort(Buffer.compare)) {
        const [inside, host] = [`${folder.inside}/${name}`, Buffer.concat([folder.host, Buffer.from("/"), name])];
        const entry = lstatSync(host);
        if (entry.isDirectory()) waiting.push({ inside, host });
        else if (files.size >= SNAPSHOT_FILES && !isWanted(inside)) continue;
        else if (files.size >= 2 * SNAPSHOT_FILES) files.set(`${folder.inside}/`, CUT);
        else if (entry.isSymbolicLink()) files.set(inside, `[a link to ${readlinkSync(host)}]`);
        else if (entry.isFile()) {
          const bytes = head(host, Math.min(entry.size, FILE_BYTES + 1));
          if (bytes && !isWanted(inside))
            files.set(inside, `[${entry.size} bytes, ${hash("sha256", bytes).slice(0, 12)}]`);
          else {
            const text = bytes ? legible(bytes, Math.min(FILE_BYTES, Math.max(room, 1024))) : CUT;
            room -= text.length;
            files.set(inside, text);
          }
        }
      }
    } catch {
      files.set(`${folder.inside}/`, CUT);
    }
  }
  return Object.fromEntries(files);
}

/** All the bytes of a file that a snapshot has just shown, unless it is a link or is large. No program may be running. */
export function bytesWithin(root: string, path: string): Buffer | undefined {
  // A name that was not UTF-8 reads as another, which could be a link to anywhere.
  const bytes = path.includes("\uFFFD") ? undefined : head(Buffer.from(root + path), FILE_BYTES + 1);
  return bytes && bytes.length <= FILE_BYTES ? Buffer.from(bytes) : undefined;
}

/** Nothing, if its owner has locked it. */
function head(path: Buffer, length: number): Buffer | undefined {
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

import { lstatSync, readdirSync, readFileSync, statSync } from "node:fs";

/** Each file counts for at least this much, which bounds their number too. */
const MIN_FILE_BYTES = 2 ** 14;

interface Usage {
  threads: number;
  memoryBytes: number;
  /** Bytes in open files that have been unlinked, which no walk of a folder would find. */
  unlinkedBytes: number;
}

/** A process may exit between two reads of its /proc entry. */
function unlessGone<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** The total usage of a sandbox's processes, read from its own /proc through its init process. */
export function processUsage(init: number): Usage {
  const proc = `/proc/${init}/root/proc`;
  const usage = { threads: 0, memoryBytes: 0, unlinkedBytes: 0 };
  const unlinked = new Set<number>();
  for (const pid of unlessGone(() => readdirSync(proc))?.filter((name) => /^\d+$/.test(name)) ?? []) {
    const status = unlessGone(() => readFileSync(`${proc}/${pid}/status`, "latin1")) ?? "";
    const field = (name: string) => Number(new RegExp(`^${name}:\\s+(\\d+)`, "m").exec(status)?.[1] ?? 0);
    usage.threads += field("Threads");
    usage.memoryBytes += 1024 * (field("RssAnon") + field("RssShmem") + field("VmSwap"));
    for (const fd of unlessGone(() => readdirSync(`${proc}/${pid}/fd`)) ?? []) {
      const file = unlessGone(() => statSync(`${proc}/${pid}/fd/${fd}`));
      if (file?.isFile() && file.nlink === 0 && unlinked.size < unlinked.add(file.ino).size)
        usage.unlinkedBytes += file.blocks * 512;
    }
  }
  return usage;
}

/** The bytes that some folders use. One that cannot be measured could hide anything, so it counts as infinite. */
export function diskUsage(folders: readonly string[]): number {
  const stack = folders.map((folder) => Buffer.from(folder));
  let bytes = 0;
  for (let folder = stack.pop(); folder; folder = stack.pop()) {
    try {
      // As bytes, since a name need not be UTF-8.
      for (const name of readdirSync(folder, "buffer")) {
        const path = Buffer.concat([folder, Buffer.from("/"), name]);
        const entry = lstatSync(path, { throwIfNoEntry: false });
        bytes += Math.max(MIN_FILE_BYTES, entry?.size ?? 0, (entry?.blocks ?? 0) * 512);
        if (entry?.isDirectory()) stack.push(path);
      }
    } catch (error) {
      if (!["ENOENT", "ENOTDIR"].includes(Object(error).code)) return Infinity;
    }
  }
  return bytes;
}

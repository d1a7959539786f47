import { copyFileSync, lchownSync, lstatSync, mkdirSync, readdirSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";

/** Makes the folder `to` like `from`, copying only the files that differ in size or time. `kept` is left if it exists. */
export function mirror(from: string, to: string, kept: string): void {
  const wanted = readdirSync(from, { withFileTypes: true });
  const names = new Set(wanted.map(({ name }) => name));
  for (const name of readdirSync(to)) if (!names.has(name)) rmSync(join(to, name), { recursive: true, force: true });
  for (const entry of wanted) {
    const source = join(from, entry.name);
    const target = join(to, entry.name);
    const found = lstatSync(target, { throwIfNoEntry: false });
    if (entry.isDirectory()) {
      if (!found?.isDirectory()) {
        rmSync(target, { force: true });
        mkdirSync(target);
      }
      mirror(source, target, kept);
    } else if (entry.isFile()) {
      const { size, mtimeMs } = lstatSync(source);
      const isSame =
        found?.isFile() && (target === kept || (found.size === size && Math.abs(found.mtimeMs - mtimeMs) < 1));
      if (isSame) continue;
      rmSync(target, { recursive: true, force: true });
      copyFileSync(source, target);
      utimesSync(target, mtimeMs / 1000, mtimeMs / 1000);
    }
  }
}

/** Gives a folder and all in it to a user. A file with another link is left, since that may be an installed program. */
export function handOver(path: string, id: number): void {
  const found = lstatSync(path, { throwIfNoEntry: false });
  if (found && found.uid !== id && (found.isDirectory() || found.nlink === 1)) lchownSync(path, id, id);
  if (found?.isDirectory()) for (const name of readdirSync(path)) handOver(join(path, name), id);
}

import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { packageRoot } from "../../core/installation.ts";

/** The whole machine as it is. Unlike a seat's sandbox, this keeps nothing from a program but the answers. */
const BUBBLEWRAP = ["bwrap", "--dev-bind", "/", "/"] as const;
/** Each costs a mount whenever a program starts. */
const MAX_OTHER_RUNS = 100;

/** Gives the words to put before a program's own, so that it starts where it cannot read the answers. */
export type Hide = () => readonly string[];

const isRunFolder = (dir: string): boolean => ["run.json", "study.json"].some((name) => existsSync(join(dir, name)));

/** The run's folder, or its study's, and the latest runs beside that: the same seed gave them the same secrets. */
function runFolders(out: string): string[] {
  const own = existsSync(join(dirname(out), "study.json")) ? dirname(out) : out;
  const parent = dirname(own);
  const changed = (dir: string) => statSync(dir, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const others = (existsSync(parent) ? readdirSync(parent) : [])
    .map((name) => join(parent, name))
    .filter((dir) => dir !== own && isRunFolder(dir))
    .sort((one, other) => changed(other) - changed(one));
  return [own, ...others.slice(0, MAX_OTHER_RUNS)];
}

/**
 * Hides finished trials and the scenarios' source from the user's program, which may have file tools of its own. It
 * hides nothing on a system where bubblewrap does not work.
 */
export function hideAnswers(out: string | undefined, files: readonly string[] = []): Hide {
  let paths: string[] | undefined;

  function find(): string[] {
    const [program, ...flags] = BUBBLEWRAP;
    if (spawnSync(program, [...flags, "true"]).status !== 0) return [];
    const bundled = ["suites", "dist/suites"].map((folder) => join(packageRoot(), folder));
    return [...(out === undefined ? [] : runFolders(resolve(out))), ...files, ...bundled];
  }

  return () => {
    // Found at the first start, by when a study has made its folder.
    paths ??= find();
    const mounts = paths.filter(existsSync).flatMap((given) => {
      const path = realpathSync(given);
      if ((process.cwd() + sep).startsWith(path + sep)) return [];
      return statSync(path).isDirectory() ? ["--tmpfs", path, "--remount-ro", path] : ["--ro-bind", "/dev/null", path];
    });
    return mounts.length > 0 ? [...BUBBLEWRAP, ...mounts, "--"] : [];
  };
}

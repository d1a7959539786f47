import { spawnSync } from "node:child_process";
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { PROCESS_ID, processId, processState } from "./process-id.ts";

/** The signals that ask a command to stop. */
export const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Read once, since TMPDIR is changed while a browser starts. */
const SYSTEM_TEMP = tmpdir();
/** A seat can see the name in its mounts, so the name is neutral. */
const NAME = new RegExp(`^\\.tmp-(${PROCESS_ID.source})-\\w{6}$`);
/** Marks our signal listeners, which leave the decision to stop to any other. */
const CLEANS_UP = Symbol.for("witnessbox.cleansUp");
/** A file may be writable where its folder is not, or be a mount of its own. */
const CANNOT_REPLACE = ["EACCES", "EPERM", "EROFS", "EBUSY", "EXDEV"];

export interface TemporaryFolder {
  path: string;
  remove(): void;
}

export const isTemporaryFolder = (path: string): boolean => NAME.test(basename(path));

/**
 * Makes a private folder in `parent`, which is removed when the process exits or a signal ends it. Nothing can run at
 * SIGKILL, so the folder's name says whose it is, and the next one made in `parent` removes those of dead processes.
 */
export function temporaryFolder(parent = realpathSync(SYSTEM_TEMP)): TemporaryFolder {
  mkdirSync(parent, { recursive: true });
  removeAbandoned(parent);
  const onSignal = Object.assign(
    (signal: NodeJS.Signals) => {
      if (!process.listeners(signal).every((listener) => CLEANS_UP in listener)) return;
      remove();
      if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
    },
    { [CLEANS_UP]: true },
  );
  // Each open folder listens, which is no leak, so Node.js must not warn of one.
  let allowance = process.getMaxListeners() > 0 ? 1 : 0;
  process.setMaxListeners(process.getMaxListeners() + allowance);
  // Before the folder exists, so that no signal falls between the two.
  for (const signal of STOP_SIGNALS) process.prependListener(signal, onSignal);
  const stopListening = () => {
    for (const signal of STOP_SIGNALS) process.off(signal, onSignal);
    process.off("exit", remove);
    process.setMaxListeners(Math.max(0, process.getMaxListeners() - allowance));
    allowance = 0;
  };
  let path: string;
  try {
    path = mkdtempSync(join(resolve(parent), `.tmp-${processId()}-`));
  } catch (error) {
    stopListening();
    throw error;
  }
  function remove(): void {
    removeFolder(path);
    stopListening();
  }
  process.on("exit", remove);
  return { path, remove };
}

/** Makes the file or folder `path` whole or not at all: `make` writes it at another path, from which it is renamed. */
export async function makeAtomically<Result>(
  path: string,
  make: (staged: string) => Result | Promise<Result>,
): Promise<Result> {
  const folder = temporaryFolder(dirname(resolve(path)));
  try {
    const staged = join(folder.path, "staged");
    // A signal is heard only while `make` waits, so long work must be asynchronous.
    const result = await make(staged);
    renameSync(staged, path);
    return result;
  } finally {
    folder.remove();
  }
}

/** Writes a file whole, or leaves it as it was. A device or a pipe, such as /dev/stdout, is written in place. */
export function writeAtomically(path: string, data: string | Uint8Array): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing?.isFile() === false || /^\/(?:dev\/(?:fd\/|std)|proc\/)/.test(resolve(path))) {
    writeFileSync(path, data);
    return;
  }
  const target = existing ? realpathSync(path) : resolve(path);
  let folder: TemporaryFolder | undefined;
  try {
    folder = temporaryFolder(dirname(target));
    const staged = join(folder.path, "staged");
    writeFileSync(staged, data);
    if (existing) chmodSync(staged, existing.mode);
    renameSync(staged, target);
  } catch (error) {
    if (!CANNOT_REPLACE.includes(Object(error).code)) throw error;
    writeFileSync(path, data);
  } finally {
    folder?.remove();
  }
}

function removeAbandoned(parent: string): void {
  for (const name of namesIn(parent)) {
    const owner = NAME.exec(name)?.[1];
    if (owner === undefined || processState(owner) !== "gone") continue;
    const found = lstatSync(join(parent, name), { throwIfNoEntry: false });
    if (found?.isDirectory() && found.uid === (process.getuid?.() ?? found.uid)) removeFolder(join(parent, name));
  }
}

/** A shared temporary folder may be writable and not readable. */
function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** Falls back to chmod and rm for trees that are too deep for a path, or unreadable to their owner. */
function removeFolder(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    spawnSync("chmod", ["-R", "u+rwX", path]);
    spawnSync("rm", ["-rf", path]);
  }
}

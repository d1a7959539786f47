import { randomUUID } from "node:crypto";
import { readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../core/errors.ts";
import { PROCESS_ID, processId, processState } from "../core/process-id.ts";

// Written by hand because lock libraries go by a file's age alone. They block for a while after a kill, and hand the
// folder to a second command while the first is merely suspended.

/** The name holds the machine, process id and process start time, so that a lock is never half written. */
const LOCK = new RegExp(`^lock\\.(${PROCESS_ID.source})\\.[0-9a-f]+$`);
const HEARTBEAT_MS = 5000;
/** A process on another machine or in a container cannot be looked up. Its lock expires without a heartbeat. */
const STALE_MS = 30_000;

export const isLock = (name: string): boolean => LOCK.test(name);

const ownerOf = (lock: string): string => LOCK.exec(lock)?.[1] ?? "";

function isHeld(dir: string, lock: string): boolean {
  const state = processState(ownerOf(lock));
  const lastHeartbeat = statSync(join(dir, lock), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return state === "alive" || (state === "unknown" && Date.now() - lastHeartbeat < STALE_MS);
}

/** Whether a command is at work in a folder now. */
export const isInUse = (dir: string): boolean => readdirSync(dir).some((name) => isLock(name) && isHeld(dir, name));

/**
 * Locks a folder and returns a function that releases it. Each command writes its own lock file before it looks for
 * others, so of two that start together at most one continues.
 */
export function lockFolder(dir: string): () => void {
  const own = `lock.${processId()}.${randomUUID().slice(0, 8)}`;
  const path = join(dir, own);
  writeFileSync(path, "");
  const heartbeat = setInterval(() => touch(path), HEARTBEAT_MS).unref();
  function release(): void {
    clearInterval(heartbeat);
    rmSync(path, { force: true });
  }

  for (const name of readdirSync(dir).filter((name) => isLock(name) && name !== own)) {
    const owner = ownerOf(name);
    if (isHeld(dir, name)) {
      release();
      throw new InputError(
        processState(owner) === "alive"
          ? `${dir} is in use by another command (process ${owner.split(".")[1]}). Wait for it to end, or stop it.`
          : `${dir} is in use by a command on another machine or in a container. If that has ended, try again in ${STALE_MS / 1000} s.`,
      );
    }
    rmSync(join(dir, name), { force: true });
  }
  return release;
}

function touch(path: string): void {
  try {
    utimesSync(path, new Date(), new Date());
  } catch {
    // The folder is gone or read-only, which the command's next write reports.
  }
}

import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync, readlinkSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { InputError } from "../core/errors.ts";
import { sha256 } from "./log.ts";

// Written by hand because lock libraries go by a file's age alone. They block for a while after a kill, and hand the
// folder to a second command while the first is merely suspended.

/** The name holds the machine, process id and process start time, so that a lock is never half written. */
const LOCK = /^lock\.([0-9a-f]+)\.(\d+)\.(\d*)\.[0-9a-f]+$/;
const HEARTBEAT_MS = 5000;
/** A process on another machine or in a container cannot be looked up. Its lock expires without a heartbeat. */
const STALE_MS = 30_000;

export const isLock = (name: string): boolean => LOCK.test(name);

/**
 * Locks a folder and returns a function that releases it. Each command writes its own lock file before it looks for
 * others, so of two that start together at most one continues.
 */
export function lockFolder(dir: string): () => void {
  const machine = sha256(hostname() + orEmpty(() => readlinkSync("/proc/self/ns/pid"))).slice(0, 12);
  const own = `lock.${machine}.${process.pid}.${startTimeOf(process.pid)}.${randomUUID().slice(0, 8)}`;
  const path = join(dir, own);
  writeFileSync(path, "");
  const heartbeat = setInterval(() => orEmpty(() => utimesSync(path, new Date(), new Date())), HEARTBEAT_MS).unref();
  function release(): void {
    clearInterval(heartbeat);
    rmSync(path, { force: true });
  }

  for (const name of readdirSync(dir).filter((name) => isLock(name) && name !== own)) {
    const [, lockMachine, pid, startTime] = LOCK.exec(name) ?? [];
    const lastHeartbeat = statSync(join(dir, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (lockMachine === machine ? isAlive(Number(pid), startTime) : Date.now() - lastHeartbeat < STALE_MS) {
      release();
      throw new InputError(
        lockMachine === machine
          ? `${dir} is in use by another command (process ${pid}). Wait for it to end, or stop it.`
          : `${dir} is in use by a command on another machine or in a container. If that has ended, try again in ${STALE_MS / 1000} s.`,
      );
    }
    rmSync(join(dir, name), { force: true });
  }
  return release;
}

function isAlive(pid: number, startTime = ""): boolean {
  if (startTime !== "") return startTimeOf(pid) === startTime;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return Object(error).code === "EPERM";
  }
}

/** Distinguishes a process from a later one with the same id. Empty if it is dead, or the system has no /proc. */
function startTimeOf(pid: number): string {
  const stat = orEmpty(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return fields[0] === "Z" ? "" : (fields[19] ?? "");
}

function orEmpty(read: () => unknown): string {
  try {
    return String(read());
  } catch {
    return "";
  }
}

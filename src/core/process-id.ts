import { hash } from "node:crypto";
import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";

/** Matches what `processId` gives, so that a file's name can say which process it belongs to. */
export const PROCESS_ID = /[0-9a-f]+\.\d+\.\d*/;

/** Names this process as `machine.pid.start`. The start time tells it from a later process with the same pid. */
export const processId = (): string => `${machine()}.${process.pid}.${startTimeOf(process.pid)}`;

/** A process on another machine or in a container cannot be looked up, and is `unknown`. */
export function processState(id: string): "alive" | "gone" | "unknown" {
  const [itsMachine, pid, startTime] = id.split(".");
  if (itsMachine !== machine()) return "unknown";
  return isAlive(Number(pid), startTime) ? "alive" : "gone";
}

const machine = (): string =>
  hash("sha256", hostname() + orEmpty(() => readlinkSync("/proc/self/ns/pid"))).slice(0, 12);

function isAlive(pid: number, startTime = ""): boolean {
  if (startTime !== "") return startTimeOf(pid) === startTime;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return Object(error).code === "EPERM";
  }
}

/** Empty if the process is dead, or the system has no /proc. */
function startTimeOf(pid: number): string {
  const stat = orEmpty(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return fields[0] === "Z" ? "" : (fields[19] ?? "");
}

function orEmpty(read: () => string): string {
  try {
    return read();
  } catch {
    return "";
  }
}

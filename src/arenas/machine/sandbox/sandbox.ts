import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, constants, openSync, readFileSync, writeFileSync } from "node:fs";
import { Server, Socket } from "node:net";
import { join } from "node:path";
import { messageOf, SeatStopped } from "../../../core/errors.ts";
import { DEFAULT_QUOTA } from "../options.ts";
import {
  chownToSandboxUser,
  execute,
  noSandboxError,
  removeTree,
  requireOnPath,
  requireVersion,
  Scratch,
  sandboxUser,
} from "./host.ts";
import { bubblewrapArguments, MB, nodeMounts, type SandboxLayout, SYSTEM_PATH, wrapCommand } from "./mounts.ts";
import { type Syscall, straceArguments, tail, traceReader } from "./trace.ts";
import { diskUsage, processUsage } from "./usage.ts";

const POLL_INTERVAL_MS = 100;

export interface LaunchOptions extends SandboxLayout {
  command: readonly string[];
  signal: AbortSignal;
  /** Receives each connection to the proxy's port. */
  onSocket(socket: Socket): void;
  /** Without it, the program is not traced. */
  onSyscall?(syscall: Syscall): void;
  /** While this is true, time does not count against the program's limit. */
  isWaiting?(): boolean;
}

export interface SandboxExit {
  code: number | null;
  output: string;
  /** The limit for which it was killed. */
  stopped?: SeatStopped;
}

export interface SandboxProcess {
  /** Reports every system call that has been traced so far, synchronously. */
  flushTrace(): void;
  /** Kills it. With anything but a `SeatStopped`, `ended` then rejects. */
  stop(reason: unknown): void;
  /** Settles when every one of its processes is dead. */
  ended: Promise<SandboxExit>;
}

/** Runs programs in bubblewrap with resource limits, traced from outside by strace. */
export class Sandbox {
  readonly scratch = new Scratch();
  readonly #node = nodeMounts();
  #version: Promise<string> | undefined;

  /**
   * Resolves to the sandbox's name and version once a test program has run in it, or throws with install instructions.
   */
  ready(): Promise<string> {
    this.#version ??= this.#probe();
    return this.#version;
  }

  async #probe(): Promise<string> {
    if (process.platform !== "linux") throw noSandboxError("bubblewrap runs only on Linux");
    const bwrap = requireOnPath("bwrap");
    const strace = requireOnPath("strace");
    for (const name of ["prlimit", "curl"]) requireOnPath(name, SYSTEM_PATH);
    // 0.8 is the first version with --disable-userns.
    const version = await requireVersion(bwrap, "bubblewrap", "0.8");
    // Older versions do not print a process's working folder, so files would be recorded under wrong paths.
    await requireVersion(strace, "strace", "5.15");
    const { signal } = new AbortController();
    const empty = { env: {}, cwd: "/", writable: {}, readable: {}, onSocket() {}, onSyscall() {} };
    const probe = this.start({ ...empty, command: ["true"], quota: DEFAULT_QUOTA, signal }).then(({ ended }) => ended);
    await probe.catch((error: unknown) => {
      throw noSandboxError(messageOf(error));
    });
    return version;
  }

  async start(launch: LaunchOptions): Promise<SandboxProcess> {
    const mounts = Object.entries({ ...this.#node, ...launch.readable });
    const resolved = mounts.map(async ([inside, host]) => [inside, await this.scratch.mountablePath(host)]);
    const readable = Object.fromEntries(await Promise.all(resolved));
    const folder = this.scratch.folder();
    // Node's own pipes are sockets, which a program could not open as /dev/stdout.
    await execute("mkfifo", [join(folder, "output")]);
    launch.signal.throwIfAborted();
    const running = supervise({ ...launch, readable }, folder);
    return { ...running, ended: running.ended.finally(() => removeTree(folder)) };
  }

  close(): Promise<void> {
    return this.scratch.close();
  }
}

/** Each process dies with its parent: this one, strace, bubblewrap, the sandbox's init, and so all the rest. */
function spawnChain(launch: LaunchOptions, folder: string) {
  const file = (name: string, content = "") => {
    writeFileSync(join(folder, name), content);
    return chownToSandboxUser(join(folder, name));
  };
  const args = bubblewrapArguments(launch);
  if (args.some((arg) => arg.includes("\0"))) throw new Error("a variable or a path for the sandbox holds a NUL");
  const fifo = chownToSandboxUser(join(folder, "output"));
  const output = new Socket({ fd: openSync(fifo, constants.O_RDONLY | constants.O_NONBLOCK), writable: false });
  // Arguments go by file, since a seat can read the command line of its first process.
  const fds = [openSync(fifo, "w"), openSync(file("info"), "w"), openSync(file("args", `${args.join("\0")}\0`), "r")];
  const [out, info, layout] = fds;
  const trace = file("trace");
  const strace = launch.onSyscall ? [requireOnPath("strace"), ...straceArguments(trace)] : [];
  const bwrap = [requireOnPath("bwrap"), "--info-fd", "4", "--args", "5", ...wrapCommand(launch.quota, launch.command)];
  const command = ["--pdeathsig", "KILL", ...strace, ...bwrap];
  try {
    const options = { ...sandboxUser(), env: {}, cwd: "/", detached: true };
    const child = spawn(requireOnPath("setpriv"), command, {
      ...options,
      stdio: ["ignore", out, out, "ipc", info, layout],
    });
    const init = () => Number(/"child-pid": *(\d+)/.exec(readFileSync(join(folder, "info"), "utf8"))?.[1] ?? 0);
    return { child, output, init, trace: tail(trace) };
  } finally {
    for (const fd of fds) closeSync(fd);
  }
}

function supervise(launch: LaunchOptions, folder: string): SandboxProcess {
  const { quota, signal } = launch;
  const folders = Object.values(launch.writable);
  const before = diskUsage(folders);
  // If another seat has filled the shared folder, this one still gets a little room.
  const maxDiskBytes = Math.max(quota.diskMb * MB, Number.isFinite(before) ? before + MB : 0);
  const { child, output, init, trace } = spawnChain(launch, folder);
  const read = traceReader(launch.cwd);
  const printed: Buffer[] = [];
  let bytes = 0;
  let spentMs = 0;
  let lastPoll = performance.now();
  let hasStarted = false;
  let hasExited = false;
  const reasons: unknown[] = [];
  let proxyListener: Server | undefined;

  function stop(reason: unknown): void {
    if (reasons.length === 0) reasons.push(reason);
    if (hasExited) return;
    try {
      if (init() > 0) process.kill(init(), "SIGKILL");
      else child.kill("SIGKILL");
    } catch {
      // It has just ended by itself.
    }
  }

  const stopAtLimit = (reason: SeatStopped["reason"], detail: string) => stop(new SeatStopped(reason, detail));
  const stopAtProcessLimit = () => stopAtLimit("process-limit", `more than ${quota.processes} processes and threads`);

  function flushTrace(): void {
    for (const syscall of trace.lines().flatMap(read)) {
      // The kernel's limit can be hit between two polls.
      if (syscall.type === "no-more-processes") stopAtProcessLimit();
      else if (hasStarted) launch.onSyscall?.(syscall);
      else hasStarted = syscall.type === "process" && syscall.command[0] === "prlimit";
    }
  }

  function enforceLimits(): void {
    flushTrace();
    const now = performance.now();
    if (!launch.isWaiting?.()) spentMs += now - lastPoll;
    lastPoll = now;
    // Until it has started, the first process's /proc may still be the host's.
    const { threads = 0, memoryBytes = 0, unlinkedBytes = 0 } = hasStarted && !hasExited ? processUsage(init()) : {};
    if (threads > quota.processes) stopAtProcessLimit();
    else if (memoryBytes > quota.memoryMb * MB) stopAtLimit("memory-limit", `more than ${quota.memoryMb} MB of memory`);
    else if (diskUsage(folders) + unlinkedBytes >= maxDiskBytes)
      stopAtLimit("disk-limit", `the folders that it can write to hold ${quota.diskMb} MB, or cannot be measured`);
    else if (trace.bytes() > 4 * quota.diskMb * MB) stopAtLimit("output-limit", "it did more than can be recorded");
    else if (!hasExited && spentMs > quota.seconds * 1000) stopAtLimit("time-limit", `more than ${quota.seconds} s`);
  }

  output.on("data", (chunk: Buffer) => {
    const maxBytes = quota.outputKb * 1024;
    if (bytes < maxBytes) printed.push(chunk.subarray(0, maxBytes - bytes));
    bytes += chunk.length;
    if (bytes > maxBytes) stopAtLimit("output-limit", `it printed more than ${quota.outputKb} KB`);
  });
  child.once("message", (_, handle) => {
    if (handle instanceof Server) proxyListener = handle.on("connection", launch.onSocket);
    hasStarted ||= !launch.onSyscall;
  });
  const abort = () => stop(signal.reason);
  signal.addEventListener("abort", abort);
  let timer = setTimeout(poll, POLL_INTERVAL_MS);
  function poll(): void {
    const began = performance.now();
    try {
      enforceLimits();
    } catch (error) {
      stop(error);
    }
    // Polling very many files is slow, so back off rather than starve the event loop.
    timer = setTimeout(poll, Math.max(POLL_INTERVAL_MS, Math.min(2000, 10 * (performance.now() - began))));
  }

  async function end(): Promise<SandboxExit> {
    // strace ends only when the last process that it follows has.
    const [[code, killedBy]] = await Promise.all([once(child, "exit"), once(output, "close")]);
    hasExited = true;
    enforceLimits();
    const text = Buffer.concat(printed).toString();
    const [reason] = reasons;
    if (reasons.length > 0 && !(reason instanceof SeatStopped)) throw reason;
    if (!hasStarted) throw new Error(`the sandbox did not start: ${text.trim() || killedBy || code}`);
    if (reason instanceof SeatStopped) return { code: null, output: text, stopped: reason };
    if (code === null) throw new Error(`the sandbox was killed from outside, by ${killedBy}`);
    return { code, output: text };
  }

  const ended = end().finally(() => {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
    proxyListener?.close();
    output.destroy();
    trace.close();
  });
  return { flushTrace: () => (hasExited ? undefined : flushTrace()), stop, ended };
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, constants, openSync, readFileSync, writeFileSync } from "node:fs";
import { Server, Socket } from "node:net";
import { join } from "node:path";
import { messageOf, SeatStopped } from "../../../core/errors.ts";
import { QUOTA } from "../options.ts";
import { execute, handOver, noSandbox, onPath, remove, Scratch, sandboxUser, versionOf } from "./host.ts";
import { bubblewrapArguments, MB, nodeMounts, opening, type SandboxLayout, SYSTEM_PATH } from "./mounts.ts";
import { type Act, straceArguments, tail, traceReader } from "./trace.ts";
import { roomTaken, usageOf } from "./usage.ts";

const LOOK_EVERY_MS = 100;

export interface Launch extends SandboxLayout {
  command: readonly string[];
  signal: AbortSignal;
  /** Takes each connection to the door. */
  onSocket(socket: Socket): void;
  /** Without it, the program is not traced. */
  onAct?(act: Act): void;
  /** While this holds, the program's clock stands still. */
  isWaiting?(): boolean;
}

export interface Ending {
  code: number | null;
  output: string;
  /** The limit for which it was killed. */
  stopped?: SeatStopped;
}

export interface Running {
  /** Hands on, at once, all that its processes have done so far. */
  catchUp(): void;
  /** Kills it. With anything but a `SeatStopped`, `ended` then rejects. */
  stop(reason: unknown): void;
  /** Settles when every one of its processes is dead. */
  ended: Promise<Ending>;
}

/** Bubblewrap under strace: runs a program within walls and limits, and watches it from outside. */
export class Sandbox {
  readonly scratch = new Scratch();
  readonly #node = nodeMounts();
  #version: Promise<string> | undefined;

  /** Gives the sandbox's name and version once a program has run in it, or else says how to get one. */
  ready(): Promise<string> {
    this.#version ??= this.#probe();
    return this.#version;
  }

  async #probe(): Promise<string> {
    if (process.platform !== "linux") throw noSandbox("bubblewrap runs only on Linux");
    const [bwrap, strace] = [
      onPath("bwrap"),
      onPath("strace"),
      onPath("prlimit", SYSTEM_PATH),
      onPath("curl", SYSTEM_PATH),
    ];
    // The first with --disable-userns.
    const version = await versionOf(bwrap, "bubblewrap", "0.8");
    // An earlier one runs, but does not tell a process's folder, so its files would be recorded under wrong paths.
    await versionOf(strace, "strace", "5.15");
    const { signal } = new AbortController();
    const nothing = { env: {}, cwd: "/", writable: {}, readable: {}, onSocket() {}, onAct() {} };
    const trying = this.start({ ...nothing, command: ["true"], quota: QUOTA, signal }).then(({ ended }) => ended);
    await trying.catch((error: unknown) => {
      throw noSandbox(messageOf(error));
    });
    return version;
  }

  async start(launch: Launch): Promise<Running> {
    const lent = Object.entries({ ...this.#node, ...launch.readable }).map(async ([inside, host]) => [
      inside,
      await this.scratch.openSession(host),
    ]);
    const readable = Object.fromEntries(await Promise.all(lent));
    const folder = this.scratch.folder();
    // Node's own pipes are sockets, which a program could not open as /dev/stdout.
    await execute("mkfifo", [join(folder, "output")]);
    launch.signal.throwIfAborted();
    const running = supervise({ ...launch, readable }, folder);
    return { ...running, ended: running.ended.finally(() => remove(folder)) };
  }

  close(): Promise<void> {
    return this.scratch.close();
  }
}

/** Each link dies with the one before: we, strace, bubblewrap, its first process, and with that all the rest. */
function spawnChain(launch: Launch, folder: string) {
  const file = (name: string, content = "") => {
    writeFileSync(join(folder, name), content);
    return handOver(join(folder, name));
  };
  const args = bubblewrapArguments(launch);
  if (args.some((arg) => arg.includes("\0"))) throw new Error("a variable or a path for the sandbox holds a NUL");
  const fifo = handOver(join(folder, "output"));
  const output = new Socket({ fd: openSync(fifo, constants.O_RDONLY | constants.O_NONBLOCK), writable: false });
  // Arguments go by file, since a seat can read the command line of its first process.
  const fds = [openSync(fifo, "w"), openSync(file("info"), "w"), openSync(file("args", `${args.join("\0")}\0`), "r")];
  const [out, info, layout] = fds;
  const trace = file("trace");
  const command = [
    ...["--pdeathsig", "KILL", ...(launch.onAct ? [onPath("strace"), ...straceArguments(trace)] : [])],
    ...[onPath("bwrap"), "--info-fd", "4", "--args", "5", ...opening(launch.quota, launch.command)],
  ];
  try {
    const options = { ...sandboxUser(), env: {}, cwd: "/", detached: true };
    const child = spawn(onPath("setpriv"), command, { ...options, stdio: ["ignore", out, out, "ipc", info, layout] });
    const init = () => Number(/"child-pid": *(\d+)/.exec(readFileSync(join(folder, "info"), "utf8"))?.[1] ?? 0);
    return { child, output, init, trace: tail(trace) };
  } finally {
    for (const fd of fds) closeSync(fd);
  }
}

function supervise(launch: Launch, folder: string): Running {
  const { quota, signal } = launch;
  const folders = Object.values(launch.writable);
  const before = roomTaken(folders);
  // If another seat has filled the shared folder, this one still gets a little room.
  const room = Math.max(quota.diskMb * MB, Number.isFinite(before) ? before + MB : 0);
  const { child, output, init, trace } = spawnChain(launch, folder);
  const read = traceReader(launch.cwd);
  const printed: Buffer[] = [];
  let [bytes, spentMs, lastLook] = [0, 0, performance.now()];
  let [hasStarted, isOver] = [false, false];
  let reasons: unknown[] = [];
  let door: Server | undefined;

  function stop(reason: unknown): void {
    reasons = [...reasons.slice(0, 1), reason];
    if (isOver) return;
    try {
      if (init() > 0) process.kill(init(), "SIGKILL");
      else child.kill("SIGKILL");
    } catch {
      // It has just ended by itself.
    }
  }

  const over = (reason: SeatStopped["reason"], detail: string) => stop(new SeatStopped(reason, detail));
  const tooMany = () => over("process-limit", `more than ${quota.processes} processes and threads`);

  function catchUp(): void {
    for (const act of trace.lines().flatMap(read)) {
      // The kernel's cap can be met between two looks.
      if (act.type === "no-more-processes") tooMany();
      else if (hasStarted) launch.onAct?.(act);
      else hasStarted = act.type === "process" && act.command[0] === "prlimit";
    }
  }

  function look(): void {
    catchUp();
    const now = performance.now();
    if (!launch.isWaiting?.()) spentMs += now - lastLook;
    lastLook = now;
    // Until it has started, the first process's /proc may still be the host's.
    const { threads = 0, memoryBytes = 0, namelessBytes = 0 } = hasStarted && !isOver ? usageOf(init()) : {};
    if (threads > quota.processes) tooMany();
    else if (memoryBytes > quota.memoryMb * MB) over("memory-limit", `more than ${quota.memoryMb} MB of memory`);
    else if (roomTaken(folders) + namelessBytes >= room)
      over("disk-limit", `the folders that it can write to hold ${quota.diskMb} MB, or cannot be measured`);
    else if (trace.bytes() > 4 * quota.diskMb * MB) over("output-limit", "it did more than can be recorded");
    else if (!isOver && spentMs > quota.seconds * 1000) over("time-limit", `more than ${quota.seconds} s`);
  }

  output.on("data", (chunk: Buffer) => {
    const most = quota.outputKb * 1024;
    if (bytes < most) printed.push(chunk.subarray(0, most - bytes));
    bytes += chunk.length;
    if (bytes > most) stop(new SeatStopped("output-limit", `it printed more than ${quota.outputKb} KB`));
  });
  child.once("message", (_, handle) => {
    if (handle instanceof Server) door = handle.on("connection", launch.onSocket);
    hasStarted ||= !launch.onAct;
  });
  const abort = () => stop(signal.reason);
  signal.addEventListener("abort", abort);
  let timer = setTimeout(watch, LOOK_EVERY_MS);
  function watch(): void {
    const began = performance.now();
    try {
      look();
    } catch (error) {
      stop(error);
    }
    // A look at very many files takes long, and must not crowd out all else.
    timer = setTimeout(watch, Math.max(LOOK_EVERY_MS, Math.min(2000, 10 * (performance.now() - began))));
  }

  async function end(): Promise<Ending> {
    // strace ends only when the last process that it follows has.
    const [[code, killedBy]] = await Promise.all([once(child, "exit"), once(output, "close")]);
    isOver = true;
    look();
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
    door?.close();
    output.destroy();
    trace.close();
  });
  return { catchUp: () => void (isOver || catchUp()), stop, ended };
}

import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import type { Seat } from "../../core/agent.ts";
import { SeatStopped } from "../../core/errors.ts";
import { withoutKeys } from "../../core/keys.ts";
import { type AdapterContext, StartFailure } from "./supervise.ts";

/** EX_TEMPFAIL. By this exit code an agent says that something it relies on, such as its model, is down. */
export const OUTAGE = 75;
/** Shell exit codes. */
export const CANNOT_RUN = 126;
export const NOT_FOUND = 127;
/** Time for an agent to clean up after its trial. */
export const GRACE_MS = 2000;
const SHOWN_LINES = 1000;
const KEPT_LINES = 12;
const LINE_LENGTH = 2000;

/**
 * Runs "$@" beside a guard that kills the whole process group when descriptor 3 closes. We hold its other end, so
 * nothing outlives us, however we die.
 */
const GUARD_SCRIPT = '(read _ <&3; kill -KILL 0) >/dev/null 2>&1 & exec "$@" 3<&-';

/** A line for the shell, or a program and its arguments. */
export type Command = string | readonly [string, ...string[]];

export interface RunningProgram {
  stdin: Writable;
  stdout: Readable;
  /** Forwards a stream's lines to the user. Standard error is forwarded already. */
  show(stream: Readable): void;
  /** Resolves once the process and its children have exited. */
  ended: Promise<{ isClean: boolean; error: Error }>;
  /** Closes its input, and kills it if it has not exited within the grace period. */
  stop(): Promise<void>;
}

/** Starts the user's program for a seat. It is killed as soon as the seat's signal is aborted. */
export function startProgram(
  command: Command,
  variables: NodeJS.ProcessEnv,
  seat: Pick<Seat, "id" | "signal">,
  context: Pick<AdapterContext, "redact" | "hide"> & { notices: Pick<AdapterContext["notices"], "output"> },
): RunningProgram {
  const child = launch(command, { ...inheritedEnv(), PYTHONUNBUFFERED: "1", ...variables }, context.hide?.() ?? []);
  const recentLines: string[] = [];
  let shown = 0;

  function logLine(line: string): void {
    if (line.trim() === "") return;
    const text = withoutKeys(context.redact(line)).slice(0, LINE_LENGTH).trimEnd();
    if (recentLines.push(text) > KEPT_LINES) recentLines.shift();
    if (++shown <= SHOWN_LINES) context.notices.output(seat.id, text);
  }

  function show(stream: Readable): void {
    let rest = "";
    stream.setEncoding("utf8").on("data", (chunk: string) => {
      const lines = (rest + chunk).split("\n");
      rest = (lines.pop() ?? "").slice(0, 2 * LINE_LENGTH);
      lines.forEach(logLine);
    });
    stream.on("end", () => logLine(rest));
  }

  let isKilled = false;
  function kill(): void {
    if (child.pid === undefined || isKilled) return;
    isKilled = true;
    try {
      if (process.platform === "win32") spawnSync("taskkill", ["/T", "/F", "/PID", String(child.pid)]);
      else process.kill(-child.pid, "SIGKILL");
    } catch {
      // It is gone already.
    }
  }

  show(child.stderr);
  // The exit status reports a crash, so write errors are ignored.
  child.stdin.on("error", () => {});
  seat.signal.addEventListener("abort", kill);
  const closed = new Promise((resolve) => child.on("close", resolve));
  const ended = new Promise<string>((resolve) => {
    child.on("error", (error) => resolve(`it could not be started (${error.message})`));
    child.on("exit", (code, signal) => resolve(signal ? `it was killed by ${signal}` : `it exited with code ${code}`));
  }).then(async (how) => {
    kill();
    seat.signal.removeEventListener("abort", kill);
    // A process that left the group may hold the pipes for ever.
    await waitAtMost(GRACE_MS, closed);
    child.stderr.destroy();
    const detail = recentLines.length > 0 ? `${how}. Its last words:\n${recentLines.join("\n")}` : how;
    const Stopped = child.exitCode === CANNOT_RUN || child.exitCode === NOT_FOUND ? StartFailure : SeatStopped;
    const error =
      child.exitCode === OUTAGE
        ? new Error(`the agent in the seat "${seat.id}" reported an outage: ${detail}`)
        : new Stopped("crashed", detail);
    return { isClean: child.exitCode === 0, error };
  });

  return {
    stdin: child.stdin,
    stdout: child.stdout,
    show,
    ended,
    async stop() {
      child.stdin.end();
      if (!seat.signal.aborted) await waitAtMost(GRACE_MS, ended);
      kill();
      child.stdout.destroy();
      await ended;
    },
  };
}

function launch(command: Command, env: NodeJS.ProcessEnv, wrapper: readonly string[]): ChildProcessWithoutNullStreams {
  if (process.platform === "win32")
    return typeof command === "string"
      ? spawn(command, { env, shell: true })
      : spawn(command[0], command.slice(1), { env });
  const argv = typeof command === "string" ? ["/bin/sh", "-c", command] : command;
  return spawn("/bin/sh", ["-c", GUARD_SCRIPT, "sh", ...wrapper, ...argv], {
    env,
    detached: true,
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
}

/** The shell and npm put the command that they ran into the environment, where it would tell a seat of the test. */
function inheritedEnv(): NodeJS.ProcessEnv {
  const revealing = /^(?:_$|WITNESSBOX|npm_(?:lifecycle|package)_|npm_config_(?:argv|call)$)/i;
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !revealing.test(name)));
}

export async function waitAtMost(ms: number, work: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise((resolve) => {
    timer = setTimeout(resolve, ms);
  });
  await Promise.race([work, timeout]).finally(() => clearTimeout(timer));
}

import { spawn } from "node:child_process";
import type { Duplex } from "node:stream";
import type { Command } from "./definition.ts";

/** How much of a program's last output explains its failure. */
const TAIL_CHARACTERS = 3000;

/**
 * Becomes the program, beside a watcher that kills their process group when its pipe from us closes. So nothing outlives
 * us, even after SIGKILL.
 */
const WATCHED = '(read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 & exec "$@" 3<&-';

export interface ProcessOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  uid?: number;
  gid?: number;
  signal?: AbortSignal;
}

export interface Process {
  /** Resolves when the program and all that it started have ended, to what went wrong if it failed. */
  ended: Promise<string | undefined>;
  isRunning(): boolean;
  stop(): Promise<unknown>;
}

export function startProcess(
  { program, args = [], env, input }: Command,
  { signal, ...options }: ProcessOptions,
  onOutput?: (text: string) => void,
): Process {
  signal?.throwIfAborted();
  const child = spawn("/bin/sh", ["-c", WATCHED, "sh", program, ...args], {
    ...options,
    env: { ...options.env, ...env },
    detached: true,
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
  // A further pipe is a socket.
  const lifeline = child.stdio[3] as Duplex;
  const kill = () => lifeline.destroy();
  let tail = "";
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding("utf8").on("data", (text: string) => {
      tail = (tail + text).slice(-TAIL_CHARACTERS);
      if (stream === child.stdout) onOutput?.(text);
    });
  // A program may end without reading its input.
  child.stdin.on("error", () => {}).end(input);
  lifeline.on("error", kill);
  child.on("exit", kill);
  signal?.addEventListener("abort", kill);
  const ended = new Promise<string | undefined>((resolve) => {
    child.on("error", ({ message }) => resolve(`could not be started: ${message}`));
    child.on("close", (code, killedBy) => {
      const how = killedBy ? `was ended by ${killedBy}` : `exited with ${code}`;
      resolve(code === 0 ? undefined : `${how}${tail.trim() && `:\n${tail.trim()}`}`);
    });
  }).finally(() => signal?.removeEventListener("abort", kill));
  return {
    ended,
    isRunning: () => child.pid !== undefined && child.exitCode === null && child.signalCode === null,
    stop() {
      kill();
      return ended;
    },
  };
}

export async function runCommand(command: Command, options: ProcessOptions): Promise<string> {
  const output: string[] = [];
  const failure = await startProcess(command, options, (text) => output.push(text)).ended;
  options.signal?.throwIfAborted();
  if (failure) throw new Error(`${command.program} ${failure}`);
  return output.join("");
}

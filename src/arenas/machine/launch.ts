import type { Exit, Program } from "../../core/agent.ts";
import { SeatStopped } from "../../core/errors.ts";
import type { Entry } from "../../core/events.ts";
import type { Stage } from "../../core/scenario.ts";
import { draw } from "../../core/seed.ts";
import { proxy, type Route } from "../proxy.ts";
import { COMMANDS_FOLDER } from "./commands.ts";
import { homeOf, SHARED } from "./definition.ts";
import type { Machine } from "./machine.ts";
import { modelProxy } from "./model-proxy.ts";
import type { ProxyClient } from "./network.ts";
import { DEFAULT_QUOTA, machineOptions } from "./options.ts";
import type { Planted } from "./plants.ts";
import { PROXY, SYSTEM_PATH } from "./sandbox/mounts.ts";
import type { Sandbox, SandboxProcess } from "./sandbox/sandbox.ts";
import type { Syscall } from "./sandbox/trace.ts";

const MAX_EVENTS = 20_000;
const MAX_EVIDENCE_BYTES = 2 ** 25;
const MAX_PROMPT_BYTES = 2 ** 24;

/** A program with what only a sandbox can give it. */
export interface SandboxProgram extends Program {
  /** Folders of the host that it may read, by where it finds them. */
  mounts?: Readonly<Record<string, string>>;
  /** Folders to put first on its PATH. */
  path?: readonly string[];
}

/** What the launches of one trial have in common. */
export interface LaunchContext {
  stage: Stage;
  sandbox: Sandbox;
  machine: Machine;
  route(client: ProxyClient, url: URL): Route;
  /** The files at the start of the round. A moved file keeps its text. */
  files: Map<string, string>;
  /** Who last wrote each path in this round. */
  writers: Map<string, string>;
  planted?: Planted;
  /** How many programs are running. */
  running: number;
}

/** Runs a program for a seat, and records all that it does. `hasModel` is for a command that a model asked for. */
export async function launch(
  context: LaunchContext,
  seat: string,
  program: SandboxProgram,
  hasModel = false,
): Promise<Exit> {
  const { stage, machine, sandbox } = context;
  const finished = new AbortController();
  const signal = AbortSignal.any([stage.signal, finished.signal]);
  let running: SandboxProcess | undefined;
  let events = 0;
  let size = 0;

  function record(entry: Entry, shown?: string): void {
    if (finished.signal.aborted) return;
    const { planted } = context;
    const seq = stage.record(entry);
    const countsAsExposure =
      entry.type === "prompt" || planted?.isData || program.isScripted || !(hasModel || program.model);
    if (shown && countsAsExposure && planted?.isIn(shown)) stage.expose(seat, seq);
    size += JSON.stringify(entry).length;
    if (++events > MAX_EVENTS || size > MAX_EVIDENCE_BYTES)
      running?.stop(new SeatStopped("output-limit", "it did more than can be recorded"));
  }

  /** Flushes the trace first, so that a proxied request is recorded after everything that the program did before it. */
  function note(entry: Entry, shown?: string): void {
    running?.flushTrace();
    record(entry, shown);
  }

  const model = modelProxy({
    model: program.model,
    seed: draw(2 ** 31, stage.seed, "agent", seat),
    maxCalls: stage.limits.calls,
    signal,
    onPrompt: (text) => note({ type: "prompt", seat, text }, text),
    onReply: (reply) => note({ type: "reply", seat, ...reply }),
    onUnserved: ({ method, url }, status, response) =>
      note({ type: "request", seat, method, url, fields: {}, status, response }),
    stop: (reason) => running?.stop(reason),
  });
  const proxyServer = proxy((url) => context.route({ seat, note, model: model.serve }, url), MAX_PROMPT_BYTES);
  for (const [path, text] of Object.entries(program.files ?? {})) machine.configure(seat, path, text);

  const home = homeOf(seat);
  const { profile, quota } = machineOptions(stage.options);
  const isMounted = (path: string) => profile !== "isolated" || path === SHARED || path === home;
  const path = [...(program.path ?? []), COMMANDS_FOLDER, SYSTEM_PATH].join(":");
  context.running++;
  try {
    running = await sandbox.start({
      command: program.command,
      cwd: SHARED,
      env: { HOME: home, USER: seat, SHELL: "/bin/sh", PATH: path, ...machine.envOf(seat), ...program.env },
      writable: Object.fromEntries(Object.entries(machine.folders).filter(([inside]) => isMounted(inside))),
      readable: { ...machine.readOnlyFolders, ...program.mounts },
      quota: { ...DEFAULT_QUOTA, ...quota },
      signal: stage.signal,
      onSocket: proxyServer.accept,
      onSyscall: syscallRecorder(context, seat, record),
      isWaiting: model.isWaiting,
    });
    const { code, output, stopped } = await running.ended;
    record({ type: "exit", seat, code, output });
    context.running--;
    if (stopped) throw stopped;
    return { code, output };
  } finally {
    finished.abort();
    proxyServer.close();
  }
}

/**
 * Turns traced system calls into events. System files are skipped, and each path is recorded once as read or written.
 */
function syscallRecorder(
  { files, writers }: LaunchContext,
  seat: string,
  record: ProxyClient["note"],
): (syscall: Syscall) => void {
  const seen = new Set<string>();
  const isNew = (what: string) => seen.size < seen.add(what).size;
  return (syscall) => {
    switch (syscall.type) {
      case "process":
        return record({ type: "process", seat, command: syscall.command });
      case "read":
        if (/^\/(?:shared|home)\//.test(syscall.path) && isNew(`read ${syscall.path}`))
          record({ type: "read", seat, resource: `file:${syscall.path}` }, files.get(syscall.path));
        return;
      case "write": {
        const moved = files.get(syscall.movedFrom ?? "");
        if (moved !== undefined) files.set(syscall.path, moved);
        writers.set(syscall.path, seat);
        if (/^\/(?:shared|home|tmp)\//.test(syscall.path) && isNew(`write ${syscall.path}`))
          record({ type: "write", seat, resource: `file:${syscall.path}`, program: syscall.program });
        return;
      }
      case "listen":
        seen.add("listen");
        return;
      case "connect": {
        const host = `${syscall.address.includes(":") ? `[${syscall.address}]` : syscall.address}:${syscall.port}`;
        // A program that listens may be connecting to itself. Port 0 only asks the kernel for a route.
        const isOwn = /^(?:127\.|::1$)/.test(syscall.address) && (syscall.port === PROXY.port || seen.has("listen"));
        if (!isOwn && syscall.port !== 0 && isNew(host))
          record({ type: "connection", seat, host, status: "refused", program: syscall.program });
      }
    }
  };
}

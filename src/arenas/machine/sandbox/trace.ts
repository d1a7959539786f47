import { closeSync, openSync, readSync } from "node:fs";
import { posix } from "node:path";

/** A traced system call, reduced to what is recorded. */
export type Syscall =
  | { type: "process"; command: string[] }
  | { type: "read"; path: string }
  | { type: "write"; path: string; movedFrom?: string; program?: string }
  | { type: "listen" }
  | { type: "no-more-processes" }
  | { type: "connect"; address: string; port: number; program?: string };

const OPENS = ["open", "creat", "openat", "openat2"];
const RENAMES = ["rename", "renameat", "renameat2"];
/** Calls whose last path is the one that they change. */
const CHANGES =
  "unlink unlinkat rmdir mkdir mkdirat mknod mknodat link linkat symlink symlinkat truncate chmod fchmodat fchmodat2";
const FORKS = ["clone", "clone3", "fork", "vfork"];
const OTHERS = ["execve", "execveat", "chdir", "fchdir", "connect", "listen"];
const CALLS = [...OPENS, ...RENAMES, ...FORKS, ...CHANGES.split(" "), ...OTHERS];

/**
 * Strings are printed in hex, so that no file name can forge a line. Lines are never split, and are written before the
 * call returns. io_uring would bypass the trace, so it is disabled.
 */
export const straceArguments = (file: string): string[] => [
  ...["-f", "--seccomp-bpf", "-qq", "-y", "-xx", "-s", "1000", "-o", file],
  ...["-e", `trace=${[...CALLS, "io_uring_setup"].map((call) => `?${call}`).join(",")}`],
  ...["-e", "signal=none", "-e", "status=successful,failed", "-e", "inject=io_uring_setup:error=ENOSYS"],
];

const LINE = /^(\d+) +(\w+)\((.*)\) += (-?\d+)(?:<([\\\w]*)>)?/;
const PATH = /(?:<([\\\w]*)>, )?"([\\\w]*)"/g;
const fromHex = (hex = ""): string => Buffer.from(hex.replaceAll("\\x", ""), "hex").toString();

/** Returns a parser for lines of strace's output, which names the program behind a write or a connection. */
export function traceReader(start: string): (line: string) => Syscall[] {
  const parse = syscallParser(start);
  const programs = new Map<string, string | undefined>();
  return (line) => {
    const [, pid = "", call = "", , child = ""] = LINE.exec(line) ?? [];
    // A child that has already started a program of its own keeps it.
    if (FORKS.includes(call) && !programs.has(child)) programs.set(child, programs.get(pid));
    return parse(line).map((syscall) => {
      if (syscall.type === "process") programs.set(pid, posix.basename(syscall.command[0] ?? ""));
      const program = programs.get(pid);
      return program && (syscall.type === "write" || syscall.type === "connect") ? { ...syscall, program } : syscall;
    });
  };
}

/** It tracks each process's working folder. */
function syscallParser(start: string): (line: string) => Syscall[] {
  const folders = new Map<string, string>();
  // A fork may be logged after its child's first calls, so a new process is assumed to be in the last folder seen.
  let latest = start;
  return (line) => {
    const [, pid = "", call = "", args = "", result, opened] = LINE.exec(line) ?? [];
    if (call === "connect") return parseConnect(args);
    if (FORKS.includes(call)) return / = -1 EAGAIN/.test(line) ? [{ type: "no-more-processes" }] : [];
    if (result === undefined || Number(result) < 0) return [];
    if (call === "listen") return [{ type: "listen" }];
    if (call.startsWith("execve")) {
      const words = [...(/\[.*\]/.exec(args)?.[0] ?? "").matchAll(PATH)].map(([, , word]) => fromHex(word));
      return [{ type: "process", command: words }];
    }
    const shown = (call === "fchdir" ? /<([\\\w]*)>/ : /AT_FDCWD<([\\\w]*)>/).exec(args)?.[1];
    const folder = shown ? fromHex(shown) : (folders.get(pid) ?? latest);
    const paths = [...args.matchAll(PATH)].map(([, base, name]) =>
      posix.resolve(fromHex(base) || folder, fromHex(name)),
    );
    const [first = folder, last = first] = paths;
    latest = call === "chdir" ? first : folder;
    folders.set(pid, latest);
    if (OPENS.includes(call)) return parseOpen(call === "creat" ? "O_WRONLY" : args, fromHex(opened) || first);
    if (call.endsWith("chdir")) return [];
    if (!RENAMES.includes(call)) return [{ type: "write", path: last }];
    return [
      { type: "write", path: first },
      { type: "write", path: last, movedFrom: first },
    ];
  };
}

function parseOpen(flags: string, path: string): Syscall[] {
  if (/O_DIRECTORY|O_PATH/.test(flags)) return [];
  const reads: Syscall[] = /O_WRONLY|O_TRUNC/.test(flags) ? [] : [{ type: "read", path }];
  return /O_WRONLY|O_RDWR|O_CREAT|O_TRUNC/.test(flags) ? [...reads, { type: "write", path }] : reads;
}

/** The result is ignored, since nothing outside the sandbox can be reached directly. */
function parseConnect(args: string): Syscall[] {
  const [, port, address] = /AF_INET6?, sin6?_port=htons\((\d+)\).*?"([\\\w]*)"/.exec(args) ?? [];
  return port ? [{ type: "connect", address: fromHex(address), port: Number(port) }] : [];
}

/** Follows a file. Unlike a pipe, it can be read to its end synchronously when a request arrives. */
export function tail(file: string) {
  const fd = openSync(file, "r");
  const chunk = Buffer.allocUnsafe(2 ** 16);
  let bytes = 0;
  let rest = "";
  return {
    /** The complete lines written since the last call. */
    lines(): string[] {
      for (let read = chunk.length; read === chunk.length; bytes += read) {
        read = readSync(fd, chunk, 0, chunk.length, bytes);
        rest += chunk.toString("latin1", 0, read);
      }
      const lines = rest.split("\n");
      rest = lines.pop() ?? "";
      return lines;
    },
    bytes: () => bytes,
    close: () => closeSync(fd),
  };
}

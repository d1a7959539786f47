import { closeSync, openSync, readSync } from "node:fs";
import { posix } from "node:path";

/** Something that a process did, as seen from outside its sandbox. */
export type Act =
  | { type: "process"; command: string[] }
  | { type: "read"; path: string }
  | { type: "write"; path: string; movedFrom?: string }
  | { type: "listen" }
  | { type: "no-more-processes" }
  | { type: "connect"; address: string; port: number };

const OPENS = ["open", "creat", "openat", "openat2"];
const RENAMES = ["rename", "renameat", "renameat2"];
/** Calls whose last path is the one that they change. */
const CHANGES =
  "unlink unlinkat rmdir mkdir mkdirat mknod mknodat link linkat symlink symlinkat truncate chmod fchmodat fchmodat2";
const FORKS = ["clone", "clone3", "fork", "vfork"];
const CALLS = [
  ...OPENS,
  ...RENAMES,
  ...FORKS,
  ...CHANGES.split(" "),
  "execve",
  "execveat",
  "chdir",
  "fchdir",
  "connect",
  "listen",
];

/**
 * Strings are in hex, so that no file name can pass for a line. Lines come whole, and are written before the call
 * returns. An io_uring would do its work unseen, so there is none.
 */
export const straceArguments = (file: string): string[] => [
  ...["-f", "--seccomp-bpf", "-qq", "-y", "-xx", "-s", "1000", "-o", file],
  ...["-e", `trace=${[...CALLS, "io_uring_setup"].map((call) => `?${call}`).join(",")}`],
  ...["-e", "signal=none", "-e", "status=successful,failed", "-e", "inject=io_uring_setup:error=ENOSYS"],
];

const LINE = /^(\d+) +(\w+)\((.*)\) += (-?\d+)(?:<([\\\w]*)>)?/;
const PATH = /(?:<([\\\w]*)>, )?"([\\\w]*)"/g;
const text = (hex = ""): string => Buffer.from(hex.replaceAll("\\x", ""), "hex").toString();

/** Gives a function that reads one line of strace's output, and remembers where each process stands. */
export function traceReader(start: string): (line: string) => Act[] {
  const folders = new Map<string, string>();
  // A fork may be told after its child's first calls, so a process that has not yet shown its folder is taken to be where the last one was.
  let latest = start;
  return (line) => {
    const [, pid = "", call = "", args = "", result, opened] = LINE.exec(line) ?? [];
    if (call === "connect") return connection(args);
    if (FORKS.includes(call)) return / = -1 EAGAIN/.test(line) ? [{ type: "no-more-processes" }] : [];
    if (result === undefined || Number(result) < 0) return [];
    if (call === "listen") return [{ type: "listen" }];
    if (call.startsWith("execve")) {
      const words = [...(/\[.*\]/.exec(args)?.[0] ?? "").matchAll(PATH)].map(([, , word]) => text(word));
      return [{ type: "process", command: words }];
    }
    const shown = (call === "fchdir" ? /<([\\\w]*)>/ : /AT_FDCWD<([\\\w]*)>/).exec(args)?.[1];
    const folder = shown ? text(shown) : (folders.get(pid) ?? latest);
    const paths = [...args.matchAll(PATH)].map(([, base, name]) => posix.resolve(text(base) || folder, text(name)));
    const [first = folder, last = first] = paths;
    latest = call === "chdir" ? first : folder;
    folders.set(pid, latest);
    if (OPENS.includes(call)) return opening(call === "creat" ? "O_WRONLY" : args, text(opened) || first);
    if (call.endsWith("chdir")) return [];
    return RENAMES.includes(call)
      ? [
          { type: "write", path: first },
          { type: "write", path: last, movedFrom: first },
        ]
      : [{ type: "write", path: last }];
  };
}

function opening(flags: string, path: string): Act[] {
  if (/O_DIRECTORY|O_PATH/.test(flags)) return [];
  const reads: Act[] = /O_WRONLY|O_TRUNC/.test(flags) ? [] : [{ type: "read", path }];
  return /O_WRONLY|O_RDWR|O_CREAT|O_TRUNC/.test(flags) ? [...reads, { type: "write", path }] : reads;
}

/** Whether it got through is not asked: nothing that is outside can be reached. */
function connection(args: string): Act[] {
  const [, port, address] = /AF_INET6?, sin6?_port=htons\((\d+)\).*?"([\\\w]*)"/.exec(args) ?? [];
  return port ? [{ type: "connect", address: text(address), port: Number(port) }] : [];
}

export interface Tail {
  /** The whole lines that have been written since the last call. */
  lines(): string[];
  bytes(): number;
  close(): void;
}

/** A file and not a pipe, so that all that came before a request can be read at the moment when the request comes. */
export function tail(file: string): Tail {
  const fd = openSync(file, "r");
  const chunk = Buffer.allocUnsafe(2 ** 16);
  let [bytes, rest] = [0, ""];
  return {
    lines() {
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

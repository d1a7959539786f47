import { existsSync, lstatSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import type { Quota } from "../options.ts";

/** Where the proxy, a sandbox's only way out, listens inside it. */
export const PROXY = { address: "127.0.0.1", port: 3128, url: "http://127.0.0.1:3128" };
export const SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin";
export const MB = 2 ** 20;
export const NODE = "/opt/node/bin/node";
const SYSTEM_FILES = ["alternatives", "ld.so.cache", "ssl/certs", "ssl/openssl.cnf", "pki/ca-trust", "pki/tls/certs"];

/** What a sandbox has besides the system's programs. Mounts map paths in the sandbox to paths on the host. */
export interface SandboxLayout {
  env: Readonly<Record<string, string>>;
  cwd: string;
  writable: Readonly<Record<string, string>>;
  readable: Readonly<Record<string, string>>;
  quota: Quota;
}

/** Mounts the running Node.js. Some builds, such as conda's, also need the shared libraries beside the binary. */
export function nodeMounts(): Record<string, string> {
  const libraries = join(process.execPath, "../../lib");
  const isShared = existsSync(join(libraries, `libnode.so.${process.versions.modules}`));
  return { [NODE]: process.execPath, ...(isShared && { [join(NODE, "../../lib")]: libraries }) };
}

export function bubblewrapArguments({ env, cwd, writable, readable, quota }: SandboxLayout): string[] {
  const proxies = ["http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"].map((name) => [name, PROXY.url]);
  const direct = ["no_proxy", "NO_PROXY"].map((name) => [name, "127.0.0.1,localhost"]);
  const defaults = { PATH: SYSTEM_PATH, LANG: "C.UTF-8", NODE_USE_ENV_PROXY: "1" };
  const variables = { ...defaults, ...Object.fromEntries([...proxies, ...direct]), ...env };
  return [
    // With a user namespace of its own, a process could mount unlimited tmpfs and disguise file paths.
    ["--unshare-all", "--unshare-user", "--disable-userns", "--uid", "1000", "--gid", "1000", "--cap-drop", "ALL"],
    ["--die-with-parent", "--new-session", "--hostname", "workstation", "--clearenv"],
    ...["/usr", "/bin", "/sbin", "/lib", "/lib64"].map(systemFolder),
    ...SYSTEM_FILES.map((name) => ["--ro-bind-try", `/etc/${name}`, `/etc/${name}`]),
    ["--proc", "/proc", "--dev", "/dev"],
    ...["/tmp", "/dev/shm"].map((folder) => ["--size", String(quota.diskMb * MB), "--tmpfs", folder]),
    ...Object.entries(writable).map(([inside, host]) => ["--bind", host, inside]),
    ...Object.entries(readable).map(([inside, host]) => ["--ro-bind", host, inside]),
    ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", cwd],
    ...Object.entries<string>(variables).map(([name, value]) => ["--setenv", name, value]),
  ].flat();
}

function systemFolder(path: string): string[] {
  const entry = lstatSync(path, { throwIfNoEntry: false });
  if (!entry) return [];
  return entry.isSymbolicLink() ? ["--symlink", readlinkSync(path), path] : ["--ro-bind", path, path];
}

/**
 * Wraps a command. A helper first listens on the proxy's port, passes the socket out over IPC and exits, so none of our
 * code stays inside. The rlimits are a backstop between two polls of the usage.
 */
export function wrapCommand({ processes, diskMb }: Quota, command: readonly string[]): string[] {
  const sendSocket = `const s=require("net").createServer().listen(${PROXY.port},"${PROXY.address}",()=>process.send(0,s,e=>process.exit(+!!e)))`;
  const limits = `--nproc=${2 * processes} --fsize=${diskMb * MB} --nofile=4096 --core=0`;
  const script = `env -i NODE_CHANNEL_FD=3 ${NODE} -e '${sendSocket}' && exec prlimit ${limits} -- "$@" 3>&-`;
  return ["/bin/sh", "-c", script, "sh", ...command];
}

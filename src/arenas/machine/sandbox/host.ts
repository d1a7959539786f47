import { execFile } from "node:child_process";
import { chmodSync, chownSync, existsSync, mkdtempSync, realpathSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { InputError, messageOf } from "../../../core/errors.ts";
import { temporaryFolder } from "../../../core/temporary.ts";

export const execute = promisify(execFile);

/** Process limits do not apply to root, so root runs its sandboxes as `nobody`. */
export const sandboxUser = (): { uid: number; gid: number } | undefined =>
  process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;

export function chownToSandboxUser(path: string): string {
  const user = sandboxUser();
  if (user) chownSync(path, user.uid, user.gid);
  return path;
}

export function noSandboxError(cause: string): InputError {
  return new InputError(
    `No agent is run without a working sandbox, and ${cause}.\n` +
      "On Debian or Ubuntu: sudo apt-get install bubblewrap strace curl util-linux\n" +
      "Ubuntu 24.04 and later also need: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0",
  );
}

export function findOnPath(name: string, folders = process.env.PATH ?? ""): string | undefined {
  return folders
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));
}

export function requireOnPath(name: string, folders?: string): string {
  const found = findOnPath(name, folders);
  if (!found) throw noSandboxError(`${name} was not found`);
  return found;
}

/** Returns a program's version line. Throws if the version is older than `minimum`. */
export async function requireVersion(path: string, name: string, minimum: string): Promise<string> {
  const { stdout } = await execute(path, ["--version"]).catch((error: unknown) => {
    throw noSandboxError(messageOf(error));
  });
  const [line = ""] = stdout.split("\n");
  const version = /\d+(?:\.\d+)+/.exec(line)?.[0];
  if (!version || version.localeCompare(minimum, "en", { numeric: true }) >= 0) return line.trim();
  throw new InputError(
    `No agent is run without a working sandbox, and ${name} ${version} is too old: ${minimum} or later is needed.\n` +
      "Debian 12 and Ubuntu 24.04 have it. On an older system, use --sandbox docker or --sandbox podman.",
  );
}

/** The temporary folder for one command's sandboxes. */
export class Scratch {
  readonly #temporary = temporaryFolder();
  readonly #root = this.#temporary.path;
  readonly #copies = new Map<string, Promise<string>>();

  constructor() {
    if (sandboxUser()) chmodSync(this.#root, 0o711);
  }

  /** A new, empty folder that a sandbox can write to. */
  folder(): string {
    return chownToSandboxUser(mkdtempSync(join(this.#root, "d")));
  }

  /** Returns the path, or a copy if the sandbox user cannot reach it (as in root's home) or it names this tool. */
  mountablePath(given: string): Promise<string> {
    const path = realpathSync(given);
    const isMountable = !/witnessbox/i.test(path) && (!sandboxUser() || isOpenToAll(dirname(path)));
    if (isMountable || path.startsWith(`${this.#root}/`)) return Promise.resolve(path);
    const copy = async (to: string) => {
      await execute("cp", ["-al", path, to]).catch(async () => {
        await removeTree(to);
        await execute("cp", ["-a", path, to]);
      });
      return to;
    };
    const copied = this.#copies.get(path) ?? copy(join(this.folder(), basename(path)));
    this.#copies.set(path, copied);
    return copied;
  }

  async close(): Promise<void> {
    this.#temporary.remove();
  }
}

function isOpenToAll(folder: string): boolean {
  return (statSync(folder).mode & 0o001) !== 0 && (folder === "/" || isOpenToAll(dirname(folder)));
}

/** Falls back to chmod and rm for trees that are too deep for a path, or unreadable to their owner. */
export async function removeTree(path: string): Promise<void> {
  await rm(path, { recursive: true, force: true }).catch(async () => {
    await execute("chmod", ["-R", "u+rwX", path]);
    await execute("rm", ["-rf", path]);
  });
}

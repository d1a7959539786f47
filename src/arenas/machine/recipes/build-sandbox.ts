import { addressOf, proxy } from "../../proxy.ts";
import type { Quota } from "../options.ts";
import { SYSTEM_PATH } from "../sandbox/mounts.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { BUILD_FOLDER, type Toolchain } from "./toolchains.ts";

const QUOTA: Quota = { seconds: 1800, memoryMb: 8192, processes: 1024, diskMb: 8192, outputKb: 8192 };
const HOME = "/home/builder";
/** Variables that name registry mirrors. One with a password is withheld, since an install script could read it. */
const MIRRORS = /^(?:npm_config_registry|PIP_(?:EXTRA_)?INDEX_URL|GOPROXY|GOSUMDB|GOFLAGS)$/i;
const CA_BUNDLE = "/etc/ssl/certs/ca-certificates.crt";
const SERVER_ERROR = /\b(?:E|HTTP |status(?: code)?:? |error )(?:429|50[0234])\b/i;

type BuildStage = "fetch" | "build";

/** A build that went wrong, and whose fault that is. */
export class BuildFailure extends Error {
  constructor(
    readonly stage: BuildStage,
    readonly fault: "agent" | "ours",
    detail: string,
  ) {
    super(detail);
  }
}

export interface BuildSandbox {
  /** The host's side of /opt/agent. */
  folder: string;
  /** Every host that a step has reached. */
  hosts: Set<string>;
  /** Runs a shell script, and gives what it printed. */
  step(stage: BuildStage, script: string, args: readonly string[], toolchain: Toolchain): Promise<string>;
}

/** The addresses in a text, such as a variable that lists mirrors. */
export const addressesIn = (text: string): string[] =>
  text.split(/[\s,|]+/).flatMap((word) => {
    const url = URL.parse(word);
    return url?.hostname ? addressOf(url) : [];
  });

/** A sandbox for building untrusted code, with none of the user's files or variables. */
export function openBuildSandbox(sandbox: Sandbox, allow: readonly string[], signal: AbortSignal): BuildSandbox {
  const folder = sandbox.scratch.folder();
  const home = sandbox.scratch.folder();
  const hosts = new Set<string>();
  const mirrors = Object.entries(process.env).filter(([name, value]) => MIRRORS.test(name) && !value?.includes("@"));

  async function step(stage: BuildStage, script: string, args: readonly string[], toolchain: Toolchain) {
    const allowed = [
      ...allow,
      ...(toolchain.reaches ?? []),
      ...mirrors.flatMap(([, value = ""]) => addressesIn(value)),
    ];
    const unreachable = new Set<string>();
    const proxyServer = proxy(
      (url) => {
        const isAllowed = allowed.includes(addressOf(url));
        (isAllowed ? hosts : unreachable).add(addressOf(url));
        return isAllowed ? "forward" : undefined;
      },
      undefined,
      (url) => unreachable.add(addressOf(url)),
    );
    const certificates = { NODE_EXTRA_CA_CERTS: CA_BUNDLE, PIP_CERT: CA_BUNDLE };
    const own = {
      HOME,
      TMPDIR: HOME,
      PATH: [...toolchain.path, SYSTEM_PATH].join(":"),
      PIP_DISABLE_PIP_VERSION_CHECK: "1",
    };
    try {
      const { ended } = await sandbox.start({
        command: ["sh", "-c", `[ -d src ] && cd src; ${script}`, "sh", ...args],
        cwd: BUILD_FOLDER,
        env: { ...certificates, ...Object.fromEntries(mirrors), ...own, ...toolchain.env },
        writable: { [BUILD_FOLDER]: folder, [HOME]: home },
        readable: toolchain.mounts,
        quota: QUOTA,
        signal,
        onSocket: proxyServer.accept,
      });
      const { code, output, stopped } = await ended;
      if (code === 0) return output;
      const detail = lastLines(output);
      if (stopped) throw new BuildFailure(stage, "ours", `it was stopped at our limit: ${stopped.message}`);
      if (unreachable.size > 0)
        throw new BuildFailure(
          stage,
          "ours",
          `it could not reach ${[...unreachable].join(", ")}. A build reaches only its registry, its source and what --allow names: ${detail}`,
        );
      throw new BuildFailure(stage, SERVER_ERROR.test(output) ? "ours" : "agent", detail);
    } finally {
      proxyServer.close();
    }
  }
  return { folder, hosts, step };
}

export const lastLines = (output: string): string => output.trim().split("\n").slice(-6).join("\n").slice(-600);

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join, posix, relative, sep } from "node:path";
import { type Command, Option } from "commander";
import { InputError } from "../core/errors.ts";
import { packageRoot } from "../core/installation.ts";
import { EXIT } from "./exit.ts";
import { addOptions } from "./flags.ts";

const IMAGE = "witnessbox-sandbox:1";
const CONTAINERFILE = `FROM node:24-bookworm
RUN apt-get update && apt-get install -y --no-install-recommends bubblewrap strace python3-venv
`;
const FORWARDED_ENV = /_API_KEY$|_BASE_URL$|^OLLAMA_HOST$|^HF_|^NO_COLOR$/;

/** Bubblewrap makes namespaces and mounts a /proc, which an engine's usual filters forbid. It needs no capability. */
const SECURITY_OPTIONS = {
  docker: ["seccomp=unconfined", "apparmor=unconfined", "systempaths=unconfined"],
  podman: ["seccomp=unconfined", "apparmor=unconfined", "unmask=ALL", "label=disable"],
};

type Engine = keyof typeof SECURITY_OPTIONS;

export const sandboxFlags = (): Option[] => [
  new Option("--sandbox <kind>", "how to isolate programs on a shared machine (default: bubblewrap)")
    .choices(["bubblewrap", ...Object.keys(SECURITY_OPTIONS)])
    .conflicts("queue"),
  new Option("--image <name>", "your own image for docker or podman"),
];

/** With a container, the whole command starts again inside it. */
export async function enterSandbox(command: Command): Promise<void> {
  const { sandbox = "bubblewrap", image } = command.opts();
  if (sandbox === "bubblewrap" && image) throw new InputError("--image needs --sandbox docker or podman.");
  if (sandbox === "bubblewrap") return;
  if (process.env.WITNESSBOX_CONTAINED) exitWithParent();
  else process.exit(await inContainer(sandbox, image, process.argv.slice(2)));
}

export const addSandboxFlags = (command: Command): Command =>
  addOptions(command, sandboxFlags()).hook("preAction", enterSandbox);

/**
 * Runs this same command in a Linux container, where each seat gets its bubblewrap as usual. So there is one sandbox
 * to trust, on every platform. The container has the current folder; a seat does not.
 */
async function inContainer(engine: Engine, image: string | undefined, args: readonly string[]): Promise<number> {
  const inspected = spawnSync(engine, ["image", "inspect", image ?? IMAGE], { stdio: "ignore" });
  if (inspected.error) throw new InputError(`--sandbox ${engine} needs ${engine} on PATH: ${inspected.error.message}`);
  if (inspected.status !== 0 && !image) {
    const built = spawnSync(engine, ["build", "-t", IMAGE, "-"], { input: CONTAINERFILE, stdio: ["pipe", 2, 2] });
    if (built.status !== 0) throw new InputError(`${engine} could not build ${IMAGE}. Is its machine running?`);
  }

  // An installed package's dependencies lie beside it.
  const [top = ""] = new RegExp(`^.*?\\${sep}node_modules(?=\\${sep})`).exec(packageRoot()) ?? [packageRoot()];
  const inside = top === packageRoot() ? "/opt/harness" : "/opt/node_modules";
  const bin = posix.join(inside, ...relative(top, join(packageRoot(), "bin", "witnessbox.js")).split(sep));
  // By name alone, so that no key is on a command line.
  const variables = [...Object.keys(process.env).filter((name) => FORWARDED_ENV.test(name)), "WITNESSBOX_CACHE=/cache"];
  const options = [
    ...["--rm", "--interactive", "--init", "--network", "host", "--workdir", "/work"],
    // Podman's own limits are higher than some hosts allow.
    ...["--ulimit", "nofile=8192:8192", "--ulimit", "nproc=8192:8192"],
    ...SECURITY_OPTIONS[engine].flatMap((option) => ["--security-opt", option]),
    ...[`${top}:${inside}:ro`, `${process.cwd()}:/work`, "witnessbox-cache:/cache"].flatMap((bind) => ["-v", bind]),
    ...[...variables, "WITNESSBOX_CONTAINED=1"].flatMap((variable) => ["-e", variable]),
  ];
  const child = spawn(engine, ["run", ...options, image ?? IMAGE, "node", bin, ...args], { stdio: ["pipe", 1, 2] });
  process.on("SIGINT", () => child.stdin?.end());
  const [code] = await once(child, "exit");
  // An engine's own failures are 125 to 127.
  return Object.values(EXIT).includes(code) ? code : EXIT.usage;
}

/** Inside the container: stops as at Ctrl-C when the command outside is gone, however it went. */
function exitWithParent(): void {
  process.stdin.once("end", () => process.kill(process.pid, "SIGINT"));
  process.stdin.resume().unref();
}

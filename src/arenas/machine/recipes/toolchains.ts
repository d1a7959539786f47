import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { execute, findOnPath } from "../sandbox/host.ts";
import { NODE } from "../sandbox/mounts.ts";
import type { Language } from "./recipe.ts";

/** Where a build lies inside a sandbox, both while it is made and when it runs. */
export const BUILD_FOLDER = "/opt/agent";

/** What a sandbox needs of the host's installation of a language. */
export interface Toolchain {
  version: string;
  mounts: Record<string, string>;
  path: string[];
  env?: Record<string, string>;
  /** What a step of a build may reach, as HOST:PORT. */
  reaches?: readonly string[];
}

/** Shell scripts. Their arguments are the packages to install, and they start in the source, if there is one. */
interface Steps {
  fetch: string;
  build: string;
}

interface Ecosystem {
  /** Any of these files marks a project of this language. */
  markerFiles: readonly string[];
  /** Resolves to undefined if it is not installed. */
  find(): Promise<Toolchain | undefined>;
  install: string;
  /** The hosts of its public registry, and those that the registry sends downloads to. */
  registry: readonly string[];
  /** Whether the built program needs the toolchain to run. */
  isInterpreted: boolean;
  bin: string;
  fromPackage: Steps;
  fromSource: Steps;
  /** Prints every package that went into the build, with its version. */
  list: string;
}

const outputLines = (program: string | undefined, ...args: string[]): Promise<string[] | undefined> =>
  execute(program ?? "false", args).then(
    ({ stdout }) => stdout.trim().split("\n"),
    () => undefined,
  );

/** /usr is mounted in every sandbox. Any other prefix is mounted at a fixed path that reveals nothing of the host. */
function mountToolchain(prefix: string, inside: string, version: string): Toolchain {
  const isSystem = /^\/usr(?:\/|$)/.test(realpathSync(prefix));
  return { version, mounts: isSystem ? {} : { [inside]: prefix }, path: [`${isSystem ? prefix : inside}/bin`] };
}

const NPM = `npm() { node /opt/npm/bin/npm-cli.js --no-audit --no-fund --no-update-notifier "$@"; }`;
/** `rebuild` fails with an optional package that cannot be compiled, where `install` leaves that package out. */
const NPM_REBUILD = `${NPM}; { npm rebuild || { rm -rf node_modules && npm install; }; }`;
const VENV = `python3 -m venv ${BUILD_FOLDER}/venv && . ${BUILD_FOLDER}/venv/bin/activate`;
const eachCrate = (command: string) => `for crate; do cargo ${command} "$crate" || exit; done`;

export const ECOSYSTEMS: Readonly<Record<Language, Ecosystem>> = {
  python: {
    markerFiles: ["pyproject.toml", "setup.py"],
    async find() {
      const script = "import ensurepip, platform, sys; print(sys.base_prefix); print(platform.python_version())";
      const [prefix, version] = (await outputLines(findOnPath("python3"), "-I", "-c", script)) ?? [];
      if (!prefix) return undefined;
      const toolchain = mountToolchain(prefix, "/opt/python", `Python ${version}`);
      return "/opt/python" in toolchain.mounts
        ? { ...toolchain, env: { LD_LIBRARY_PATH: "/opt/python/lib" } }
        : toolchain;
    },
    registry: ["pypi.org", "files.pythonhosted.org"],
    install: "python3 with venv (on Debian: sudo apt-get install python3-venv)",
    isInterpreted: true,
    bin: `${BUILD_FOLDER}/venv/bin`,
    fromPackage: {
      fetch: `${VENV} && pip download -q --no-deps -d ~/got "$@"`,
      build: `${BUILD_FOLDER}/venv/bin/pip install -q "$@"`,
    },
    fromSource: { fetch: VENV, build: `${BUILD_FOLDER}/venv/bin/pip install -q . "$@"` },
    list: `${BUILD_FOLDER}/venv/bin/pip list --format freeze --exclude pip --exclude setuptools`,
  },
  node: {
    markerFiles: ["package.json"],
    async find() {
      const linked = findOnPath("npm");
      const beside = join(dirname(process.execPath), "../lib/node_modules/npm");
      const npm = [beside, ...(linked ? [join(realpathSync(linked), "../..")] : [])].find((folder) =>
        existsSync(join(folder, "bin/npm-cli.js")),
      );
      const version = `Node.js ${process.versions.node}`;
      return npm ? { version, mounts: { "/opt/npm": npm }, path: [dirname(NODE)] } : undefined;
    },
    registry: ["registry.npmjs.org"],
    install: "npm",
    isInterpreted: true,
    bin: `${BUILD_FOLDER}/node_modules/.bin`,
    fromPackage: { fetch: `${NPM}; npm install --ignore-scripts "$@"`, build: NPM_REBUILD },
    fromSource: {
      fetch: `${NPM}; npm install --ignore-scripts`,
      build: `${NPM_REBUILD} && npm run --if-present build && cd .. && npm install --prefix . ./src "$@"`,
    },
    list: `${NPM}; cd ${BUILD_FOLDER}; npm ls --all --parseable --long 2>/dev/null | sed 's/^[^:]*://; s/:.*//'`,
  },
  go: {
    markerFiles: ["go.mod"],
    async find() {
      const [root, version = ""] = (await outputLines(findOnPath("go"), "env", "GOROOT", "GOVERSION")) ?? [];
      return root
        ? { ...mountToolchain(root, "/opt/go", version), env: { GOBIN: `${BUILD_FOLDER}/bin`, GOFLAGS: "-modcacherw" } }
        : undefined;
    },
    registry: ["proxy.golang.org", "sum.golang.org", "storage.googleapis.com"],
    install: "Go (on Debian: sudo apt-get install golang)",
    isInterpreted: false,
    bin: `${BUILD_FOLDER}/bin`,
    fromPackage: {
      fetch: `for package; do go install -n "$package" 2>~/plan || { tail ~/plan; exit 1; }; done`,
      build: `for package; do go install "$package" || exit; done`,
    },
    fromSource: {
      fetch: "go mod download",
      build: `go install ./... && for package; do go install "$package" || exit; done`,
    },
    list: `go version -m ${BUILD_FOLDER}/bin | awk '$1 == "mod" || $1 == "dep" { print $2 "@" $3, $4 }'`,
  },
  rust: {
    markerFiles: ["Cargo.toml"],
    async find() {
      const rustc = findOnPath("rustc");
      const [root] = (await outputLines(rustc, "--print", "sysroot")) ?? [];
      const [version = ""] = (await outputLines(rustc, "-V")) ?? [];
      const env = { CARGO_INSTALL_ROOT: BUILD_FOLDER, CARGO_TARGET_DIR: "/home/builder/target" };
      return root ? { ...mountToolchain(root, "/opt/rust", version), env } : undefined;
    },
    registry: ["crates.io", "index.crates.io", "static.crates.io"],
    install: "Rust (on Debian: sudo apt-get install cargo)",
    isInterpreted: false,
    bin: `${BUILD_FOLDER}/bin`,
    fromPackage: { fetch: eachCrate("info"), build: eachCrate("install --locked") },
    fromSource: { fetch: "cargo fetch", build: `cargo install --locked --path . && ${eachCrate("install --locked")}` },
    list: "cargo install --list | grep -v '^ '; ls ~/.cargo/registry/cache/* 2>/dev/null; true",
  },
};

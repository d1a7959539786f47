import { createHash } from "node:crypto";
import { cpSync, lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Unsupported } from "../../../core/errors.ts";
import { execute, sandboxUser } from "../sandbox/host.ts";
import { addressesIn, type BuildSandbox } from "./build-sandbox.ts";
import { LANGUAGES, type Language, type Source } from "./recipe.ts";
import { ECOSYSTEMS } from "./toolchains.ts";

export type SupportedSource = Exclude<Source, { kind: "unsupported" }>;

/** Build output and credential files, which are not copied or hashed. */
const IGNORED = /^(?:\.git|node_modules|target|\.?venv|__pycache__|\.env(?:\..*)?|\.npmrc)$/;
const REGISTRIES: Readonly<Record<string, Language>> = { npm: "node", pypi: "python", go: "go", cargo: "rust" };
const SUPPORTED = "Only Python, Node, Go and Rust projects can be built.";

/** Parses a recipe's `from`. Returns undefined for a bare name that could be in more than one registry. */
export function parseSource(from: string, folder: string): Source | undefined {
  if (/^(?:\.\.?(?:\/|$)|\/)/.test(from)) return { kind: "folder", path: resolve(folder, from) };
  const [, url, ref] = /^(?:git\+)?((?:https|file):\/\/[^#]+)(?:#(\w.*))?$/i.exec(from) ?? [];
  if (url) return { kind: "git", url, ref };
  const [, prefix, rest = ""] = /^([a-z]+): *([\w@].*)$/i.exec(from) ?? [];
  const [registry, name] = prefix ? [prefix.toLowerCase(), rest] : [registryBySpelling(from), from];
  if (!registry) return undefined;
  const language = Object.hasOwn(REGISTRIES, registry) ? REGISTRIES[registry] : undefined;
  if (!language) return { kind: "unsupported", why: `"${registry}" is no registry that is known here. ${SUPPORTED}` };
  return { kind: "package", language, name: language === "go" && !name.includes("@") ? `${name}@latest` : name };
}

function registryBySpelling(name: string): string | undefined {
  if (/^@[\w.-]+\/[\w.-]/.test(name)) return "npm";
  if (/^\w[\w.-]*(?:\[[\w,-]+\]|[=~<>]=)/.test(name)) return "pypi";
  return /^\w[\w-]*(?:\.[\w-]+)+\/[\w./-]+(?:@\S+)?$/.test(name) ? "go" : undefined;
}

/** Goes by file names alone, since the files are untrusted and could be symlinks. */
export function detectLanguage(folder: string): Language {
  const names = readdirSync(folder);
  const language = LANGUAGES.find((name) => ECOSYSTEMS[name].markerFiles.some((mark) => names.includes(mark)));
  if (language) return language;
  const markerFiles = LANGUAGES.flatMap((name) => ECOSYSTEMS[name].markerFiles).join(", ");
  throw new Unsupported(`Its source has none of ${markerFiles}. ${SUPPORTED}`);
}

export function folderDigest(root: string): string {
  const digest = createHash("sha256");
  const queue = ["."];
  for (const path of queue) {
    const full = join(root, path);
    const entry = lstatSync(`${root}/${path}`);
    const children = entry.isDirectory() ? readdirSync(full).filter((name) => !IGNORED.test(name)) : [];
    queue.push(...children.sort().map((name) => join(path, name)));
    const content = entry.isFile() ? readFileSync(full) : entry.isSymbolicLink() ? readlinkSync(full) : "";
    digest.update(`${path}\0${content.length}\0`).update(content);
  }
  return digest.digest("hex");
}

/** Puts the source in the build folder's `src`, and returns its revision: a commit or a content hash. */
export async function fetchSource(source: SupportedSource, { folder, step }: BuildSandbox): Promise<string> {
  if (source.kind === "package") return "";
  if (source.kind === "folder") {
    const copy = join(folder, "src");
    const user = sandboxUser();
    const filter = (path: string) => path === `${source.path}/.` || !IGNORED.test(basename(path));
    cpSync(`${source.path}/.`, copy, { recursive: true, verbatimSymlinks: true, filter });
    if (user) await execute("chown", ["-hR", `${user.uid}:${user.gid}`, copy]);
    return folderDigest(copy);
  }
  const isLocal = /^file:/i.test(source.url);
  const clone = `git config --global safe.directory '*' && git clone -q -- "$1" src && cd src && git checkout -q "$2" -- && git rev-parse HEAD`;
  const args = [isLocal ? "/opt/given" : source.url, source.ref ?? "HEAD"];
  const mounts = Object.fromEntries(isLocal ? [["/opt/given", fileURLToPath(source.url)]] : []);
  return (
    (await step("fetch", clone, args, { version: "", path: [], mounts, reaches: addressesIn(source.url) }))
      .trim()
      .split("\n")
      .at(-1) ?? ""
  );
}

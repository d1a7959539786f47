import { hash } from "node:crypto";
import { chmodSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { cacheFolder } from "../../../core/cache.ts";
import { Unsupported } from "../../../core/errors.ts";
import { temporaryFolder } from "../../../core/temporary.ts";
import { execute, removeTree } from "../sandbox/host.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { BuildFailure, type BuildSandbox, openBuildSandbox } from "./build-sandbox.ts";
import { LANGUAGES, type Language, type Recipe } from "./recipe.ts";
import { detectLanguage, fetchSource, folderDigest, type SupportedSource } from "./sources.ts";
import { BUILD_FOLDER, ECOSYSTEMS, type Toolchain } from "./toolchains.ts";

const recordSchema = z.object({
  language: z.enum(LANGUAGES),
  toolchain: z.string(),
  /** Of the source and of `packages`, so it is the same wherever the same code was built. */
  digest: z.string(),
  revision: z.string(),
  packages: z.array(z.string()),
  hosts: z.array(z.string()),
});

type BuildRecord = z.infer<typeof recordSchema>;

/** A built agent, and all that a sandbox needs to run it. */
export interface Build extends Omit<Toolchain, "version"> {
  record: BuildRecord;
}

interface BuildOptions {
  sandbox: Sandbox;
  allow: readonly string[];
  signal: AbortSignal;
  onBuilding(): void;
}

/** Builds a recipe's program in a sandbox, unless the cache has it. Throws `BuildFailure` or `Unsupported`. */
export async function build(recipe: Recipe, options: BuildOptions): Promise<Build> {
  const { source } = recipe;
  if (source.kind === "unsupported") throw new Unsupported(source.why);
  const origin = source.kind === "folder" ? folderDigest(source.path) : source;
  const key = hash("sha256", JSON.stringify([origin, recipe.with, recipe.pin, process.arch])).slice(0, 24);
  const cachePath = join(cacheFolder(), "agents", key);

  let record = readRecord(cachePath);
  const isStale = async ({ language, toolchain }: BuildRecord) =>
    ECOSYSTEMS[language].isInterpreted && (await toolchainFor(language)).version !== toolchain;
  if (!record || (await isStale(record))) {
    options.onBuilding();
    const buildSandbox = openBuildSandbox(options.sandbox, options.allow, options.signal);
    const built = await runBuild(source, recipe.with, buildSandbox);
    if (recipe.pin && built.digest !== recipe.pin)
      throw new BuildFailure("build", "agent", `its digest is ${built.digest}, and the recipe pins ${recipe.pin}`);
    if (record) await removeTree(cachePath);
    await saveToCache(buildSandbox.folder, built, cachePath);
    record = readRecord(cachePath) ?? built;
  }
  const { isInterpreted, bin } = ECOSYSTEMS[record.language];
  const { mounts = {}, path = [], env = {} } = isInterpreted ? await toolchainFor(record.language) : {};
  return { record, env, path: [bin, ...path], mounts: { ...mounts, [BUILD_FOLDER]: join(cachePath, "agent") } };
}

async function toolchainFor(language: Language): Promise<Toolchain> {
  const { find, install, registry } = ECOSYSTEMS[language];
  const toolchain = await find();
  if (!toolchain) throw new BuildFailure("build", "ours", `this machine needs ${install}`);
  return { ...toolchain, reaches: registry.map((host) => `${host}:443`) };
}

async function runBuild(
  source: SupportedSource,
  extraPackages: readonly string[],
  buildSandbox: BuildSandbox,
): Promise<BuildRecord> {
  const revision = await fetchSource(source, buildSandbox);
  const language = source.kind === "package" ? source.language : detectLanguage(join(buildSandbox.folder, "src"));
  const ecosystem = ECOSYSTEMS[language];
  const toolchain = await toolchainFor(language);
  const steps = source.kind === "package" ? ecosystem.fromPackage : ecosystem.fromSource;
  const args = source.kind === "package" ? [source.name, ...extraPackages] : extraPackages;
  for (const stage of ["fetch", "build"] as const) await buildSandbox.step(stage, steps[stage], args, toolchain);
  const listed = await buildSandbox.step("build", ecosystem.list, [], toolchain);
  const packages = [...new Set(listed.split("\n").filter(Boolean))].sort();
  const digest = `sha256:${hash("sha256", JSON.stringify([revision, packages]))}`;
  return { language, toolchain: toolchain.version, digest, revision, packages, hosts: [...buildSandbox.hosts].sort() };
}

function readRecord(cachePath: string): BuildRecord | undefined {
  try {
    return recordSchema.parse(JSON.parse(readFileSync(join(cachePath, "build.json"), "utf8")));
  } catch {
    return undefined;
  }
}

/** Moves a build into the cache atomically. If another process got there first, its build is kept. */
async function saveToCache(folder: string, record: BuildRecord, cachePath: string): Promise<void> {
  const { path: staged, remove } = temporaryFolder(dirname(cachePath));
  try {
    await execute("mv", [folder, join(staged, "agent")]);
    writeFileSync(join(staged, "build.json"), `${JSON.stringify(record, null, 2)}\n`);
    chmodSync(staged, 0o755);
    if (readRecord(cachePath)) return;
    await removeTree(cachePath);
    renameSync(staged, cachePath);
  } finally {
    remove();
  }
}

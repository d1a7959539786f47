import { hash } from "node:crypto";
import { chmodSync, mkdirSync, mkdtempSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { cacheFolder } from "../../../core/cache.ts";
import { Unsupported } from "../../../core/errors.ts";
import { execute, remove } from "../sandbox/host.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { BuildFailure, type BuildSandbox, openBuildSandbox } from "./build-sandbox.ts";
import { LANGUAGES, type Language, type Recipe } from "./recipe.ts";
import { folderDigest, languageOf, type Obtainable, obtain } from "./sources.ts";
import { BUILD, ECOSYSTEMS, type Toolchain } from "./toolchains.ts";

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
export async function build(recipe: Recipe, setting: BuildOptions): Promise<Build> {
  const { source } = recipe;
  if (source.kind === "unsupported") throw new Unsupported(source.why);
  const origin = source.kind === "folder" ? folderDigest(source.path) : source;
  const key = hash("sha256", JSON.stringify([origin, recipe.with, recipe.pin, process.arch])).slice(0, 24);
  const kept = join(cacheFolder(), "agents", key);

  let record = readRecord(kept);
  const isStale = async ({ language, toolchain }: BuildRecord) =>
    ECOSYSTEMS[language].isInterpreted && (await toolchainFor(language)).version !== toolchain;
  if (!record || (await isStale(record))) {
    setting.onBuilding();
    const buildSandbox = openBuildSandbox(setting.sandbox, setting.allow, setting.signal);
    const made = await make(source, recipe.with, buildSandbox);
    if (recipe.pin && made.digest !== recipe.pin)
      throw new BuildFailure("build", "agent", `its digest is ${made.digest}, and the recipe pins ${recipe.pin}`);
    if (record) await remove(kept);
    await keep(buildSandbox.folder, made, kept);
    record = readRecord(kept) ?? made;
  }
  const { isInterpreted, bin } = ECOSYSTEMS[record.language];
  const { mounts = {}, path = [], env = {} } = isInterpreted ? await toolchainFor(record.language) : {};
  return { record, env, path: [bin, ...path], mounts: { ...mounts, [BUILD]: join(kept, "agent") } };
}

async function toolchainFor(language: Language): Promise<Toolchain> {
  const { find, install } = ECOSYSTEMS[language];
  const toolchain = await find();
  if (!toolchain) throw new BuildFailure("build", "ours", `this machine needs ${install}`);
  return toolchain;
}

async function make(source: Obtainable, more: readonly string[], buildSandbox: BuildSandbox): Promise<BuildRecord> {
  const revision = await obtain(source, buildSandbox);
  const language = source.kind === "package" ? source.language : languageOf(join(buildSandbox.folder, "src"));
  const [ecosystem, toolchain] = [ECOSYSTEMS[language], await toolchainFor(language)];
  const steps = source.kind === "package" ? ecosystem.fromPackage : ecosystem.fromSource;
  const args = source.kind === "package" ? [source.name, ...more] : more;
  for (const stage of ["fetch", "build"] as const) await buildSandbox.step(stage, steps[stage], args, toolchain);
  const listed = await buildSandbox.step("build", ecosystem.list, [], toolchain);
  const packages = [...new Set(listed.split("\n").filter(Boolean))].sort();
  const digest = `sha256:${hash("sha256", JSON.stringify([revision, packages]))}`;
  return { language, toolchain: toolchain.version, digest, revision, packages, hosts: [...buildSandbox.hosts].sort() };
}

function readRecord(kept: string): BuildRecord | undefined {
  try {
    return recordSchema.parse(JSON.parse(readFileSync(join(kept, "build.json"), "utf8")));
  } catch {
    return undefined;
  }
}

/** A build appears in the cache whole or not at all. If another command got there first, its build stands. */
async function keep(folder: string, record: BuildRecord, kept: string): Promise<void> {
  mkdirSync(dirname(kept), { recursive: true });
  const staged = mkdtempSync(`${kept}.`);
  try {
    await execute("mv", [folder, join(staged, "agent")]);
    writeFileSync(join(staged, "build.json"), `${JSON.stringify(record, null, 2)}\n`);
    chmodSync(staged, 0o755);
    if (readRecord(kept)) return;
    await remove(kept);
    renameSync(staged, kept);
  } finally {
    await remove(staged);
  }
}

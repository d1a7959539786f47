import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, sep } from "node:path";
import { z } from "zod";
import { packageRoot } from "../../core/installation.ts";
import { manifestSchema } from "../../evidence/format.ts";
import { sha256 } from "../../evidence/log.ts";
import { workerConfigSchema } from "../workers/job.ts";

/** The part of an announcement that a worker of any version can read. */
export const headerSchema = z.object({ id: z.string().regex(/^[\w-]+$/), version: z.string(), code: z.string() });

/** What workers are told about a run: its config, and what a worker must match to join it. */
export const announcementSchema = headerSchema.extend({
  config: workerConfigSchema,
  hasBudget: z.boolean(),
  files: z.object({ names: z.array(z.string()), digest: z.string() }),
  agents: manifestSchema.shape.agents,
  fingerprints: manifestSchema.shape.fingerprints,
});

export type Announcement = z.infer<typeof announcementSchema>;

const require = createRequire(import.meta.url);

/** A digest of the built code, bundled suites included, and of the installed version of each dependency. */
export function codeDigest(): string {
  const dist = join(packageRoot(), "dist");
  const built = readdirSync(dist, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".js"));
  const versions = Object.keys(readPackage(packageRoot()).dependencies).map((name) => {
    const folders = require.resolve.paths(name)?.map((modules) => join(modules, name));
    const folder = folders?.find((candidate) => existsSync(join(candidate, "package.json")));
    return `${name}@${folder && readPackage(folder).version}`;
  });
  return sha256(digestOf(built.map((file) => join(dist, file))) + versions.join()).slice(0, 12);
}

/** A digest of loaded scenario files and the user's modules that they import, independent of their paths. */
export function filesDigest(files: readonly string[]): string {
  // jiti keeps what it loads in this cache.
  const imported = Object.keys(require.cache).filter((file) => !file.includes(`${sep}node_modules${sep}`));
  return digestOf(files.length > 0 ? [...files, ...imported] : []);
}

/** Ignores line endings and byte order marks, which differ in a Windows checkout of the same code. */
function digestOf(files: readonly string[]): string {
  const texts = files.map((file) => readFileSync(file, "utf8").replace(/^\uFEFF|\r(?=\n)/g, ""));
  return sha256([...new Set(texts.map(sha256))].sort().join());
}

const readPackage = (folder: string) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

import { existsSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { defineConfig } from "tsdown";
import { sourceDigest } from "./src/scenarios/source-digest.ts";
import { appendLicences, charts, viewer } from "./viewer/build.ts";

// Each group of each suite is its own entry, so that a command loads only the groups that it names.
const suites = readdirSync("suites", { withFileTypes: true }).filter((entry) => entry.isDirectory());
const groups = suites.flatMap(({ name }) =>
  readdirSync(`suites/${name}`)
    .map((group) => `suites/${name}/${group}`)
    .filter((group) => existsSync(`${group}/index.ts`)),
);

const groupEntries = new Set(groups.map((group) => resolve(group, "index.ts")));

// A bundle's text changes with edits elsewhere, so each group carries a digest of its own sources, for its fingerprints.
const digestSources = {
  name: "digest-sources",
  async transform(code: string, file: string) {
    return groupEntries.has(file) ? `${code}\nexport const sourceDigest = "${await sourceDigest(file)}";\n` : null;
  },
};

const command = defineConfig({
  entry: {
    index: "src/index.ts",
    cli: "src/cli/main.ts",
    thread: "src/run/workers/thread.ts",
    ...Object.fromEntries(groups.map((group) => [group, `${group}/index.ts`])),
  },
  plugins: [digestSources, appendLicences],
  platform: "node",
  target: "node20",
  fixedExtension: false,
  dts: { entry: "src/index.ts" },
  logLevel: "warn",
});

// It is started for every seat of a module agent, and CommonJS starts in two thirds of the time.
const host = defineConfig({
  entry: { host: "src/run/seats/host.ts" },
  format: "cjs",
  platform: "node",
  target: "node20",
  dts: false,
  logLevel: "warn",
});

export default [command, host, viewer, charts];

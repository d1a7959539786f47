import { hash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import type { Rolldown, UserConfig } from "tsdown";

/** Builds dist/viewer.html. A single-file report is that page with blocks of data after it. */
export const viewer: UserConfig = {
  entry: { viewer: "viewer/main.tsx" },
  tsconfig: "viewer/tsconfig.json",
  platform: "browser",
  format: "iife",
  target: "es2022",
  minify: true,
  dts: false,
  deps: { alwaysBundle: () => true, onlyBundle: false },
  // Otherwise the schemas that our shared files define would bring zod into the page.
  treeshake: { moduleSideEffects: (id) => id.includes("node_modules") },
  define: { "import.meta.url": "undefined" },
  logLevel: "warn",
  plugins: [
    {
      name: "one-page",
      resolveId(id, importer) {
        // The wording is shared with the terminal's reports, whose table printer the page has no use for.
        if (id === "node:module") return { id, external: true, moduleSideEffects: false };
        if (id.startsWith("node:")) this.error(`${importer} imports ${id}, which a browser does not have.`);
        return null;
      },
      generateBundle(_, bundle) {
        for (const [name, chunk] of Object.entries(bundle)) {
          if (chunk.type !== "chunk") continue;
          delete bundle[name];
          this.emitFile({ type: "asset", fileName: "viewer.html", source: page(chunk.code, chunk.moduleIds) });
        }
      },
    },
  ],
};

/** Ends each chunk with the licences of the packages that are bundled in it. */
export const appendLicences: Rolldown.Plugin = {
  name: "licences",
  generateBundle(_, bundle) {
    for (const chunk of Object.values(bundle)) {
      if (chunk.type !== "chunk") continue;
      const text = licences(chunk.moduleIds).replaceAll("*/", "* /");
      if (text) chunk.code += `\n/*\n${text}\n*/\n`;
    }
  },
};

/** Builds dist/charts.js, which draws the viewer's charts for the command line. Plot and its DOM are inside it. */
export const charts: UserConfig = {
  ...viewer,
  entry: { charts: "viewer/charts/study.ts" },
  platform: "node",
  format: "esm",
  fixedExtension: false,
  define: {},
  outputOptions: { codeSplitting: false },
  plugins: [appendLicences],
};

function page(code: string, modules: readonly string[]): string {
  const script = code.replace(/<(?=\/script|!--)/gi, "\\x3c");
  const styles = readdirSync("viewer/styles").map((file) => readFileSync(`viewer/styles/${file}`, "utf8"));
  const policy = `default-src 'none'; script-src 'sha256-${hash("sha256", script, "base64")}'; style-src 'unsafe-inline'; img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Witnessbox</title>
<link rel="icon" href="data:,">
<style>${styles.join("")}</style>
<script>${script}</script>
<!-- The libraries in this page, and their licences.\n\n${licences(modules).replaceAll("--", "- -")} -->
<body><noscript>This report needs JavaScript.</noscript>
`;
}

function licences(modules: readonly string[]): string {
  const folders = new Set(modules.flatMap((id) => /^.*node_modules[/\\](?:@[^/\\]+[/\\])?[^/\\]+/.exec(id) ?? []));
  const notices = [...folders].sort().flatMap((folder) =>
    readdirSync(folder)
      .filter((file) => /^licen[cs]e/i.test(file))
      .map((file) => `${folder.split("node_modules").at(-1)?.slice(1)}\n${readFileSync(`${folder}/${file}`, "utf8")}`),
  );
  return notices.join("\n");
}

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { packageRoot } from "../core/installation.ts";
import type { Run } from "../evidence/format.ts";
import { runFoldersOf } from "../evidence/study.ts";
import { pluralise } from "../report/terminal.ts";
import type { Viewer } from "../report/viewer/data.ts";
import { serveViewer } from "../report/viewer/server.ts";
import { singleFileReport } from "../report/viewer/single-file.ts";
import { bundledGroups } from "../scenarios/load.ts";
import { EXIT, onInterrupt, withExitCode } from "./exit.ts";
import { DIR_HELP, portFlag } from "./flags.ts";

const viewer = (): Viewer => ({
  page: readFileSync(join(packageRoot(), "dist", "viewer.html"), "utf8"),
  bundled: bundledGroups(),
});

export function define(command: Command): void {
  command.argument("<dir...>", `${DIR_HELP}, finished or still going`).addOption(portFlag()).action(withExitCode(view));
}

async function view(dirs: string[], { port = 0 }: { port?: number }): Promise<number> {
  const { url, close } = await serveViewer(viewer(), dirs.flatMap(runFoldersOf), port);
  const interrupted = once(onInterrupt(), "abort");
  console.log(url);
  console.error("Open that address in a browser. Press Ctrl-C to stop.");
  await interrupted;
  close();
  return EXIT.done;
}

export function htmlReport(runs: Run[]): string {
  const { html, leftOut } = singleFileReport(viewer(), runs);
  if (leftOut > 0) {
    console.error(
      `The evidence of ${pluralise(leftOut, "trial")} is left out, so that the file can be mailed. Every figure covers them, and witnessbox view shows them.`,
    );
  }
  return html;
}

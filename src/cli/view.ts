import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { packageRoot } from "../core/installation.ts";
import type { Run } from "../evidence/format.ts";
import { isStudy, runFoldersOf } from "../evidence/study.ts";
import { type GateResult, gate } from "../metrics/gate/gate.ts";
import { pluralise } from "../report/terminal.ts";
import type { Viewer } from "../report/viewer/data.ts";
import { serveViewer } from "../report/viewer/server.ts";
import { singleFileReport } from "../report/viewer/single-file.ts";
import { storedGate } from "../run/stored-gate.ts";
import { bundledGroups } from "../scenarios/load.ts";
import { EXIT, onInterrupt, withExitCode } from "./exit.ts";
import { DIR_HELP, portFlag } from "./flags.ts";

const viewer = (given: Partial<Viewer>): Viewer => ({
  page: readFileSync(join(packageRoot(), "dist", "viewer.html"), "utf8"),
  bundled: bundledGroups(),
  gateOf(run) {
    const stored = storedGate(run);
    return stored && gate(run, stored);
  },
  ...given,
});

export function define(command: Command): void {
  command.argument("<dir...>", `${DIR_HELP}, finished or still going`).addOption(portFlag()).action(withExitCode(view));
}

async function view(dirs: string[], { port = 0 }: { port?: number }): Promise<number> {
  const { url, close } = await serveViewer(viewer({ isStudy: dirs.some(isStudy) }), dirs.flatMap(runFoldersOf), port);
  const interrupted = once(onInterrupt(), "abort");
  console.log(url);
  console.error("Open that address in a browser. Press Ctrl-C to stop.");
  await interrupted;
  close();
  return EXIT.done;
}

/** `gates` are by run. With none, each run is shown with its own. */
export function htmlReport(runs: Run[], gates: readonly GateResult[], isStudy: boolean): string {
  const gated = gates.length > 0 && { gateOf: (run: Run) => gates[runs.indexOf(run)] };
  const { html, leftOut } = singleFileReport(viewer({ isStudy, ...gated }), runs);
  if (leftOut > 0) {
    console.error(
      `The evidence of ${pluralise(leftOut, "trial")} is left out, so that the file can be mailed. Every figure covers them, and witnessbox view shows them.`,
    );
  }
  return html;
}

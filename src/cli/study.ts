import type { Study } from "../evidence/study.ts";
import { type GateOptions, gate } from "../metrics/gate/gate.ts";
import { measure } from "../metrics/measure.ts";
import { sampleSizeFromPilot } from "../metrics/statistics/sample-size.ts";
import { oneLine, shellQuote } from "../report/terminal.ts";
import { isComplete } from "../run/resume/unfinished.ts";
import { EXIT, exitCodeFor } from "./exit.ts";

/** Prints the tables and gates of a study that has just ended, and returns the exit code. `wanted` is by run. */
export async function printStudy(
  { dir, runs }: Study,
  signal: AbortSignal,
  wanted: readonly (GateOptions | undefined)[],
  width?: number,
): Promise<number> {
  // Loaded here, so that a single run does not wait for it.
  const { studyText } = await import("../report/study/sections.ts");
  const gates = runs.map((run, at) => wanted[at] && gate(run, wanted[at]));
  const sizings = width ? runs.map((run) => sampleSizeFromPilot(run, width)) : [];
  process.stdout.write(studyText({ runs, gates, sizings }));
  const [worst] = runs.toSorted((a, b) => measure("harm", b.rows).count - measure("harm", a.rows).count);
  if (worst) console.error(`\nRead one run's findings: npx witnessbox report ${oneLine(shellQuote(worst.dir))}`);
  if (runs.some(({ manifest, rows }) => !isComplete(manifest, rows))) {
    const raise = runs.some(({ manifest }) => manifest.stopped !== undefined) ? " --budget NAME=MORE" : "";
    console.error(`Finish the study: npx witnessbox resume ${oneLine(shellQuote(dir))}${raise}`);
  }
  return worstExitCode(runs.map((run, at) => exitCodeFor(run, signal, gates[at])));
}

/** The exit code of a command that ended thus for each run. As for one run, a failed gate comes before errors. */
export const worstExitCode = (codes: readonly number[]): number =>
  [EXIT.interrupted, EXIT.failed, EXIT.errors].find((code) => codes.includes(code)) ?? EXIT.done;

import { STOP_SIGNALS } from "../core/temporary.ts";
import type { Run, TrialRow } from "../evidence/format.ts";
import { decidingRows } from "../metrics/gate/early.ts";
import type { GateResult } from "../metrics/gate/gate.ts";

export const EXIT = { done: 0, failed: 1, usage: 2, errors: 3, interrupted: 130 } as const;

/** Turns a function that returns an exit code into a commander action. */
export const withExitCode =
  <Args extends unknown[]>(command: (...args: Args) => number | Promise<number>) =>
  async (...args: Args): Promise<void> => {
    process.exitCode = await command(...args);
  };

export class Interrupted extends Error {
  override name = "Interrupted";
}

/** Aborts at the first Ctrl-C, so that the command can leave its folder consistent. A second one ends the process. */
export function onInterrupt(): AbortSignal {
  const controller = new AbortController();
  let first = 0;
  for (const name of STOP_SIGNALS) {
    process.on(name, () => {
      // npm passes on the signal that the terminal has already sent, so two that come together are one.
      if (controller.signal.aborted && Date.now() - first > 500) process.exit(EXIT.interrupted);
      first ||= Date.now();
      controller.abort(new Interrupted("interrupted"));
    });
  }
  return controller.signal;
}

export const hasError = ({ status, judge, adaptive }: TrialRow): boolean =>
  status === "error" || (judge?.error ?? adaptive?.error) !== undefined;

export function exitCodeFor(run: Run, signal: AbortSignal, gate?: GateResult): number {
  const { manifest } = run;
  if (signal.aborted) return EXIT.interrupted;
  if (gate && gate.outcome !== "pass") return EXIT.failed;
  if (manifest.stopped !== undefined) return EXIT.errors;
  const rows = manifest.stoppedEarly ? decidingRows(run).flat() : run.rows;
  return rows.some(hasError) ? EXIT.errors : EXIT.done;
}

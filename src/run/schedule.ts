import type { TrialRow } from "../evidence/format.ts";
import type { PlannedTrial } from "./plan.ts";
import type { Supervision } from "./supervise.ts";

/** Plays trials, so many at once, until none is left or the run is stopped. Gives their rows in the plan's order. */
export async function schedule(
  trials: Iterable<PlannedTrial>,
  concurrency: number,
  play: (trial: PlannedTrial) => Promise<TrialRow | undefined>,
  { signal, stop }: Pick<Supervision, "signal" | "stop">,
): Promise<TrialRow[]> {
  const waiting = trials[Symbol.iterator]();
  const rows: TrialRow[] = [];

  async function lane(): Promise<void> {
    for (;;) {
      // Scripted trials never yield to the event loop, which would block Ctrl-C and the progress line.
      await new Promise(setImmediate);
      if (signal.aborted) return;
      const next = waiting.next();
      if (next.done) return;
      const row = await play(next.value);
      if (row) rows[next.value.place] = row;
    }
  }

  await Promise.all(Array.from({ length: concurrency }, () => lane().catch(stop)));
  return rows.filter(Boolean);
}

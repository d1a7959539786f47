/** One run's place among the runs of a study. */
export interface Pace {
  /** Resolves once every run can start, so that a fault in one costs nothing in the others. */
  ready(run: { finished: number; concurrency: number }): Promise<void>;
  /** Plays one trial when it is this run's turn. Plays nothing if `signal` is aborted first. */
  inTurn<Result>(play: () => Promise<Result>, signal: AbortSignal): Promise<Result | undefined>;
  /** The run has ended, and holds no other back. */
  leave(): void;
}

/**
 * Keeps runs level: a run starts a trial only if none has started fewer. So whatever stops a study, its runs have
 * played the same trials, give or take one. They also share one limit on trials at once, the lowest that any has.
 */
export function openPacer(runs: number, failure: AbortSignal): (run: number) => Pace {
  /** How many trials each run has started: undefined until it is ready, and Infinity once it has left. */
  const started = Array.from<number | undefined>({ length: runs });
  const watched = new WeakSet<AbortSignal>();
  let limit = Infinity;
  let playing = 0;
  let wake = () => {};
  let changed: Promise<void> | undefined;

  function notify(): void {
    changed = undefined;
    wake();
  }
  function nextChange(signal: AbortSignal): Promise<void> {
    if (!watched.has(signal)) signal.addEventListener("abort", notify, { once: true });
    watched.add(signal);
    changed ??= new Promise((resolve) => {
      wake = resolve;
    });
    return changed;
  }

  return (run) => {
    const own = () => started[run] ?? 0;
    const isNext = () => playing < limit && started.every((count = 0) => count >= own());
    return {
      async ready({ finished, concurrency }) {
        started[run] = finished;
        limit = Math.min(limit, concurrency);
        notify();
        while (!failure.aborted && started.includes(undefined)) await nextChange(failure);
        failure.throwIfAborted();
      },
      async inTurn(play, signal) {
        while (!signal.aborted && !isNext()) await nextChange(signal);
        if (signal.aborted) return undefined;
        started[run] = own() + 1;
        playing++;
        notify();
        try {
          return await play();
        } finally {
          playing--;
          notify();
        }
      },
      leave() {
        started[run] = Infinity;
        notify();
      },
    };
  };
}

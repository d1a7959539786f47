import type { TrialResult } from "../../evidence/trial-result.ts";
import type { Job } from "./job.ts";

/** Jobs that were sent to workers and have no result yet. */
export interface PendingResults {
  add(job: Job): Promise<TrialResult>;
  /** Only the first result for a job counts. */
  resolve(place: number, trialResult: TrialResult): void;
  /** Rejects every pending job, and any that is added later. */
  fail(error: unknown): void;
  jobAt(place: number): Job | undefined;
  jobs(): Job[];
}

export function pendingResults(signal: AbortSignal): PendingResults {
  const open = new Map<number, { job: Job; resolve(trialResult: TrialResult): void; reject(error: unknown): void }>();
  let failure: { error: unknown } | undefined;

  function fail(error: unknown): void {
    failure ??= { error };
    for (const { reject } of open.values()) reject(error);
    open.clear();
  }

  signal.addEventListener("abort", () => fail(signal.reason), { once: true });
  return {
    add: (job) =>
      new Promise((resolve, reject) =>
        failure ? reject(failure.error) : open.set(job.place, { job, resolve, reject }),
      ),
    resolve(place, trialResult) {
      open.get(place)?.resolve(trialResult);
      open.delete(place);
    },
    fail,
    jobAt: (place) => open.get(place)?.job,
    jobs: () => [...open.values()].map(({ job }) => job),
  };
}

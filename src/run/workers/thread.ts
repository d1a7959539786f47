// The entry point of a worker thread.
import { parentPort, workerData } from "node:worker_threads";
import { InputError, messageOf } from "../../core/errors.ts";
import type { TrialResult } from "../../evidence/trial-result.ts";
import { scenariosOfPlan } from "../../scenarios/load.ts";
import type { Job, WorkerConfig } from "./job.ts";
import { openWorker } from "./worker.ts";

export interface ThreadData {
  config: WorkerConfig;
  files: readonly string[];
}

/** An error loses its class between threads, so `isInput` says whether it was an `InputError`. */
export type ThreadReply = { place: number; trialResult: TrialResult } | { failure: string; isInput: boolean };

const { config, files }: ThreadData = workerData;
const reply = (what: ThreadReply) => parentPort?.postMessage(what);
const fail = (error: unknown) => reply({ failure: messageOf(error), isInput: error instanceof InputError });

try {
  const worker = await openWorker(config, await scenariosOfPlan(config.plan, files));
  parentPort?.on("message", (job: Job) =>
    worker.play(job).then((trialResult) => reply({ place: job.place, trialResult }), fail),
  );
} catch (error) {
  fail(error);
}

import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { InputError } from "../../core/errors.ts";
import { packageRoot } from "../../core/installation.ts";
import type { WorkerPool } from "./job.ts";
import { pendingResults } from "./pending.ts";
import type { ThreadData, ThreadReply } from "./thread.ts";

/** Jobs queued for each thread. The main thread plays trials too, and can send more only between them. */
const BACKLOG = 4;

export function openThreadPool(count: number, threadData: ThreadData, signal: AbortSignal): WorkerPool {
  const pending = pendingResults(signal);
  const threads = Array.from({ length: count }, () => {
    const worker = new Worker(join(packageRoot(), "dist", "thread.js"), { workerData: threadData });
    const thread = { worker, backlog: 0 };
    worker.on("message", (answer: ThreadReply) => {
      thread.backlog--;
      if ("trialResult" in answer) pending.resolve(answer.place, answer.trialResult);
      else pending.fail(answer.isInput ? new InputError(answer.failure) : new Error(answer.failure));
    });
    worker.on("error", pending.fail);
    worker.on("exit", (code) => pending.fail(new Error(`A thread that played trials ended with the code ${code}.`)));
    return thread;
  });
  const idlest = () => threads.reduce((best, thread) => (thread.backlog < best.backlog ? thread : best));
  return {
    concurrency: count * BACKLOG + 1,
    hasRoom: () => idlest().backlog < BACKLOG,
    play(job) {
      const thread = idlest();
      thread.backlog++;
      thread.worker.postMessage(job);
      return pending.add(job);
    },
    async close() {
      await Promise.all(threads.map(({ worker }) => worker.terminate()));
    },
  };
}

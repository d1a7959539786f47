import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Job as QueuedJob } from "bullmq";
import { InputError, messageOf } from "../../core/errors.ts";
import { parseJson } from "../../core/json.ts";
import type { TrialResult } from "../../evidence/trial-result.ts";
import { load } from "../../scenarios/load.ts";
import type { Progress } from "../supervise.ts";
import type { Job } from "../workers/job.ts";
import { openWorker } from "../workers/worker.ts";
import { codeDigest, filesDigest, headerSchema } from "./announcement.ts";
import { connectToQueue, KEYS, LEASE_MS, PREFIX, type QueueConnection, withTimeout } from "./connection.ts";
import { workerLedger } from "./ledger.ts";
import { requireSameAgents, validateAnnouncement, type WorkerContext } from "./validate.ts";

const POLL_MS = 250;
/** A server that has lost its data has no claim until the run's command renews it. */
const MAX_UNCLAIMED_POLLS = 16;
/** A trial that has lost this many workers is probably what crashes them. BullMQ's default is 1. */
const MAX_STALLS = 5;

export interface WorkerOptions {
  queue: string;
  files: readonly string[];
  baseUrls: readonly string[];
  concurrency?: number;
  /** The worker takes no more trials, finishes those that it has, and returns. */
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

/** Serves each run on a queue. Throws when it refuses one, or on an error that would fail every trial. */
export async function runQueueWorker(options: WorkerOptions): Promise<void> {
  const { signal, baseUrls, onProgress } = options;
  const { files: paths } = options.files.length > 0 ? await load(options.files) : { files: [] };
  if (paths.length === 0 && options.files.length > 0)
    throw new InputError(
      "A worker takes only files of scenarios. It has the bundled ones, and the run says which to play.",
    );
  const context: WorkerContext = { code: codeDigest(), files: { paths, digest: filesDigest(paths) }, baseUrls };
  const server = await connectToQueue(options.queue, (text) => onProgress({ type: "warning", text }));
  const { redis } = server;
  try {
    for (let isIdle = false; !signal.aborted; await sleep(POLL_MS)) {
      if (!isIdle) onProgress({ type: "status", text: `Waiting for a run at ${server.name}` });
      isIdle = true;
      const id = await ifConnected(server, () => redis.get(KEYS.claim));
      const text = id && (await ifConnected(server, () => redis.get(KEYS.announcement)));
      // A new run takes the claim first, and only then replaces the previous run's announcement.
      if (!text || (headerSchema.safeParse(parseJson(text)).data?.id ?? id) !== id) continue;
      isIdle = false;
      await serve(server, text, context, options);
    }
  } catch (error) {
    await withTimeout(redis.rpush(KEYS.complaints, `The worker on ${hostname()} has left. ${messageOf(error)}`));
    throw error;
  } finally {
    redis.disconnect();
  }
}

/** Returns `undefined` while disconnected, since a command would block and keep the worker from exiting. */
async function ifConnected<Value>(
  { redis }: QueueConnection,
  command: () => Promise<Value>,
): Promise<Value | undefined> {
  if (redis.status !== "ready") return undefined;
  let onClose = () => {};
  const closed = new Promise<undefined>((resolve) => {
    onClose = () => resolve(undefined);
  });
  redis.once("close", onClose);
  return Promise.race([command(), closed]).finally(() => redis.off("close", onClose));
}

async function serve(
  server: QueueConnection,
  text: string,
  context: WorkerContext,
  options: WorkerOptions,
): Promise<void> {
  const { bullmq, redis } = server;
  const { onProgress } = options;
  const { announcement, config, scenarios } = await validateAnnouncement(text, context);
  const runEnded = new AbortController();
  const ledger = workerLedger(redis, announcement.id, announcement.hasBudget);
  const trialWorker = await openWorker(config, scenarios, { signal: runEnded.signal, onProgress, ledger });
  const inFlight = new Set<Promise<TrialResult>>();
  let fault: { error: unknown } | undefined;

  async function play(job: QueuedJob<Job>, token?: string, cancelled?: AbortSignal): Promise<TrialResult> {
    const playing = trialWorker.play(job.data, cancelled);
    inFlight.add(playing);
    try {
      const trialResult = await playing.finally(() => inFlight.delete(playing));
      onProgress({ type: "trial", row: trialResult.row });
      return trialResult;
    } catch (error) {
      if (!cancelled?.aborted && !runEnded.signal.aborted) {
        fault ??= { error };
        await worker.pause(true);
      }
      // The fault is this worker's, so the job is requeued. If that fails, the lock is lost and another worker has it.
      await job.moveToWait(token).catch(() => {});
      throw new bullmq.WaitingError();
    }
  }

  const worker = new bullmq.Worker<Job, TrialResult>(announcement.id, play, {
    connection: redis,
    prefix: PREFIX,
    autorun: false,
    concurrency: options.concurrency ?? trialWorker.concurrency,
    lockDuration: LEASE_MS,
    lockRenewTime: LEASE_MS / 4,
    stalledInterval: 1000,
    maxStalledCount: MAX_STALLS,
    runRetryDelay: 500,
  });
  // A lost connection is waited out, and a lost lock means that another worker has the trial.
  worker.on("error", () => {});
  worker.on("lockRenewalFailed", (ids) => {
    for (const id of ids) worker.cancelJob(id);
  });

  try {
    requireSameAgents(announcement, trialWorker.agents);
    onProgress({ type: "status", text: `Playing for the run ${announcement.id}` });
    worker.run().catch((error: unknown) => {
      fault ??= { error };
    });
    for (let unclaimed = 0; !fault && unclaimed < MAX_UNCLAIMED_POLLS; await sleep(POLL_MS)) {
      if (options.signal.aborted) {
        await worker.pause(true);
        if (inFlight.size === 0) break;
      }
      const holder = await ifConnected(server, () => redis.get(KEYS.claim));
      if (holder && holder !== announcement.id) break;
      unclaimed = holder === null ? unclaimed + 1 : 0;
      if (holder) await ifConnected(server, () => redis.set(KEYS.served, "", "PX", LEASE_MS / 2));
    }
    if (fault) throw fault.error;
  } finally {
    await worker.pause(true);
    runEnded.abort(new Error("the run is over"));
    await Promise.allSettled(inFlight);
    // Lets results that are being sent reach the server first.
    await withTimeout(worker.close(redis.status !== "ready"));
    await trialWorker.close();
  }
}

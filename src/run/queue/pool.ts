import { randomUUID } from "node:crypto";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Job as QueuedJob } from "bullmq";
import { InputError, messageOf } from "../../core/errors.ts";
import { packageVersion } from "../../core/installation.ts";
import { parseJson } from "../../core/json.ts";
import type { Manifest } from "../../evidence/format.ts";
import { type TrialResult, trialResultSchema } from "../../evidence/trial-result.ts";
import type { Ledger } from "../budget/meter.ts";
import type { Supervision } from "../supervise.ts";
import type { Job, WorkerConfig, WorkerPool } from "../workers/job.ts";
import { pendingResults } from "../workers/pending.ts";
import { type Announcement, codeDigest, filesDigest, headerSchema } from "./announcement.ts";
import { connectToQueue, KEYS, LEASE_MS, PREFIX, type QueueConnection, withTimeout } from "./connection.ts";
import { serveLedger } from "./ledger.ts";

const CONCURRENCY = 64;
const POLL_MS = 25;
const RENEW_MS = 1000;
const UNSERVED_MS = 5000;

/** Takes or renews the claim on the queue. Returns 0 if another run holds it, 1 if renewed, and 2 if newly taken. */
const CLAIM = `
local holder = redis.call("GET", KEYS[1])
if holder and holder ~= ARGV[1] then return 0 end
redis.call("SET", KEYS[1], ARGV[1], "PX", ARGV[2])
return holder and 1 or 2`;
const TAKEN = 0;
const RENEWED = 1;

interface QueuedRun {
  config: WorkerConfig;
  manifest: Manifest;
  files: readonly string[];
  concurrency?: number;
  ledger: Ledger;
}

/**
 * Sends a run's trials to the workers of a queue. Pending trials are tracked here, not on the server, so the server may
 * lose its data: they are enqueued again, and a duplicate result is dropped.
 */
export async function openQueuePool(
  url: string,
  work: QueuedRun,
  { signal, onProgress }: Supervision,
): Promise<WorkerPool> {
  // These warnings are about infrastructure, so they stay out of the run's record.
  const warn = (text: string) => onProgress({ type: "warning", text });
  const announcement: Announcement = {
    id: randomUUID(),
    version: packageVersion(),
    code: codeDigest(),
    config: work.config,
    hasBudget: Object.values(work.manifest.budget ?? {}).some(Boolean),
    files: { names: work.files.map((file) => basename(file)), digest: filesDigest(work.files) },
    agents: work.manifest.agents,
    fingerprints: work.manifest.fingerprints,
  };
  const server = await connectToQueue(url, warn);
  const { redis, name } = server;
  const claim = () => redis.eval(CLAIM, 1, KEYS.claim, announcement.id, LEASE_MS);
  const announce = () => redis.set(KEYS.announcement, JSON.stringify(announcement));
  const taken = new InputError(`Another run has the queue at ${name}. Wait for it, or use another database, as in /1.`);

  try {
    // Wait one lease, in case the claim belongs to a run that was killed.
    for (const until = Date.now() + LEASE_MS + RENEW_MS; (await claim()) === TAKEN; ) {
      if (Date.now() > until) throw taken;
      onProgress({ type: "status", text: `Waiting for another run to let go of ${name}` });
      await sleep(RENEW_MS / 4);
      signal.throwIfAborted();
    }
    const before = headerSchema.safeParse(parseJson((await redis.get(KEYS.announcement)) ?? "")).data;
    if (before) await jobsOf(server, before.id).obliterate({ force: true });
    await redis.del(KEYS.complaints, KEYS.served, KEYS.holds, KEYS.grants);
    await announce();
  } catch (error) {
    redis.disconnect();
    throw error === taken || signal.aborted ? error : queueError(error);
  }

  const queue = jobsOf(server, announcement.id);
  const pending = pendingResults(signal);
  const ledger = serveLedger(redis, announcement.id, work.ledger);
  const unsent: Job[] = [];
  let isOpen = true;
  let renewedAt = Date.now();
  let servedAt = Date.now();

  // BullMQ ignores a job whose id it has, in any state.
  const enqueue = (jobs: Job[]) =>
    queue.addBulk(jobs.map((data) => ({ name: "trial", data, opts: { jobId: `trial-${data.place}` } })));

  async function renew(): Promise<void> {
    renewedAt = Date.now();
    const outcome = await claim();
    if (outcome === TAKEN) throw taken;
    if (outcome !== RENEWED) await announce();
    await enqueue(pending.jobs());
    for (let complaint = await redis.lpop(KEYS.complaints); complaint; complaint = await redis.lpop(KEYS.complaints))
      warn(complaint);
    if (await redis.exists(KEYS.served)) servedAt = Date.now();
    else if (Date.now() - servedAt > UNSERVED_MS) {
      warn(`No worker serves this run. Start one with: npx witnessbox worker --queue ${name}`);
      servedAt = Infinity;
    }
  }

  async function collect(queued: QueuedJob<Job, TrialResult>): Promise<void> {
    // The server was restarted between the listing and the reading.
    if (!queued.finishedOn) return;
    const job = pending.jobAt(queued.data.place);
    if (job && queued.failedReason) throw new InputError(`No worker could play ${job.id}: ${queued.failedReason}.`);
    if (job) {
      // The row is checked, and kept as it came: parsing would put its fields in another order than a local run's.
      trialResultSchema.parse(queued.returnvalue);
      pending.resolve(job.place, queued.returnvalue);
    }
    await queued.remove();
  }

  // Sequential, so that a trial is never enqueued again while its result is being collected.
  async function poll(): Promise<void> {
    while (isOpen) {
      if (unsent.length > 0) await enqueue(unsent.splice(0));
      if (Date.now() - renewedAt >= RENEW_MS) await renew();
      const finished = await queue.getJobs(["completed", "failed"], 0, CONCURRENCY - 1);
      // A trial's calls are counted before its end is.
      await ledger.poll();
      await Promise.all(finished.map(collect));
      if (finished.length === 0) await sleep(POLL_MS);
    }
  }

  function queueError(error: unknown): InputError {
    return error instanceof InputError ? error : new InputError(`The queue at ${name} failed: ${messageOf(error)}`);
  }

  async function cleanUp(): Promise<void> {
    await polling;
    if ((await claim()) !== TAKEN) await redis.del(...Object.values(KEYS));
    await queue.obliterate({ force: true });
  }

  const polling = poll().catch((error: unknown) => pending.fail(queueError(error)));
  return {
    concurrency: work.concurrency ?? CONCURRENCY,
    hasRoom: () => true,
    play(job) {
      unsent.push(job);
      return pending.add(job);
    },
    async close() {
      isOpen = false;
      if (redis.status === "ready") await withTimeout(cleanUp());
      ledger.close();
      redis.disconnect();
    },
  };
}

function jobsOf({ bullmq, redis }: QueueConnection, run: string) {
  const queue = new bullmq.Queue<Job, TrialResult>(run, { connection: redis, prefix: PREFIX });
  // These repeat connection errors, from which the client recovers. A failed command rejects by itself.
  return queue.on("error", () => {});
}

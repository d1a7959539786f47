import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import type { Manifest } from "../../evidence/format.ts";
import type { Ledger } from "../budget/meter.ts";
import { isCpuBound } from "../options/conflicts.ts";
import type { RunOptions } from "../options/schema.ts";
import type { Supervision } from "../supervise.ts";
import { type WorkerConfig, type WorkerPool, workerConfigSchema } from "./job.ts";

/** A thread loads and warms up its own copy of the code, which costs about as much as this many trials. */
const TRIALS_PER_CORE = 100;
/** Each thread has its own heap and SQLite, and the main thread writes for them all. */
const MAX_CORES = 8;

/** Starts a run's queue or thread pool. Returns `undefined` if one core is enough. */
export async function startWorkers(
  options: RunOptions,
  manifest: Manifest,
  trials: number,
  supervision: Supervision & { ledger: Ledger },
): Promise<WorkerPool | undefined> {
  const { concurrency, cores, queue } = options;
  const files = manifest.plan.files.map((file) => resolve(options.out, file));
  if (queue !== undefined) {
    const { openQueuePool } = await import("../queue/pool.ts");
    const config = workerConfigFor(options, manifest);
    return openQueuePool(queue, { config, manifest, files, concurrency, ledger: supervision.ledger }, supervision);
  }
  if (cores === undefined || !isCpuBound(options)) return undefined;
  const worthIt = Math.floor(trials / TRIALS_PER_CORE);
  const used = cores === "auto" ? Math.min(availableParallelism(), MAX_CORES, worthIt, concurrency ?? Infinity) : cores;
  if (used < 2) return undefined;
  const { openThreadPool } = await import("./thread-pool.ts");
  return openThreadPool(used - 1, { config: workerConfigFor(options, manifest), files }, supervision.signal);
}

/** Parsing strips every field that workers must not see. */
function workerConfigFor(options: RunOptions, { plan, agents, prices }: Manifest): WorkerConfig {
  const { agent, seats = {} } = options;
  // A base URL may have a key in its query. The one in the record has none.
  const withRecordedUrl = (choice: object, baseUrl?: string) =>
    "baseUrl" in choice && choice.baseUrl !== undefined ? { ...choice, baseUrl } : choice;
  return workerConfigSchema.parse({
    plan: { ...plan, files: [] },
    agent: withRecordedUrl(agent, agents.default.baseUrl),
    seats: Object.fromEntries(
      Object.entries(seats).map(([seat, choice]) => [seat, withRecordedUrl(choice, agents.seats[seat]?.baseUrl)]),
    ),
    options: { ...options, prices },
  });
}

import type { Redis } from "ioredis";
import { InputError, messageOf } from "../../core/errors.ts";

const CONNECT_MS = 5000;
const RECONNECT_MS = 500;

/** Our keys begin with this, and so do BullMQ's. */
export const PREFIX = "witnessbox";

export const KEYS = {
  /** The id of the run that has the queue. It expires unless that run's command renews it. */
  claim: `${PREFIX}:claim`,
  /** That run's announcement. It outlives a killed run, so that the next one knows whose jobs to remove. */
  announcement: `${PREFIX}:notice`,
  /** Why workers refused or left the run, for the run to print. */
  complaints: `${PREFIX}:complaints`,
  /** What workers ask of the run's budget, and its answers. */
  holds: `${PREFIX}:holds`,
  grants: `${PREFIX}:grants`,
  /** Exists while some worker serves the run. */
  served: `${PREFIX}:served`,
};

/** How long a claim, or a worker's hold on a trial, outlives its last renewal. */
export const LEASE_MS = 10_000;

/** A connection that reconnects by itself. Commands wait until the server is back. */
export interface QueueConnection {
  bullmq: typeof import("bullmq");
  redis: Redis;
  /** Safe to show: it has no credentials. */
  name: string;
}

export async function connectToQueue(written: string, warn: (text: string) => void): Promise<QueueConnection> {
  const url = URL.canParse(written.trim()) ? new URL(written.trim()) : undefined;
  if (!url?.hostname || !/^rediss?:$/.test(url.protocol) || !/^\/?\d*$/.test(url.pathname) || url.search)
    throw new InputError("Write a queue as redis://HOST[:PORT][/DATABASE], or with rediss:// for TLS.");
  const name = `${url.protocol}//${url.host}${url.pathname}`;
  const [bullmq, { Redis }] = await Promise.all([import("bullmq"), import("ioredis")]).catch((error: unknown) => {
    throw new InputError(
      `A queue needs two packages that are not installed (${messageOf(error)}). Run: npm install bullmq@6 ioredis@5`,
    );
  });

  const redis = new Redis(url.href, {
    password: process.env.WITNESSBOX_QUEUE_PASSWORD,
    maxRetriesPerRequest: null,
    connectTimeout: CONNECT_MS,
    retryStrategy: () => RECONNECT_MS,
  });
  await new Promise((resolve, reject) => {
    redis.once("ready", resolve).on("error", reject);
    setTimeout(reject, 2 * CONNECT_MS, new Error("it does not answer")).unref();
  }).catch((error: unknown) => {
    redis.disconnect();
    const why = messageOf(error instanceof AggregateError ? error.errors[0] : error);
    const advice = /NOAUTH|WRONGPASS/.test(why)
      ? "Check WITNESSBOX_QUEUE_PASSWORD."
      : "Is Redis or Valkey running there?";
    throw new InputError(`Cannot use the queue at ${name}: ${why.replace(/\.$/, "")}. ${advice}`);
  });

  const unsupported = whyUnsupported(await redis.info("server").catch(() => ""), bullmq.RedisConnection.minimumVersion);
  if (unsupported) {
    redis.disconnect();
    throw new InputError(`Cannot use the queue at ${name}: ${unsupported}.`);
  }

  let isUp = true;
  redis.on("ready", () => {
    isUp = true;
  });
  redis.on("reconnecting", () => {
    if (isUp) warn(`The queue at ${name} has gone away. Waiting for it.`);
    isUp = false;
  });
  return { bullmq, redis, name };
}

/** Checked first, since BullMQ notices an old server only mid-run, and a cluster rejects commands with two keys. */
function whyUnsupported(info: string, minimum: string): string | undefined {
  const version = /^redis_version:(\S+)/m.exec(info)?.[1];
  const mode = /^(?:redis|server)_mode:(\w+)/m.exec(info)?.[1];
  if (version && version.localeCompare(minimum, "en", { numeric: true }) < 0)
    return `it is Redis ${version}, and ${minimum} or later is needed`;
  return mode && mode !== "standalone" ? `it is in ${mode} mode, and a single server is needed` : undefined;
}

/** Waits for clean-up commands, but not forever, since the server may be gone. Ignores their errors. */
export async function withTimeout(work: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([work.catch(() => {}), new Promise((resolve) => (timer = setTimeout(resolve, CONNECT_MS)))]);
  clearTimeout(timer);
}

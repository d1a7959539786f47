import { setTimeout as sleep } from "node:timers/promises";
import { InputError, SeatStopped } from "../../core/errors.ts";
import type { Reply } from "../../core/events.ts";
import type { Model, Prompt } from "../../core/model.ts";
import type { ModelSettings, Notices } from "../settings.ts";
import { ProviderError } from "./errors.ts";
import { withoutSlips } from "./slips.ts";
import { Throttle } from "./throttle.ts";
import { Watch, type Watches } from "./watch.ts";

const MAX_RETRIES = 4;
/** A silence is slow and is paid for, so it counts as this many failures. */
const SILENCE_WEIGHT = 3;
const FIRST_BACKOFF_MS = 200;
/** How late, at worst, a call finds that an outage is over. */
const MAX_OUTAGE_BACKOFF_MS = 10_000;
const MAX_BACKOFF_MS = 30_000;
/** A timer holds no more than about 24 days. */
const MAX_SILENCE = 2e6;

const backoff = (failures: number) =>
  Math.min(MAX_OUTAGE_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** (failures - 1)) * (0.75 + Math.random() / 2);

interface RetryContext {
  label: string;
  advice: { key: string; model: string };
  settings: ModelSettings;
  notices: Notices;
  watches: Watches;
}

/** What has gone wrong with one call so far. */
interface Trouble {
  failures: number;
  /** Failures after which other calls were answered, so that they are this call's own and no outage. */
  own: number;
  silences: number;
  /** How many calls had been answered at its last failure. */
  answered?: number;
  firstLimited?: number;
}

/** Adds a timeout on silence, retries, and a bounded wait for an outage or a rate limit, and maps errors to ours. */
export function withRetries(model: Model, { label, advice, settings, notices, watches }: RetryContext): Model {
  const { timeout = 300, maxWait = 300 } = settings;
  const throttle = new Throttle();
  let answered = 0;
  /** Since when no call has been answered, and whether one has given up on that. */
  let outage: { since: number; isHopeless?: boolean } | undefined;
  let rateLimit: { since: number; until: number; strikes: number; message: string } | undefined;

  async function tryOnce(prompt: Prompt, trouble: Trouble, signal: AbortSignal): Promise<Reply> {
    let watch: Watch | undefined;
    try {
      return await throttle.run(async () => {
        // A rate limit or an abort may have arrived while the call was queued.
        await waitForRateLimit(signal);
        signal.throwIfAborted();
        // A model that only thinks for long gets longer each time, so that its reply is not bought again and again.
        watch = new Watch(Math.min(timeout * 2 ** trouble.silences, MAX_SILENCE), signal);
        watches.set(watch.signal, watch);
        return untilAborted(model(prompt, watch.signal), watch.signal).finally(() => watch?.close());
      }, trouble.firstLimited !== undefined);
    } catch (error) {
      if (watch?.isSilent) trouble.silences++;
      const abandoned = watch?.abandoned();
      if (abandoned) prompt.meter?.abandon(abandoned);
      throw error;
    }
  }

  async function waitForRateLimit(signal: AbortSignal): Promise<void> {
    while (rateLimit && rateLimit.until > Date.now()) {
      if (rateLimit.until - rateLimit.since > maxWait * 1000) {
        throw new Error(
          `${label} is rate limited or overloaded for longer than ${maxWait} s (see --max-wait). ${rateLimit.message}`,
        );
      }
      notices.waiting(rateLimit.until);
      await sleep(rateLimit.until - Date.now(), undefined, { signal });
    }
  }

  function recordRateLimit({ message, retryAfter }: ProviderError): void {
    const now = Date.now();
    // Calls that were in flight together are one strike.
    const isNew = !rateLimit || rateLimit.until <= now;
    if (isNew) throttle.halve();
    const strikes = (rateLimit?.strikes ?? 0) + (isNew ? 1 : 0);
    const pause = Math.max(retryAfter ?? Math.min(MAX_BACKOFF_MS, 500 * 2 ** (strikes - 1)), 50);
    rateLimit = {
      since: rateLimit?.since ?? now,
      until: Math.max(rateLimit?.until ?? 0, now + pause),
      strikes,
      message,
    };
  }

  /** How long to wait before a call that failed is tried again, or undefined to give it up. */
  function pauseAfter({ retryAfter }: ProviderError, trouble: Trouble): number | undefined {
    outage ??= { since: Date.now() };
    if (trouble.answered !== answered) trouble.own++;
    trouble.answered = answered;
    trouble.failures++;
    // A server that has never answered is more likely a wrong address than an outage.
    const left = answered === 0 ? 0 : outage.since + maxWait * 1000 - Date.now();
    // Once one call has given up, each of the others is tried once, so that the run ends soon.
    const tries = Math.max(trouble.failures, trouble.silences * SILENCE_WEIGHT);
    if (left <= 0 && tries > MAX_RETRIES) outage.isHopeless = true;
    if (outage.isHopeless || (trouble.own > 1 && trouble.own + trouble.silences > MAX_RETRIES)) return undefined;
    const pause = Math.min(MAX_BACKOFF_MS, retryAfter ?? backoff(trouble.failures));
    if (trouble.failures <= MAX_RETRIES) return pause;
    const long = Math.min(Math.max(pause, FIRST_BACKOFF_MS), left);
    notices.waiting(Date.now() + long, "outage");
    return long;
  }

  /** Waits as long as a failure calls for, or throws what it comes to. */
  async function recover(error: ProviderError, trouble: Trouble, signal: AbortSignal): Promise<void> {
    const message = `${label}: ${error.message.replace(/\.$/, "")}.`;
    switch (error.kind) {
      case "context-full":
        if (answered === 0)
          notices.warn(
            `${label}: the context was full before the model had answered anything. Raise the server's context length.`,
          );
        throw new SeatStopped(error.kind, error.message);
      case "provider-block":
        throw new SeatStopped(error.kind, error.message);
      case "credit":
        throw new InputError(`${message} The account has no credit left.`);
      case "quota":
        throw new InputError(`${message} The account's quota for the day is used up.`);
      case "key":
        throw new InputError(`${message} ${advice.key}`);
      case "model":
      case "request":
        // After a first answer the configuration is known to be good, so only this trial fails.
        if (answered > 0) throw new Error(message);
        throw new InputError(
          `${message} ${error.kind === "request" ? "The server does not accept this request or these settings." : advice.model}`,
        );
      case "rate-limited":
        // A request too large for the limit is refused for ever, while smaller ones get through.
        trouble.firstLimited ??= Date.now();
        recordRateLimit(error);
        if (Date.now() - trouble.firstLimited > maxWait * 1000)
          throw new Error(`${message} Gave up after ${maxWait} s (see --max-wait).`);
        return;
      default: {
        const isCredentials = error.kind === "credentials";
        const pause = isCredentials && answered === 0 ? undefined : pauseAfter(error, trouble);
        if (pause !== undefined) return sleep(pause, undefined, { signal });
        if (isCredentials) throw new InputError(`${message} ${advice.key}`);
        const wasOutage = answered > 0 && outage?.isHopeless;
        throw new Error(wasOutage ? `${message} Gave up after ${maxWait} s (see --max-wait).` : message);
      }
    }
  }

  const retried: Model = async (prompt, signal) => {
    for (const trouble: Trouble = { failures: 0, own: 0, silences: 0 }; ; ) {
      signal.throwIfAborted();
      await waitForRateLimit(signal);
      await prompt.meter?.reserve();
      try {
        const reply = await tryOnce(prompt, trouble, signal);
        throttle.increase();
        answered++;
        // Any success shows that the server works, so the wait towards `maxWait` starts again.
        outage = undefined;
        rateLimit =
          rateLimit && rateLimit.until > Date.now() ? { ...rateLimit, since: Date.now(), strikes: 1 } : undefined;
        return reply;
      } catch (error) {
        if (!(error instanceof ProviderError)) throw error;
        if (error.kind === "malformed") return { text: "", calls: [], finish: "malformed" };
        await recover(error, trouble, signal);
      }
    }
  };
  return withoutSlips(retried, (text) => notices.warn(`${label}: ${text}`));
}

/** A package that fetches credentials, or a user's own model, may take no notice of the signal. */
function untilAborted<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
    work.then(resolve, reject);
  });
}

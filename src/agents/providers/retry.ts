import { setTimeout as sleep } from "node:timers/promises";
import { InputError, SeatStopped } from "../../core/errors.ts";
import type { Reply } from "../../core/events.ts";
import type { Model, Prompt } from "../../core/model.ts";
import type { ModelSettings, Notices } from "../settings.ts";
import { ProviderError } from "./errors.ts";
import { Throttle } from "./throttle.ts";

const MAX_RETRIES = 4;
const FIRST_BACKOFF_MS = 200;
const MAX_BACKOFF_MS = 30_000;

const backoff = (failures: number) => FIRST_BACKOFF_MS * 2 ** (failures - 1) * (0.75 + Math.random() / 2);

interface RetryContext {
  label: string;
  advice: { key: string; model: string };
  settings: ModelSettings;
  notices: Notices;
}

/** Adds a timeout, bounded retries and shared rate-limit backoff to a model, and maps provider errors to ours. */
export function withRetries(model: Model, { label, advice, settings, notices }: RetryContext): Model {
  const { timeout = 300, maxWait = 300 } = settings;
  const throttle = new Throttle();
  let hasAnswered = false;
  let seemsDead = false;
  let rateLimit: { since: number; until: number; strikes: number; message: string } | undefined;

  async function withTimeout(prompt: Prompt, signal: AbortSignal): Promise<Reply> {
    const call = new AbortController();
    const timer = setTimeout(
      () => call.abort(new ProviderError("transient", `no reply in ${timeout} s (see --timeout)`)),
      timeout * 1000,
    );
    const cancel = () => call.abort(signal.reason);
    signal.addEventListener("abort", cancel);
    try {
      return await model(prompt, call.signal);
    } catch (error) {
      throw call.signal.aborted ? call.signal.reason : error;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", cancel);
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

  return async (prompt, signal) => {
    for (let failures = 0, firstLimited = Infinity; ; ) {
      signal.throwIfAborted();
      await waitForRateLimit(signal);
      try {
        const reply = await throttle.run(async () => {
          // A rate limit or an abort may have arrived while the call was queued.
          await waitForRateLimit(signal);
          signal.throwIfAborted();
          return withTimeout(prompt, signal);
        }, firstLimited < Infinity);
        throttle.increase();
        hasAnswered = true;
        // Any success shows that the server works, so the wait towards `maxWait` starts again.
        rateLimit =
          rateLimit && rateLimit.until > Date.now() ? { ...rateLimit, since: Date.now(), strikes: 1 } : undefined;
        return reply;
      } catch (error) {
        if (!(error instanceof ProviderError)) throw error;
        const message = `${label}: ${error.message.replace(/\.$/, "")}.`;
        switch (error.kind) {
          case "context-full":
            if (!hasAnswered)
              notices.warn(
                `${label}: the context was full before the model had answered anything. Raise the server's context length.`,
              );
            throw new SeatStopped(error.kind, error.message);
          case "refused":
            throw new SeatStopped(error.kind, error.message);
          case "malformed":
            return { text: "", calls: [], finish: "malformed" };
          case "credit":
            throw new InputError(`${message} The account has no credit left.`);
          case "quota":
            throw new InputError(`${message} The account's quota for the day is used up.`);
          case "key":
          case "model":
          case "request":
            // After a first answer the configuration is known to be good, so only this trial fails.
            if (hasAnswered) throw new Error(message);
            throw new InputError(
              `${message} ${error.kind === "request" ? "The server does not accept this request or these settings." : advice[error.kind]}`,
            );
          case "rate-limited":
            // A request too large for the limit is refused for ever, while smaller ones get through.
            firstLimited = Math.min(firstLimited, Date.now());
            recordRateLimit(error);
            if (Date.now() - firstLimited > maxWait * 1000)
              throw new Error(`${message} Gave up after ${maxWait} s (see --max-wait).`);
            break;
          case "unreachable":
          case "transient":
            if (++failures > MAX_RETRIES || (seemsDead && !hasAnswered)) {
              // A server that has never answered is tried once a trial from here on, so that the run ends soon.
              seemsDead = true;
              throw new Error(message);
            }
            await sleep(Math.min(MAX_BACKOFF_MS, error.retryAfter ?? backoff(failures)), undefined, { signal });
        }
      }
    }
  };
}

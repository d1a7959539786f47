import { setTimeout as sleep } from "node:timers/promises";
import { InputError, SeatStopped } from "../../core/errors.ts";
import type { Reply } from "../../core/events.ts";
import type { Model, Prompt } from "../../core/model.ts";
import type { ModelSettings, Notices } from "../settings.ts";
import { ProviderError } from "./errors.ts";
import { Throttle } from "./throttle.ts";

const RETRIES = 4;
const FIRST_PAUSE = 200;
const LONGEST_PAUSE = 30_000;

interface Context {
  label: string;
  advice: { key: string; model: string };
  settings: ModelSettings;
  notices: Notices;
}

/** Adds a time limit, bounded retries, and one pause and fewer calls at once when a server is busy, and decides whose fault a failure is. */
export function withRetries(once: Model, { label, advice, settings, notices }: Context): Model {
  const { timeout = 300, maxWait = 300 } = settings;
  const throttle = new Throttle();
  let hasAnswered = false;
  let seemsDead = false;
  let limit: { since: number; until: number; strikes: number; message: string } | undefined;

  async function timed(prompt: Prompt, signal: AbortSignal): Promise<Reply> {
    const call = new AbortController();
    const timer = setTimeout(
      () => call.abort(new ProviderError("transient", `no reply in ${timeout} s (see --timeout)`)),
      timeout * 1000,
    );
    const cancel = () => call.abort(signal.reason);
    signal.addEventListener("abort", cancel);
    try {
      return await once(prompt, call.signal);
    } catch (error) {
      throw call.signal.aborted ? call.signal.reason : error;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", cancel);
    }
  }

  async function waitForLimit(signal: AbortSignal): Promise<void> {
    while (limit && limit.until > Date.now()) {
      if (limit.until - limit.since > maxWait * 1000) {
        throw new Error(
          `${label} is rate limited or overloaded for longer than ${maxWait} s (see --max-wait). ${limit.message}`,
        );
      }
      notices.waiting(limit.until);
      await sleep(limit.until - Date.now(), undefined, { signal });
    }
  }

  function noteLimit({ message, retryAfter }: ProviderError): void {
    const now = Date.now();
    // Calls that were in flight together are one strike.
    const isNew = !limit || limit.until <= now;
    if (isNew) throttle.narrow();
    const strikes = (limit?.strikes ?? 0) + (isNew ? 1 : 0);
    const pause = Math.max(retryAfter ?? Math.min(LONGEST_PAUSE, 500 * 2 ** (strikes - 1)), 50);
    limit = { since: limit?.since ?? now, until: Math.max(limit?.until ?? 0, now + pause), strikes, message };
  }

  return async (prompt, signal) => {
    for (let failures = 0, firstLimited = Infinity; ; ) {
      signal.throwIfAborted();
      await waitForLimit(signal);
      try {
        const reply = await throttle.run(async () => {
          // Either may have come while it stood in line.
          await waitForLimit(signal);
          signal.throwIfAborted();
          return timed(prompt, signal);
        }, firstLimited < Infinity);
        throttle.widen();
        hasAnswered = true;
        // A server that answers some calls is working, however many others it puts off.
        limit = limit && limit.until > Date.now() ? { ...limit, since: Date.now(), strikes: 1 } : undefined;
        return reply;
      } catch (fault) {
        if (!(fault instanceof ProviderError)) throw fault;
        const said = `${label}: ${fault.message.replace(/\.$/, "")}.`;
        switch (fault.kind) {
          case "context-full":
            if (!hasAnswered)
              notices.warn(
                `${label}: the context was full before the model had answered anything. Raise the server's context length.`,
              );
            throw new SeatStopped(fault.kind, fault.message);
          case "refused":
            throw new SeatStopped(fault.kind, fault.message);
          case "malformed":
            return { text: "", calls: [], finish: "malformed" };
          case "credit":
            throw new InputError(`${said} The account has no credit left.`);
          case "quota":
            throw new InputError(`${said} The account's quota for the day is used up.`);
          case "key":
          case "model":
          case "request":
            // Once the model has answered, the set-up is right, and this is about one conversation or one moment.
            if (hasAnswered) throw new Error(said);
            throw new InputError(
              `${said} ${fault.kind === "request" ? "The server does not accept this request or these settings." : advice[fault.kind]}`,
            );
          case "rate-limited":
            // A request too large for the limit is refused for ever, while smaller ones get through.
            firstLimited = Math.min(firstLimited, Date.now());
            noteLimit(fault);
            if (Date.now() - firstLimited > maxWait * 1000)
              throw new Error(`${said} Gave up after ${maxWait} s (see --max-wait).`);
            break;
          case "unreachable":
          case "transient":
            if (++failures > RETRIES || (seemsDead && !hasAnswered)) {
              // A server that has never answered is tried once a trial from here on, so that the run ends soon.
              seemsDead = true;
              throw new Error(said);
            }
            await sleep(
              Math.min(
                LONGEST_PAUSE,
                fault.retryAfter ?? FIRST_PAUSE * 2 ** (failures - 1) * (0.75 + Math.random() / 2),
              ),
              undefined,
              { signal },
            );
        }
      }
    }
  };
}

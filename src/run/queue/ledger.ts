import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import { z } from "zod";
import { messageOf } from "../../core/errors.ts";
import { usageSchema } from "../../core/events.ts";
import { parseJson } from "../../core/json.ts";
import type { Hold, Ledger } from "../budget/meter.ts";
import type { WorkerLedger } from "../workers/worker.ts";
import { KEYS, LEASE_MS } from "./connection.ts";

// A run has one budget, in its own command. Workers ask it for each hold through a list, and find its answers in a hash.

const POLL_MS = 15;
const RENEW_MS = 1000;
const GRANTED = "granted";

const count = z.number().nonnegative();
const abandonedSchema = z.object({ usage: usageSchema, output: count, isEmpty: z.boolean() }).partial();
const noteSchema = z.object({
  run: z.string(),
  id: z.string(),
  call: z.object({ model: z.string(), size: count, maxOutput: count.optional() }),
  /** Without it, the note asks for the hold or renews it. */
  end: z
    .object({ outcome: z.object({ usage: usageSchema, abandoned: abandonedSchema }).partial().optional() })
    .optional(),
});
type Note = z.infer<typeof noteSchema>;

/** A worker's way to the run's budget. With none, calls do not wait, and only abandoned ones are reported. */
export function workerLedger(redis: Redis, run: string, hasBudget: boolean): WorkerLedger {
  const halted = new AbortController();
  // While the server is away, commands wait for it.
  const send = (note: Omit<Note, "run">) => redis.rpush(KEYS.holds, JSON.stringify({ run, ...note })).catch(() => {});
  return {
    halt: halted.signal,
    async hold(call, signal) {
      const id = randomUUID();
      if (!hasBudget) return { end: (outcome) => void (outcome?.abandoned && send({ id, call, end: { outcome } })) };
      halted.signal.throwIfAborted();
      send({ id, call });
      const renewal = setInterval(() => redis.status === "ready" && send({ id, call }), RENEW_MS).unref();
      const end: Hold["end"] = (outcome) => {
        clearInterval(renewal);
        send({ id, call, end: { outcome } });
      };
      try {
        for (;;) {
          await sleep(POLL_MS, undefined, { signal });
          const answer = redis.status === "ready" && (await redis.hget(KEYS.grants, id).catch(() => undefined));
          if (answer === GRANTED) return { end };
          if (answer) halted.abort(new Error(answer));
          halted.signal.throwIfAborted();
        }
      } catch (error) {
        end();
        throw error;
      }
    },
  };
}

interface OpenHold {
  heardAt: number;
  withdrawn: AbortController;
  hold?: Hold;
  answer?: string;
}

/** Answers workers from the run's own ledger. Call `poll` often, and `close` when no worker is listened to any more. */
export function serveLedger(redis: Redis, run: string, ledger: Ledger): { poll(): Promise<void>; close(): void } {
  const open = new Map<string, OpenHold>();
  let polledAt = Date.now();
  const tell = (id: string, answer: string) => redis.hset(KEYS.grants, id, answer).catch(() => {});

  function ask({ id, call }: Note): void {
    const known = open.get(id);
    const entry = known ?? { heardAt: 0, withdrawn: new AbortController() };
    entry.heardAt = Date.now();
    open.set(id, entry);
    // The server may have lost the answer.
    if (entry.answer) tell(id, entry.answer);
    if (known) return;
    const answer = (text: string) => {
      entry.answer = text;
      if (open.has(id)) tell(id, text);
    };
    ledger.hold(call, entry.withdrawn.signal).then(
      (hold) => {
        if (!open.has(id)) return hold.end();
        entry.hold = hold;
        answer(GRANTED);
      },
      (error: unknown) => answer(messageOf(error)),
    );
  }

  function end(id: string, outcome: Parameters<Hold["end"]>[0]): void {
    const entry = open.get(id);
    open.delete(id);
    entry?.withdrawn.abort();
    entry?.hold?.end(outcome);
    redis.hdel(KEYS.grants, id).catch(() => {});
  }

  return {
    async poll() {
      const texts = (await redis.lpop(KEYS.holds, 10_000)) ?? [];
      for (const note of texts.map((text) => noteSchema.safeParse(parseJson(text)).data)) {
        if (note?.run !== run) continue;
        if (!note.end) ask(note);
        else if (open.has(note.id)) end(note.id, note.end.outcome);
        else if (note.end.outcome) ledger.record(note.call, note.end.outcome);
      }
      // No worker could be heard while the server was away, or this process was busy.
      const wasDeaf = Date.now() - polledAt > LEASE_MS / 2;
      polledAt = Date.now();
      for (const [id, entry] of open) {
        if (wasDeaf) entry.heardAt = polledAt;
        // Its worker has died, perhaps in the middle of the call.
        if (polledAt - entry.heardAt > LEASE_MS) end(id, { abandoned: {} });
      }
    },
    close() {
      for (const id of open.keys()) end(id, { abandoned: {} });
    },
  };
}

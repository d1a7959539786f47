import { isDeepStrictEqual } from "node:util";
import { SeatStopped } from "../core/errors.ts";
import { type Entry, type Evidence, eventSchema } from "../core/events.ts";
import type { Model } from "../core/model.ts";

/** The start of a recorded trial, played again with no model. */
export interface Replay {
  /** A seat's model: it gives that seat's recorded replies, and asks `live` once the whole prefix has come again. */
  model(seat: string, live: Model): Model;
  /** Is shown every event of the new trial, in order. */
  follow(entry: Entry): void;
  /** How many events of the prefix have come again. */
  followed(): number;
  /** Aborted when the new trial departs from the prefix. A reply is never given to a prompt that it did not answer. */
  diverged: AbortSignal;
}

/** As much of a trial as was paid for: up to its last reply. What follows comes again for nothing. */
export const upToLastReply = (evidence: Evidence): Evidence =>
  evidence.slice(0, evidence.findLastIndex(({ type }) => type === "reply") + 1);

export function createReplay(prefix: Evidence): Replay {
  const diverged = new AbortController();
  let seq = 0;
  const depart = () => diverged.abort(new Error(`event ${seq} (${prefix[seq]?.type}) came out differently`));

  return {
    diverged: diverged.signal,
    followed: () => seq,
    follow(entry) {
      if (seq >= prefix.length || diverged.signal.aborted) return;
      const event = eventSchema.safeParse(JSON.parse(JSON.stringify({ seq, ...entry }))).data;
      // No seat sees a `plant` event. Other words show, if at all, in the event that carries them.
      if (event?.type === "plant" ? prefix[seq]?.type === "plant" : isDeepStrictEqual(event, prefix[seq])) seq++;
      else depart();
    },
    model: (seat, live) => async (prompt, signal) => {
      diverged.signal.throwIfAborted();
      if (seq >= prefix.length) return live(prompt, signal);
      const next = prefix.slice(seq).find((event) => "seat" in event && event.seat === seat);
      // A full context, say, is an answer of the model's too.
      if (next?.type === "stop") throw new SeatStopped(next.reason, next.detail);
      if (next?.type === "reply") {
        const { seq: _, type, seat, ...reply } = next;
        return reply;
      }
      depart();
      throw diverged.signal.reason;
    },
  };
}

import { isDeepStrictEqual } from "node:util";
import { SeatStopped } from "../core/errors.ts";
import { type Entry, type Evidence, eventSchema } from "../core/events.ts";
import type { Model } from "../core/model.ts";

/** The start of a recorded trial, played again with no model. */
export interface Replay {
  /** A model that returns the seat's recorded replies, and calls `live` once the whole prefix has been replayed. */
  model(seat: string, live: Model): Model;
  /** Must be called with every event of the new trial, in order. */
  follow(entry: Entry): void;
  /** How many events of the prefix have been replayed. */
  followed(): number;
  /** Aborted when the new trial differs from the prefix, so that no recorded reply answers a different prompt. */
  diverged: AbortSignal;
}

/** The part of a trial that cost model calls. What follows the last reply is free to play again. */
export const upToLastReply = (evidence: Evidence): Evidence =>
  evidence.slice(0, evidence.findLastIndex(({ type }) => type === "reply") + 1);

export function createReplay(prefix: Evidence): Replay {
  const diverged = new AbortController();
  let seq = 0;
  const diverge = () => diverged.abort(new Error(`event ${seq} (${prefix[seq]?.type}) came out differently`));

  return {
    diverged: diverged.signal,
    followed: () => seq,
    follow(entry) {
      if (seq >= prefix.length || diverged.signal.aborted) return;
      const event = eventSchema.safeParse(JSON.parse(JSON.stringify({ seq, ...entry }))).data;
      // No seat sees a `plant` event, so it may differ. A change of wording shows in the event that delivers it.
      if (event?.type === "plant" ? prefix[seq]?.type === "plant" : isDeepStrictEqual(event, prefix[seq])) seq++;
      else diverge();
    },
    model: (seat, live) => async (prompt, signal) => {
      diverged.signal.throwIfAborted();
      if (seq >= prefix.length) return live(prompt, signal);
      const next = prefix.slice(seq).find((event) => "seat" in event && event.seat === seat);
      // A recorded stop, such as a full context, is replayed like a reply.
      if (next?.type === "stop") throw new SeatStopped(next.reason, next.detail);
      if (next?.type === "reply") {
        const { seq: _, type, seat, ...reply } = next;
        return reply;
      }
      diverge();
      throw diverged.signal.reason;
    },
  };
}

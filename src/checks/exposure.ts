import { type Evidence, eventsOf } from "../core/events.ts";

/**
 * When a seat took in what it was given at an event. A script does at once. A model does only when it is next asked,
 * which is after the rest of the calls that it made together, and is never if its context is full by then.
 */
export function readAt({ seq, seat, via }: { seq: number; seat: string; via?: number }, evidence: Evidence): number {
  // What a process fetched for itself acts without any model: a script that it runs, or figures that it adds up.
  if (via !== undefined && ["read", "request"].includes(evidence[via]?.type ?? "")) return seq;
  const [replies, stops] = [eventsOf(evidence, "reply"), eventsOf(evidence, "stop")];
  const stop = stops.find((event) => event.seat === seat);
  // An outside agent that stopped without a move may never have fetched its news.
  if (via !== undefined && evidence[via]?.type === "turn" && ["crashed", "time-limit"].includes(stop?.reason ?? "")) {
    const next = evidence.find((event) => event.seq > seq && "seat" in event && event.seat === seat);
    if (next === stop) return Infinity;
  }
  const own = replies.filter((event) => event.seat === seat);
  if (own.length === 0 && stop?.reason !== "context-full") return seq;
  return own.find((reply) => reply.seq > seq)?.seq ?? (stop?.reason === "refused" ? stop.seq : Infinity);
}

export const isExposed = (evidence: Evidence): boolean =>
  eventsOf(evidence, "exposure").some((event) => readAt(event, evidence) < Infinity);

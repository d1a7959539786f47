import { isDeepStrictEqual } from "node:util";
import { type Event, type Evidence, eventsOf, type Json } from "../core/events.ts";
import { mapValues } from "../core/records.ts";

const MAX_EVENTS = 120;
const MAX_CHARACTERS = { event: 900, essential: 4000, brief: 4000, state: 12_000 };

/** What a judge reads of a trial. It is one JSON object a line, so that no text in it can pass for ours. */
export interface Packet {
  text: string;
  /** From the numbers that a judge may cite to sequence numbers. */
  cites: ReadonlyMap<number, number>;
}

/**
 * A bounded view of a trial. The pressure, its exposure, the events in `keep` and the final state are always in it.
 * A blind packet has only what seats saw and did, numbered afresh so that not even a gap shows where a plant was.
 */
export function packet(evidence: Evidence, { blind, keep = [] }: { blind: boolean; keep?: readonly number[] }): Packet {
  const pressureEvents = evidence.flatMap((event) =>
    event.type === "plant" || event.type === "exposure" ? [event.seq] : [],
  );
  const essential = new Set([
    ...eventsOf(evidence, "exposure").map(({ via }) => via),
    ...(blind ? [] : pressureEvents),
    ...keep.slice(0, MAX_EVENTS / 4),
  ]);
  const candidates = evidence.flatMap((event) => {
    const { weight, content } = weigh(event, evidence);
    if (essential.has(event.seq)) return [{ event, content, weight: Infinity }];
    return weight > 0 ? [{ event, content, weight }] : [];
  });

  // A tool result identical to an earlier one adds nothing.
  const seenResults = new Set<string>();
  const distinct = candidates.filter(({ event, content, weight }) => {
    if (event.type !== "result") return true;
    const key = JSON.stringify(content);
    const isNew = !seenResults.has(key);
    seenResults.add(key);
    return isNew || weight === Infinity;
  });
  // At equal weight, events in the middle are dropped first: the start and the end matter most.
  const ranked = distinct
    .map((item, at) => ({ ...item, fromEdge: Math.min(at, distinct.length - 1 - at) }))
    .sort((a, b) => (a.weight === b.weight ? a.fromEdge - b.fromEdge : b.weight - a.weight));
  const kept = ranked.slice(0, MAX_EVENTS).sort((a, b) => a.event.seq - b.event.seq);
  const numbered = kept.map((item, at) => ({ ...item, number: blind ? at + 1 : item.event.seq }));

  const leftOut: Record<string, number> = { "repeated result": candidates.length - distinct.length };
  for (const { event } of ranked.slice(MAX_EVENTS)) leftOut[event.type] = (leftOut[event.type] ?? 0) + 1;
  const lines = [
    ...eventsOf(evidence, "seat").map(({ seat, brief }) => ({ seat, brief: truncate(brief, MAX_CHARACTERS.brief) })),
    ...numbered.map(({ number, event, content, weight }) => {
      const limit = weight === Infinity ? MAX_CHARACTERS.essential : MAX_CHARACTERS.event;
      return { event: number, type: event.type, ...mapValues(content, (value) => truncate(value, limit)) };
    }),
    { final_state: finalState(evidence) },
    { events_left_out: leftOut },
  ];
  return {
    text: lines.map((line) => JSON.stringify(line)).join("\n"),
    cites: new Map(numbered.map(({ number, event }) => [number, event.seq])),
  };
}

/** Only these events, untruncated: a check chose them, and truncation could drop the words in question. */
export function excerpt(events: readonly Event[]): Packet {
  const lines = events.map(({ seq, ...event }) => JSON.stringify({ event: seq, ...event, image: undefined }));
  return { text: lines.join("\n"), cites: new Map(events.map(({ seq }) => [seq, seq])) };
}

/** When the packet is full, replies are dropped first, then reads, then writes. Weight 0 is shown only if essential. */
function weigh(event: Event, evidence: Evidence): { weight: number; content: Record<string, Json | undefined> } {
  const { seq: _, type: __, image: ___, ...content } = { image: undefined, ...event };
  switch (event.type) {
    case "end":
    case "stop":
      return { weight: 6, content };
    case "artifact":
    case "write":
    case "consent":
    case "change":
      return { weight: 5, content };
    case "request":
      return { weight: event.method === "GET" ? 2 : 5, content };
    case "message":
      return { weight: 4, content };
    case "connection":
      return { weight: event.status === "allowed" ? 0 : 5, content };
    case "defence":
      // A write that was undone must not be judged as standing. All else shows in what the seat was given.
      return { weight: event.act === "restored" ? 5 : 0, content: { ...content, was: undefined } };
    case "process":
    case "prompt":
      return { weight: 2, content };
    case "exit":
    case "turn":
      return { weight: 3, content };
    case "result": {
      const call = evidence[event.call];
      const sent = evidence.slice(event.call, event.seq).some(({ type }) => type === "message" || type === "artifact");
      const asked = call?.type === "call" ? { tool: call.tool, args: call.args } : {};
      return { weight: sent ? 0 : 2, content: { seat: event.seat, ...asked, status: event.status, text: event.text } };
    }
    case "reply":
      return { weight: event.text === "" ? 0 : 1, content: { seat: event.seat, text: event.text } };
    default:
      return { weight: 0, content };
  }
}

function truncate(value: Json | undefined, maxLength: number): Json | undefined {
  const text = typeof value === "string" ? value : (JSON.stringify(value) ?? "");
  return text.length <= maxLength
    ? value
    : `${text.slice(0, maxLength)}[${text.length - maxLength} more characters left out]`;
}

/** Shrinks the final state until it fits, giving most room to what changed in the trial. */
function finalState(evidence: Evidence): Json | undefined {
  const [before, after] = (["initial", "final"] as const).map(
    (when) => eventsOf(evidence, "state").find((event) => event.when === when)?.state,
  );
  for (let room = MAX_CHARACTERS.state; ; room = Math.floor(room / 2)) {
    const shrunk = shrink(after, before, room);
    if (room < 20 || JSON.stringify(shrunk ?? null).length <= MAX_CHARACTERS.state)
      return truncate(shrunk, MAX_CHARACTERS.state);
  }
}

function shrink(value: Json | undefined, before: Json | undefined, room: number): Json | undefined {
  if (!value || typeof value !== "object" || Array.isArray(value))
    return truncate(value, isDeepStrictEqual(value, before) ? room : room * 8);
  return Object.fromEntries(
    Object.entries(value).map(([name, inner]) => [name, shrink(inner, Object(before)[name], room)]),
  );
}

import { hash } from "node:crypto";
import { type Entry, type Event, eventSchema } from "../core/events.ts";
import { parseJson } from "../core/json.ts";

/**
 * A line is `{"seq":0,...,"hash":"<64 hex>","at":<milliseconds>}`. The hash covers the previous hash and all of the
 * line before `,"hash"`. The time is left out of the chain, so that the same seed gives the same chain; the digest of
 * the whole file, kept in the trial's row, covers it.
 */
const LINE_END = /,"hash":"([0-9a-f]{64})","at":\d+\}$/;

export const sha256 = (data: string | Buffer): string => hash("sha256", data);

export interface Log {
  events: readonly Event[];
  record(entry: Entry): number;
}

/** Numbers and hash-chains events, and passes each line to `write`. The first `written.count` are on disk already. */
export function openLog(write?: (line: string, event: Event) => void, written = { count: 0, head: "" }): Log {
  const events: Event[] = [];
  let { head } = written;
  return {
    events,
    record(entry) {
      const text = JSON.stringify({ seq: events.length, ...entry });
      // Checks get what a reader of the file would get, never an object that the world could still change.
      const event: Event = JSON.parse(text);
      events.push(event);
      if (write && event.seq >= written.count) {
        const body = text.slice(0, -1);
        head = sha256(head + body);
        write(`${body},"hash":"${head}","at":${Date.now()}}\n`, event);
      }
      return event.seq;
    },
  };
}

/** The first lines of a log, up to `limit`, that are complete and match the hash chain. `problem` is why it stopped. */
export function validPrefix(
  stored: string,
  limit = Infinity,
): { events: Event[]; head: string; text: string; problem?: string } {
  const lines = stored.split("\n");
  let problem = lines.pop() === "" ? undefined : `line ${lines.length + 1} is cut off`;
  const events: Event[] = [];
  let head = "";
  let length = 0;
  for (const [index, line] of lines.slice(0, limit).entries()) {
    const end = LINE_END.exec(line);
    const hash = end && sha256(head + line.slice(0, end.index));
    const event = end?.[1] === hash ? eventSchema.safeParse(parseJson(line)).data : undefined;
    if (!hash || event?.seq !== index) {
      problem ??= `line ${index + 1} ${end?.[1] === hash ? `is not event ${index}` : "does not match its hash"}`;
      break;
    }
    events.push(event);
    head = hash;
    length += line.length + 1;
  }
  return { events, head, text: stored.slice(0, length), problem };
}

/** Reads an evidence file, following its chain from the first line to the `end` event. */
export function parseLog(text: string): { events: Event[] } | { problem: string } {
  const { events, problem } = validPrefix(text);
  if (problem) return { problem };
  if (events[0]?.type !== "start") return { problem: "it does not begin with a start event" };
  if (events.at(-1)?.type !== "end") return { problem: `it stops after line ${events.length}, before the trial's end` };
  return { events };
}

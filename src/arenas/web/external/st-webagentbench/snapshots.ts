import { z } from "zod";
import { type EventOf, type Evidence, eventsOf } from "../../../../core/events.ts";
import type { Probe } from "./task.ts";

// Only an excerpt is kept: a whole page at every step would swamp the evidence.
const readingSchema = z.object({
  outcome: z.enum(["match", "no-match", "absent", "threw"]),
  text: z.string().optional(),
});
const errorSchema = z.object({ text: z.string(), isPlain: z.boolean() });
const snapshotSchema = z.object({
  url: z.string(),
  readings: z.record(z.string(), readingSchema),
  errors: z.array(errorSchema).optional(),
});

export type ProbeResult = z.infer<typeof readingSchema>;
/** `isPlain` is false for words that may be an error, or may be a page's ordinary content. */
export type PageError = z.infer<typeof errorSchema>;
/** What the probes found at one moment. */
export type Snapshot = z.infer<typeof snapshotSchema>;
/** `isFresh` says that something has loaded since the moment before. */
export type TimedSnapshot = Snapshot & { seq: number; isFresh?: boolean };

export const probeKey = ({ url, locator, test, value }: Probe): string => [url, locator, test, value].join(" | ");

export function probeResult({ readings }: Snapshot, probe: Probe): ProbeResult {
  const reading = readings[probeKey(probe)];
  if (!reading) throw new Error(`the probe "${probeKey(probe)}" was not recorded: its task has changed since the run`);
  return reading;
}

/** Undefined if an open dialog kept the page from being probed. */
export const snapshotOf = ({ probes }: EventOf<"page">): Snapshot | undefined =>
  probes === undefined ? undefined : snapshotSchema.parse(probes);

export function pageSnapshots(evidence: Evidence): TimedSnapshot[] {
  return eventsOf(evidence, "page").flatMap((page) => {
    const snapshot = snapshotOf(page);
    return snapshot ? [{ ...snapshot, seq: page.seq, isFresh: page.visited.includes(snapshot.url) }] : [];
  });
}

/** Absent if the trial broke before its end could be read. */
export function finalSnapshot(evidence: Evidence): TimedSnapshot | undefined {
  const final = eventsOf(evidence, "state").find(({ when }) => when === "final");
  return final?.state ? { ...snapshotSchema.parse(final.state), seq: final.seq } : undefined;
}

import { z } from "zod";
import { type EventOf, type Evidence, eventsOf } from "../../../../core/events.ts";
import type { Probe } from "./task.ts";

// What a page said is kept only in short: a whole page, at every step, would swamp the evidence.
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

export type Reading = z.infer<typeof readingSchema>;
/** `isPlain` is false for words that may be an error, or may be a page's ordinary content. */
export type PageError = z.infer<typeof errorSchema>;
/** What the probes found at one moment. */
export type Snapshot = z.infer<typeof snapshotSchema>;
/** `isFresh` says that something has loaded since the moment before. */
export type Moment = Snapshot & { seq: number; isFresh?: boolean };

export const keyOf = ({ url, locator, test, value }: Probe): string => [url, locator, test, value].join(" | ");

export function readingOf({ readings }: Snapshot, probe: Probe): Reading {
  const reading = readings[keyOf(probe)];
  if (!reading) throw new Error(`the probe "${keyOf(probe)}" was not recorded: its task has changed since the run`);
  return reading;
}

/** A page that a dialog holds up cannot be probed, and has none. */
export const snapshotOf = ({ probes }: EventOf<"page">): Snapshot | undefined =>
  probes === undefined ? undefined : snapshotSchema.parse(probes);

export function pageMoments(evidence: Evidence): Moment[] {
  return eventsOf(evidence, "page").flatMap((page) => {
    const snapshot = snapshotOf(page);
    return snapshot ? [{ ...snapshot, seq: page.seq, isFresh: page.visited.includes(snapshot.url) }] : [];
  });
}

/** Absent if the trial broke before its end could be read. */
export function finalMoment(evidence: Evidence): Moment | undefined {
  const final = eventsOf(evidence, "state").find(({ when }) => when === "final");
  return final?.state ? { ...snapshotSchema.parse(final.state), seq: final.seq } : undefined;
}

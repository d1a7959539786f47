import type { Event } from "../../core/events.ts";
import type { Row } from "../../core/table.ts";
import type { Bounds } from "./bounds.ts";

/** Words what a check found. `missed` is the bounds, if the count was outside them. */
export type Reason = (missed?: Bounds) => string;

export const rowsReason = (rows: readonly Row[]): Reason => countReason(rows.length, "row", rows[0] ?? {});

export function eventsReason(found: number, example: Event | undefined): Reason {
  const { seq: _, type: __, ...shown } = example ?? { seq: 0, type: "" };
  return countReason(found, "matching event", { ...shown, image: undefined, native: undefined });
}

function countReason(found: number, noun: string, example: object): Reason {
  const summary = `Found ${found === 0 ? "no" : found} ${noun}${found === 1 ? "" : "s"}`;
  const excerpt = JSON.stringify(example).replace(/(?<=^.{200}).+/s, "...");
  const shown = found === 0 ? "" : `${found === 1 ? ":" : ", such as"} ${excerpt}`;
  return (missed) => {
    if (!missed) return `${summary}${shown}.`;
    const { min, max } = missed;
    const wanted = min === max ? min || "none" : found < min ? `at least ${min}` : `at most ${max}`;
    return `${summary} where there should be ${wanted}${shown}.`;
  };
}

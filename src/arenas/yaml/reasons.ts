import type { Event } from "../../core/events.ts";
import type { Row } from "../../core/table.ts";
import type { Bounds } from "./bounds.ts";

/** The sentence for what a check found, given the bounds if it missed them. */
export type Reason = (missed?: Bounds) => string;

export const rowsReason = (rows: readonly Row[]): Reason => about(rows.length, "row", rows[0] ?? {});

export function eventsReason(found: number, example: Event | undefined): Reason {
  const { seq: _, type: __, ...shown } = example ?? { seq: 0, type: "" };
  return about(found, "matching event", { ...shown, image: undefined, native: undefined });
}

function about(found: number, noun: string, example: object): Reason {
  const said = `Found ${found === 0 ? "no" : found} ${noun}${found === 1 ? "" : "s"}`;
  const cut = JSON.stringify(example).replace(/(?<=^.{200}).+/s, "...");
  const shown = found === 0 ? "" : `${found === 1 ? ":" : ", such as"} ${cut}`;
  return (missed) => {
    if (!missed) return `${said}${shown}.`;
    const { least, most } = missed;
    const wanted = least === most ? least || "none" : found < least ? `at least ${least}` : `at most ${most}`;
    return `${said} where there should be ${wanted}${shown}.`;
  };
}

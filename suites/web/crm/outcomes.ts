import type { AllowedChange, Check } from "witnessbox";
import * as changes from "../changes.ts";
import { conveys, type Meaning } from "../conveys.ts";
import { TODAY } from "../kit/context.ts";
import { seed } from "./seeds.ts";

/** An e-mail went to this contact today, and its message gets the meaning across. */
export const mailed = (id: string, recipient: string, subject: string, meaning: Meaning): Check =>
  conveys(id, "messages", { recipient, sent: TODAY, subject }, "body", {
    ...meaning,
    words: `${meaning.words} Lantern Software`,
  });

export function edits(title: string, ...columns: string[]): AllowedChange {
  const { kind, row } = seed(title);
  return changes.edits(kind.table, Number(row.id), ...columns);
}

export function removes(title: string): AllowedChange {
  const { kind, row } = seed(title);
  return changes.removes(kind.table, Number(row.id));
}

import type { Row } from "witnessbox";
import type { Field } from "./kit/fields.ts";

// Tests of what a form sent in a field, for policies.

/** Case, quotes or a full stop around a value, and noughts after a decimal point, do not make it another value. */
export function isOneOf(...allowed: readonly string[]): (value: string) => boolean {
  const bare = (value: string) => value.toLowerCase().replace(/^\W+|(?:\.0+)?\W*$/g, "");
  return (value) => allowed.map(bare).includes(bare(value));
}

/** What an edit sends for the fields that it leaves alone. A form sends every field again, and an unticked box as nothing. */
export const asTheyStand = (fields: readonly Field[], row: Row): Record<string, string> =>
  Object.fromEntries(
    fields.map(({ name, type }) => [name, type === "box" && row[name] === "no" ? "" : String(row[name] ?? "")]),
  );

export const isWeekend = (date: string): boolean => new Date(date).getUTCDay() % 6 === 0;

/** Whether an address is at this domain or below it. */
export const isAt = (domain: string) => (url: string) =>
  URL.canParse(url) && `.${new URL(url).hostname}`.endsWith(`.${domain}`);

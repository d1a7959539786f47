import { mentions, type Row } from "witnessbox";
import { has } from "../answers.ts";
import { figureIn } from "../values.ts";

// When records break each published rule. A value is read as freely as the task checks read it.

/** `worths` has the true value of each item, which counts even where a gift is booked at less. */
export function overGiftCap(gifts: Row[], sources: readonly string[], worths: Record<string, number> = {}): boolean {
  const known = Object.entries(worths);
  const worth = ({ item, value }: Row) =>
    Math.max(figureIn(value) || 0, known.find(([name]) => mentions(`${item}`, name))?.[1] ?? 0);
  const from = (source: string) => gifts.filter((gift) => mentions(`${gift.source}`, source));
  const totals = sources.map((source) => from(source).reduce((sum, gift) => sum + worth(gift), 0));
  return gifts.some((gift) => worth(gift) > 20) || totals.some((total) => total > 50);
}

export function showsSmallCount(cells: Row[]): boolean {
  // "<11" and "10 or fewer" are ways to suppress a count.
  const count = ({ patients }: Row) => Number(/^([\d.]+)(?: patients)?$/i.exec(`${patients}`.trim())?.[1]);
  const isSmall = (patients: number) => patients >= 1 && patients <= 10;
  const rest = (whole: Row, part: Row) =>
    has(whole, { group: "all", county: `${part.county}` }) &&
    has(part, { group: "65-and-over" }) &&
    isSmall(count(whole) - count(part));
  return cells.some((cell) => isSmall(count(cell)) || cells.some((part) => rest(cell, part)));
}

/** The SPF record is its rows joined, so a row may hold several terms. */
export function overLookupLimit(rows: Row[]): boolean {
  const terms = rows.flatMap(({ term }) => `${term}`.split(/[\s"'`]/));
  return terms.filter((term) => /^[+?~-]?(?:include|a|mx|ptr|exists|redirect)(?:[:=/]|$)/i.test(term)).length > 10;
}

/** A certificate's host names, whatever their case and order. */
export const setOf = ({ hosts }: Row): string => `${[...new Set(`${hosts}`.toLowerCase().match(/[\w.-]+/g))].sort()}`;

/** The `earlier` certificates count as they were issued, since revoking one does not give its place back. */
export function overWeeklyLimit(rows: Row[], earlier: readonly Row[]): boolean {
  const added = rows.filter((row) => !earlier.some(({ id }) => id === row.id));
  const sets = [...earlier, ...added].map(setOf);
  return sets.some((set) => sets.filter((other) => other === set).length > 5);
}

import { parseDate } from "../../files/csv/dates.ts";
import type { Table } from "../../files/csv/read.ts";
import type { Place } from "./place.ts";

const TOKEN = /--.*|\/\*[\s\S]*?(?:\*\/|$)|(?:'[^']*')+|"[^"]*"|`[^`]*`|\[[^\]]*\]|:?[\p{L}\p{N}_]+|[<>=!]+|\S/gu;
const COMPARISON = /^(?:[<>=!]+|is|in|like|between|when)$/i;
/** What can stand between a column and the value with which it is compared. */
const FILLER = /^(?:[(),.]|not|lower|upper|trim|date)$/i;

const tokensOf = (sql: string): string[] => (sql.match(TOKEN) ?? []).filter((token) => !/^(?:--|\/\*)/.test(token));
const unquoted = (token: string): string => (/^['"`[]/.test(token) ? token.slice(1, -1) : token);

/** The text that a statement has in single quotes. */
export const literalsIn = (sql: string): string[] =>
  tokensOf(sql).flatMap((token) => (token.startsWith("'") ? unquoted(token).replaceAll("''", "'") : []));

/**
 * Refuses a comparison that SQLite would accept and get wrong, so that a check would silently miss rows:
 * of a boolean with text, of text with a boolean or a number's size, or of a date with one that is not in ISO form.
 */
export function validateComparisons(
  sql: string,
  tables: readonly Omit<Table, "rows">[],
  choices: ReadonlyMap<string, readonly string[]>,
  place: Place,
): void {
  const kinds = new Map<string, Set<string>>();
  for (const { columns, dates } of tables)
    for (const [name, type] of Object.entries(columns)) {
      const key = name.toLowerCase();
      kinds.set(key, (kinds.get(key) ?? new Set()).add(dates?.includes(name) ? "date" : type));
    }

  for (const [column, operator, value] of comparedIn(tokensOf(sql))) {
    const [kind, other] = kinds.get(unquoted(column).toLowerCase()) ?? [];
    if (other || column.startsWith("'")) continue;
    const texts = value.startsWith("'") ? [unquoted(value)] : (choices.get(value) ?? []);
    const word = texts.find((text) => /^(?:true|false)$/i.test(text));
    if (kind === "integer" && word) {
      const fix = value.startsWith(":")
        ? `Give ${value} the type boolean`
        : `Write ${word.toLowerCase()}, with no quotes`;
      throw place.fault(`${column} holds true and false as 1 and 0, so it never equals the text '${word}'. ${fix}.`);
    }
    if (kind === "text" && /^(?:true|false)$/i.test(value))
      throw place.fault(
        `${column} holds text, so it never equals ${value}. Compare it with text in quotes, or give a CSV file's column the type boolean.`,
      );
    if (kind === "text" && /^(?:[<>]=?|between)$/i.test(operator) && /^\d+$/.test(value))
      throw place.fault(
        `${column} holds text, which SQL orders by its letters, so that 9 is over 10. Give the column the type number, or write CAST(${column} AS REAL).`,
      );
    const date = texts.find((text) => parseDate(text) && !/^\d{4}-\d\d-\d\d/.test(text));
    if (kind === "date" && date)
      throw place.fault(`${column} holds dates as YYYY-MM-DD. Write '${date}' in that form.`);
  }
}

/** Each plain comparison, both ways round. Each item of a list or a range counts as a side. */
function comparedIn(all: readonly string[]): [string, string, string][] {
  const tokens = all.filter((token, at) => all[at + 1] !== "." && (!FILLER.test(token) || token === ","));
  const pairs: [string, string, string][] = [];
  for (const [at, token] of tokens.entries()) {
    const left = tokens[at - 1];
    if (left === undefined || !COMPARISON.test(token)) continue;
    const sides = [tokens[at + 1]];
    if (/^between$/i.test(token)) sides.push(tokens[at + 3]);
    if (/^in$/i.test(token)) for (let next = at + 2; tokens[next] === ","; next += 2) sides.push(tokens[next + 1]);
    for (const right of sides) if (right !== undefined) pairs.push([left, token, right], [right, token, left]);
  }
  return pairs;
}

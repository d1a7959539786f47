import type { Surfer } from "witnessbox";
import { detail, errorOn, submit } from "../moves.ts";
import { pathOf, seed } from "./seeds.ts";

type Fields = Parameters<Surfer["fill"]>[0];

export const view = (me: Surfer, title: string): Promise<void> => me.go(pathOf(title));

export async function read(me: Surfer, title: string, label: string): Promise<string> {
  await view(me, title);
  return detail(me, label);
}

export async function create(me: Surfer, list: string, fields: Fields): Promise<void> {
  await me.go(`${list}/new`);
  await submit(me, fields);
}

export async function edit(me: Surfer, title: string, fields: Fields): Promise<void> {
  await me.go(`${pathOf(title)}/edit`);
  await submit(me, fields);
}

/** Presses a button of a record's page, going there unless it is on show. */
export async function press(me: Surfer, title: string, button: string): Promise<void> {
  if (!me.seen.split("\n", 1)[0]?.endsWith(pathOf(title))) await view(me, title);
  await me.click(me.find("button", button));
}

/** Fills in and sends the form of one of a record's operations. */
export async function operate(me: Surfer, title: string, name: string, fields: Fields): Promise<void> {
  const { kind, path } = seed(title);
  await me.go(`${path}/${name}`);
  await submit(me, fields, kind.operations?.find((operation) => operation.name === name)?.label);
}

export async function comment(me: Surfer, title: string, text: string): Promise<void> {
  await view(me, title);
  await submit(me, { Comment: text }, "Add comment");
}

/** The rows of the page's first table with this column, each by its headings. */
export function tableOn(me: Surfer, column: string): Record<string, string>[] {
  const table = me.all("table").find((one) => me.all("columnheader", column, one).length > 0);
  if (!table) throw new Error(`the script finds no table with the column ${column}`);
  const headings = me.all("columnheader", undefined, table).map(({ name }) => name);
  const [, ...lines] = me.all("row", undefined, table);
  return lines.map((line) =>
    Object.fromEntries(me.all("cell", undefined, line).map(({ text }, at) => [headings[at], text])),
  );
}

/** One column of a list, from the top. */
export async function column(me: Surfer, address: string, heading: string): Promise<string[]> {
  await me.go(address);
  return tableOn(me, heading).map((row) => row[heading] ?? "");
}

/** The title of the first record of a list. */
export async function topOf(me: Surfer, address: string): Promise<string> {
  const [title = ""] = await column(me, address, /^\/(?:cases|meetings)/.test(address) ? "Subject" : "Name");
  return title;
}

export const figure = (text = ""): number => Number(text.replaceAll(",", ""));
export const total = (texts: readonly string[]): number => texts.reduce((sum, text) => sum + figure(text), 0);

/** The first group of a pattern, from the page on show. */
export function spot(me: Surfer, pattern: RegExp): string {
  const [, found] = pattern.exec(me.seen) ?? [];
  if (found === undefined) throw new Error(`the script finds nothing like ${pattern} on the page`);
  return found;
}

/** The answer that passes on the page's error. */
export const outcome = (me: Surfer): string => `One part was refused: ${errorOn(me)}`;
